"""The rules give the same games on real CircuitPython as on CPython."""

from pathlib import Path

import pytest

from rig import FINISHED
from rig.handheld import FLOOR_KB, SMALL_STACK
from tests.micropython import long_games

FRAMES = 5000


@pytest.mark.parametrize("name", long_games.NAMES)
def test_long_games_end_as_on_cpython(boot, drive, name):
    program = Path(long_games.__file__).read_text()
    program += f"\nprint(summary({name!r}, {FRAMES}))\nraise SystemExit\n"
    rig = boot(drive, prelude=program, heap_kb=FLOOR_KB, settings=SMALL_STACK)
    rig.run_until(FINISHED, 60_000, step_ms=1000)
    assert rig.lines[0].text == long_games.summary(name, FRAMES), rig.console
    assert " lines=0 " not in rig.console
