"""With too little memory to keep modules or Labels, the game must look just the same."""

import sys
from importlib import import_module
from itertools import chain, repeat
from pkgutil import iter_modules

import pytest

import tetris_core
from tests.app.helpers import SIZES, choose, lose, pause, taps
from tetris_desktop.sim import Simulator
from tetris_desktop.sim.sandbox import module


@pytest.fixture(autouse=True)
def core_put_back(monkeypatch):
    """The game shares `tetris_core` with every other test, and here it unloads parts of it."""
    for _, name, _ in iter_modules(tetris_core.__path__):
        part = import_module(f"tetris_core.{name}")
        monkeypatch.setitem(sys.modules, part.__name__, part)
        monkeypatch.setattr(tetris_core, name, part)


def pictures(size, free_bytes):
    """A picture of each screen on the way to a record, and what is in memory at the end."""
    steps = [
        lambda sim: sim.run(100),
        lambda sim: choose(sim, "SETTINGS", "DISPLAY"),
        lambda sim: choose(sim, "BACK", "BACK", "MARATHON"),
        lambda sim: choose(sim, "PLAY"),
        pause,
        lambda sim: choose(sim, "SUSPEND"),
        lambda sim: (taps(sim, "a"), sim.run(1600), lose(sim)),
        lambda sim: choose(sim, "NAME"),
    ]
    board, toml = SIZES[size]
    with Simulator(board, {"TETRIS_SEED": 1, **toml}) as sim:
        sim.modules["gc"] = module("gc", collect=lambda: None, mem_free=lambda: next(free_bytes))
        sim.start()
        seen = []
        for step in steps:
            step(sim)
            seen.append((sim.app.screen.name, sim.image().tobytes()))
        assert sim.console == ""
        heading = next(layer for layer in sim.display.root_group if hasattr(layer, "scale"))[0]
        return seen, (type(heading).__name__, "tetris_app.well" in sys.modules)


@pytest.mark.parametrize("size", [(160, 128), (320, 240)], ids=str)
def test_every_screen_is_the_same_when_all_that_can_be_is_unloaded(size):
    roomy, kept = pictures(size, repeat(190_000))
    cramped, left = pictures(size, chain([110_000], repeat(0)))
    assert (kept, left) == (("Label", True), ("TileGrid", False))
    assert [name for (name, a), (_, b) in zip(roomy, cramped, strict=True) if a != b] == []
