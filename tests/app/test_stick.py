"""The PyGamer's stick in play and in menus."""

import math
import sys
from types import SimpleNamespace

import pytest

from tests.app.helpers import (
    NEVER,
    playing,
    screen,
    wait_until,
)
from tetris_desktop.sim import Simulator

MIDDLE, FULL = 32768, 32000


def tilt(sim, x, y, ms):
    sim.stick(MIDDLE + round(x), MIDDLE + round(y))
    sim.run(ms)


def test_a_stick_swept_over_the_top_does_not_drop():
    with playing(board="pygamer") as sim:
        sim.run(100)
        for degrees in range(180, -1, -5):
            angle = math.radians(degrees)
            tilt(sim, FULL * math.cos(angle), -FULL * math.sin(angle), 6)
        assert (sim.app.game.pieces, sim.app.game.x) == (0, 3)


def test_a_stick_that_springs_back_from_down_does_not_drop():
    with playing(board="pygamer") as sim:
        tilt(sim, 0, FULL, 200)
        for y, ms in (0, 10), (-22000, 35), (0, 10), (8000, 10), (0, 200):
            tilt(sim, 0, y, ms)
        assert sim.app.game.pieces == 0


@pytest.mark.parametrize(
    ("degrees", "ms", "drops"), [(0, 40, 1), (25, 40, 1), (40, 99, 0), (0, 12, 0)]
)
def test_the_stick_drops_only_when_held_near_vertical(degrees, ms, drops):
    with playing(board="pygamer") as sim:
        sim.run(100)
        angle = math.radians(degrees)
        tilt(sim, FULL * math.sin(angle), -FULL * math.cos(angle), ms)
        tilt(sim, 0, 0, 50)
        assert sim.app.game.pieces == drops


def test_a_stick_that_trembles_at_the_threshold_moves_once():
    with playing(board="pygamer", delay=NEVER) as sim:
        for step in range(60):
            tilt(sim, 16000 if step % 2 else 12500, 0, 7)
        assert sim.app.game.x == 4


def test_a_diagonal_stick_acts_on_one_axis():
    with playing(board="pygamer", delay=NEVER) as sim:
        for step in range(40):
            tilt(sim, 24000, 22000 + 4000 * (step % 2), 7)
        assert (sim.app.game.x, sim.app.game.score) == (4, 0)


@pytest.mark.parametrize("after_ms", [0, 150, 300])
def test_a_flick_of_the_stick_counts_while_the_title_is_loading_the_game(after_ms, monkeypatch):
    def find_spec(name, path, target):
        if name.startswith(("tetris_app.", "tetris_core.")):
            sim.modules["time"].sleep(0.045)  # as long as a module takes on a PyGamer

    with Simulator("pygamer") as sim, monkeypatch.context() as patch:
        patch.setattr(sys, "meta_path", [SimpleNamespace(find_spec=find_spec), *sys.meta_path])
        wait_until(sim, lambda: getattr(sim.app, "screen", None) and sim.lit)
        sim.run(after_ms)
        sim.tap("down", 60, 1500)
        assert screen(sim) == "main_menu"
