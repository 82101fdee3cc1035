"""A short version of `python -m bench.long_play`, and faults that it must find."""

import pytest

from bench.long_play.__main__ import main
from bench.long_play.simulated import SimulatedBoard
from bench.long_play.turns import LongPlay
from tetris_core import Game
from tetris_core.modes import MODES
from tetris_desktop.sim.machine import Machine
from tetris_desktop.sim.nvm import Nvm

PYGAMER, FOUR_BUTTONS = "160x128", "128x160"


def played(seconds, size=PYGAMER, modes=("marathon",)):
    play = LongPlay(SimulatedBoard(size), seed=1, turn_ms=2500, played=modes)
    play.run(seconds * 1000)
    return play


def test_every_mode_with_sleep_and_power_cuts_passes_every_check():
    inspector = played(170, modes=MODES).inspector
    assert inspector.modes == set(MODES)
    assert all(inspector.tally[what] for what in ("sleeps", "pictures", "saves", "replays"))
    assert {"title", "demo", "play"} <= inspector.screens


def test_a_seed_plays_the_same_run_again_on_four_buttons():
    one, other = (played(10, FOUR_BUTTONS) for _ in range(2))
    assert one.inspector.tally["pieces"] and one.summary() == other.summary()


def after_each_lock(monkeypatch, fault):
    lock = Game._lock
    monkeypatch.setattr(Game, "_lock", lambda game: (lock(game), fault(game)))


def test_an_exception_in_the_game_fails_the_command(monkeypatch, capsys):
    after_each_lock(monkeypatch, lambda game: game.ticks and 1 // 0)
    assert main(["--size", PYGAMER, "--minutes", "1", "--mode", "marathon"]) == 1
    out, err = capsys.readouterr()
    assert out.startswith("FAILED 160x128") and "ZeroDivisionError" in err


def test_a_cell_that_is_never_drawn_is_found(monkeypatch):
    def fill_in_the_rules_alone(game):
        game.board.rows[12] |= 1

    after_each_lock(monkeypatch, fill_in_the_rules_alone)
    with pytest.raises(AssertionError, match="the well differs"):
        played(30)


def test_a_game_that_its_moves_do_not_explain_is_found(monkeypatch):
    bonuses = iter(range(10**6))
    after_each_lock(monkeypatch, lambda game: game.add_score(next(bonuses)))
    with pytest.raises(AssertionError, match="replay ends on"):
        played(30)


def test_a_save_that_a_power_cut_wipes_is_found(monkeypatch):
    power_off = Machine.power_off

    def wipe(machine):
        power_off(machine)
        machine._setup.nvm.image[512:4096] = b"\xff" * 3584
        machine._setup.storage.second_copy = None

    monkeypatch.setattr(Machine, "power_off", wipe)
    with pytest.raises(AssertionError, match="the save has changed"):
        played(60)


def test_a_record_that_never_reaches_the_flash_is_found(monkeypatch):
    monkeypatch.setattr(Nvm, "__setitem__", lambda *_: None)
    with pytest.raises(AssertionError, match="the save lacks something"):
        played(60)
