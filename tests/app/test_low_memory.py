"""When memory runs short the game unloads what it can, and must look just the same."""

import sys
from itertools import chain, repeat

import pytest

from tests.app.helpers import choose, lose, pause, screen, taps
from tetris_desktop.sim import Simulator
from tetris_desktop.sim.sandbox import module


@pytest.fixture(autouse=True)
def core_put_back():
    """The game shares `tetris_core` with every other test, and here it may unload parts of it."""
    core = {name: part for name, part in sys.modules.items() if name.startswith("tetris_core.")}
    yield
    sys.modules.update(core)
    for name, part in core.items():
        package, _, last = name.rpartition(".")
        setattr(sys.modules[package], last, part)


def pictures(free_bytes):
    """A picture of each screen on the way to a record, and whether the pause screen is loaded."""
    steps = [
        lambda sim: sim.run(100),
        lambda sim: choose(sim, "SETTINGS", "DISPLAY"),
        lambda sim: choose(sim, "BACK", "BACK", "MARATHON"),
        lambda sim: choose(sim, "PLAY"),
        pause,
        lambda sim: choose(sim, "SUSPEND"),
        lambda sim: (taps(sim, "a"), sim.run(1600), lose(sim)),
    ]
    with Simulator("pygamer", {"TETRIS_SEED": 1}) as sim:
        sim.modules["gc"] = module(
            "gc", collect=lambda: None, mem_free=lambda: next(free_bytes), mem_alloc=lambda: 0
        )
        sim.start()
        seen = []
        for step in steps:
            step(sim)
            seen.append((screen(sim), sim.image().tobytes()))
        assert not sim.stopped, sim.console
        return seen, "tetris_app.screens.pause" in sys.modules


def test_every_screen_is_the_same_when_all_that_can_be_is_unloaded():
    roomy, kept = pictures(repeat(190_000))
    cramped, left = pictures(chain([190_000], repeat(0)))
    assert (kept, left) == (True, False)
    assert [name for (name, a), (_, b) in zip(roomy, cramped, strict=True) if a != b] == []


def test_sources_on_a_board_that_is_too_small_for_them_say_what_to_do():
    with Simulator("pybadge") as sim:
        sim.modules["gc"] = module("gc", collect=lambda: None, mem_free=lambda: 90_000)
        sim.start()
        assert '"tetris install"' in sim.failure
