"""The rules' two hottest operations, timed on the board."""

from collections.abc import Iterator
from pathlib import Path

from bench.firmware.case import Case
from bench.firmware.figures import Figure, at_most
from rig import FINISHED, Rig
from rig.driver import GameError


def operations(case: Case) -> Iterator[Figure]:
    """One collision test, and placing a piece that clears four rows."""
    program = Path(__file__).with_name("core_on_board.py").read_text()
    with Rig(case.drive, board=case.board, prelude=program) as rig:
        rig.run_until(FINISHED)
    if "Traceback" in rig.console:
        raise GameError(rig.console)
    collision, low, tall = map(float, rig.lines[0].text.split())
    yield at_most("collision test, us", collision, 60)
    yield at_most("clear four rows of 4, ms", low / 1000, 1, 2)
    yield at_most("of 15, ms", tall / 1000, 1, 2)
