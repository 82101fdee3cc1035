"""Recorded games for the tests."""

from pathlib import Path

from tetris_core import modes, moves
from tetris_desktop.replay.recorder import recording

DATA = Path(__file__).parents[2] / "data"
SAMPLE = DATA / "marathon-v1.replay"
TICK = None


def record(steps, mode="marathon", seed=1, **choices):
    """The game after these steps, each a move or TICK, and its replay."""
    kept = []
    with recording(kept.append) as recorder:
        game = modes.new_game(mode, seed, **choices)
        recorder.watch(game)
        for step in steps:
            game.tick() if step is TICK else game.play(step)
    (replay,) = kept
    return game, replay


def drops(count):
    return [moves.DROP, *[TICK] * 10] * count
