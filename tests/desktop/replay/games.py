"""Recorded games for the tests."""

from pathlib import Path

from tetris_core import modes
from tetris_desktop.replay.recorder import recording

DATA = Path(__file__).parents[2] / "data"
SAMPLE = DATA / "marathon-v1.replay"


def record(calls, mode="marathon", seed=1, level=None, length=None):
    """The game after these calls, each a method's name and its arguments, and its replay."""
    kept = []
    with recording(kept.append):
        game = modes.new_game(mode, seed, level, length)
        for name, *arguments in calls:
            getattr(game, name)(*arguments)
    (replay,) = kept
    return game, replay


def drops(count):
    return [("hard_drop",), *[("tick",)] * 10] * count
