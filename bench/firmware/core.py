"""The rules' two hottest operations, timed on the board."""

from collections.abc import Iterator
from pathlib import Path

from bench.firmware.figures import Case, Figure, at_most
from rig import FINISHED, Rig
from rig.handheld import GameError


def operations(case: Case) -> Iterator[Figure]:
    """One collision test, and placing a piece that clears four rows."""
    program = Path(__file__).with_name("core_on_board.py").read_text()
    with Rig(case.drive, board=case.board, prelude=program) as rig:
        rig.run_until(FINISHED)
    if "Traceback" in rig.console:
        raise GameError(rig.console)
    collision, low, tall = map(float, rig.lines[0].text.split())
    yield at_most("One collision test", collision, 60, "us")
    yield at_most("Place a piece and clear four rows, of 4", low / 1000, 1, "ms", 2)
    yield at_most("Place a piece and clear four rows, of 15", tall / 1000, 1, "ms", 2)
