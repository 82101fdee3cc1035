"""A short version of `python -m bench.long_play`, and faults that it must find."""

import pytest

from bench.long_play.__main__ import main
from bench.long_play.simulated import LongPlay
from tetris_core import Game
from tetris_desktop.sim.machine import Machine

PYGAMER, FOUR_BUTTONS = (160, 128), (128, 160)


def played(size, seconds):
    play = LongPlay(size, seed=1, turn_ms=12_000)
    play.run(seconds * 1000)
    return play


@pytest.mark.parametrize("size", [PYGAMER, FOUR_BUTTONS])
def test_minutes_of_play_and_power_cuts_pass_every_check(size):
    inspector = played(size, 150).inspector
    assert all(inspector.tally[what] for what in ("lines", "wraps", "pictures", "saves", "games"))
    assert {"title", "demo", "play"} <= inspector.screens


def test_a_seed_plays_the_same_run_again():
    assert played(PYGAMER, 30).summary() == played(PYGAMER, 30).summary()


def after_each_lock(monkeypatch, fault):
    lock = Game._lock
    monkeypatch.setattr(Game, "_lock", lambda game: (lock(game), fault(game)))


def test_an_exception_in_the_game_fails_the_command(monkeypatch, capsys):
    after_each_lock(monkeypatch, lambda game: game.ticks and 1 // 0)
    assert main(["--size", "160x128", "--minutes", "1"]) == 1
    out, err = capsys.readouterr()
    assert out.startswith("FAILED 160x128") and "ZeroDivisionError" in err


def test_a_cell_that_is_never_drawn_is_found(monkeypatch):
    after_each_lock(monkeypatch, lambda game: game.board.fill(0, 12))
    with pytest.raises(AssertionError, match="the well differs"):
        played(PYGAMER, 100)


def test_a_game_that_its_moves_do_not_explain_is_found(monkeypatch):
    bonuses = iter(range(10**6))
    after_each_lock(monkeypatch, lambda game: game._add_score(next(bonuses)))
    with pytest.raises(AssertionError, match="replay ends on"):
        played(PYGAMER, 100)


def test_a_save_that_a_power_cut_spoils_is_found(monkeypatch):
    power_off = Machine.power_off

    def spoil(machine):
        power_off(machine)
        machine._setup.nvm.image[520:4096] = bytes(3576)

    monkeypatch.setattr(Machine, "power_off", spoil)
    with pytest.raises(AssertionError, match="the save"):
        played(PYGAMER, 200)
