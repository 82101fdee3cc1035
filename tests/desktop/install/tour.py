"""Plays the game in a folder with random presses, and prints all that a player would notice.

It runs in a process of its own, so that `tetris_core` too comes from that folder.
"""

import random
import sys
import zlib
from pathlib import Path


def wander(sim, presses, buttons):
    dice = random.Random(sim.now)
    for _ in range(presses):
        sim.tap(dice.choice(buttons.split()), 60, 70)
        look(sim)


def look(sim):
    assert not sim.stopped, sim.console
    print(sim.app.screen.name, zlib.crc32(sim.image().tobytes()), zlib.crc32(sim.nvm))


def tour(folder):
    sys.path.insert(0, str(folder))
    from tetris_core import modes
    from tetris_desktop import drive
    from tetris_desktop.sim import Simulator

    assert Path(modes.__file__).is_relative_to(folder)
    drive.root = lambda: folder
    with Simulator("pybadge", {"TETRIS_SEED": 1}, stride_ms=16) as sim:
        assert sim.start(), sim.console
        wander(sim, 20, "down right")
        for mode in modes.MODES:
            sim.app.go("mode", (mode, None))
            wander(sim, 3, "down right")
            sim.app.go("start", (mode, None))
            sim.run(2000)
            wander(sim, 20, "left right a b select down up")
            wander(sim, 3, "start down")
        sim.app.go("start", ("marathon", None))
        for _ in range(20):
            wander(sim, 1, "up")
            sim.run(500)
        sim.run(3000)
        wander(sim, 6, "a")
        for screen in ("main_menu",), ("options", ("SETTINGS", None)), ("demo",):
            sim.app.go(*screen)
            sim.run(1500)
            look(sim)
            wander(sim, 25, "down down left right a")


if __name__ == "__main__":
    tour(Path(sys.argv[1]))
