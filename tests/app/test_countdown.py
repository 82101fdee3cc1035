"""Buttons that are pressed or held before play begins."""

import pytest

from tests.app.helpers import (
    NEVER,
    choose,
    open_mode,
    playing,
    screen,
    settle,
    taps,
    unpainted,
)


def test_nothing_moves_while_paused_or_counting_down():
    with playing() as sim:
        game = sim.app.game
        taps(sim, "start")
        before = game.cells(), game.ticks
        taps(sim, "left right select b left select up")  # B continues, to the countdown
        sim.run(800)
        assert (game.cells(), game.ticks, sim.app.screen.name) == (*before, "play")
        sim.run(500)
        assert game.ticks > before[1]
        assert game.cells() == before[0]


@pytest.mark.parametrize("mode", ["marathon", "classic"])
@pytest.mark.parametrize("button", ["left", "down"])
def test_a_direction_held_through_the_countdown_acts_once_play_begins(mode, button):
    with unpainted(toml={"TETRIS_MODE": mode}) as sim:
        game = sim.app.game
        x, y = game.x, game.y
        taps(sim, "start a")
        sim.run(500)
        sim.down(button)
        settle(sim)
        sim.run(600)
        assert game.x == 0 < x if button == "left" else game.y < y - 8


def test_a_direction_held_through_the_countdown_acts_with_repeats_off_too():
    with playing(delay=NEVER) as sim:
        taps(sim, "start a")
        sim.down("left")
        settle(sim)
        sim.run(600)
        assert sim.app.game.x == 2


@pytest.mark.parametrize("mode", ["marathon", "classic"])
def test_a_direction_held_in_the_menu_acts_as_the_game_starts(mode):
    with unpainted() as sim:
        open_mode(sim, mode)
        sim.down("left")
        sim.run(100)
        choose(sim, "PLAY")
        sim.run(600)
        assert sim.app.game.x == 0


@pytest.mark.parametrize(("before_ms", "x"), [(1000, 0), (30, 2)])
def test_a_direction_charges_during_the_countdown(before_ms, x):
    with playing() as sim:
        taps(sim, "start")
        sim.tap("a", 40, 1460 - before_ms)
        sim.down("left")
        settle(sim)
        sim.run(70)  # under half of the delay
        assert sim.app.game.x == x


@pytest.mark.parametrize("button", ["a", "b"])
def test_a_turn_button_skips_the_countdown_and_turns_nothing(button):
    with playing() as sim:
        taps(sim, "start start")
        assert (screen(sim), sim.app.playing) == ("play", False)
        taps(sim, button)
        assert (sim.app.playing, sim.app.game.shape % 4) == (True, 0)
