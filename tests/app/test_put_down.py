"""A handheld that is left alone, and a gamepad that comes loose."""

import pytest

from tests.app.helpers import (
    OLED,
    PICO,
    booted,
    choose,
    hard_drop,
    pause,
    point_at,
    restart,
    screen,
    settle,
    start,
    taps,
)
from tests.app.reading import cursor, headings, lines, words
from tetris_core import snapshot

PAD = {"TETRIS_PAD": "gamepad-qt", "TETRIS_PAD_SDA": "GP10", "TETRIS_PAD_SCL": "GP11"}
UNTIL_SAVED_MS = 31_000
UNTIL_ASLEEP_MS = 181_000


def handheld(board="pybadge", toml=None, paint=False):
    return booted(board, toml, paint=paint, stride_ms=50)


def leave_paused(sim, mode):
    start(sim, mode)
    hard_drop(sim)
    pause(sim)
    state = snapshot.dump(sim.app.game)
    sim.run(UNTIL_SAVED_MS)
    return state


def suspend(sim, mode):
    start(sim, mode)
    pause(sim)
    state = snapshot.dump(sim.app.game)
    choose(sim, "SUSPEND")
    return state


def games_on_offer(sim):
    """After a power cycle, the game behind each of the main menu's rows that continue one."""
    states = []
    for row in "CONTINUE", "SUSPENDED":
        restart(sim)
        taps(sim, "down")
        if row in words(sim):
            choose(sim, row)
            states.append(snapshot.dump(sim.app.game))
    return states


@pytest.mark.parametrize(("board", "toml"), [("pygamer", {}), (PICO, OLED)], ids=["lcd", "oled"])
def test_it_sleeps_and_a_press_wakes_it_where_it_was_and_does_nothing_else(board, toml):
    with handheld(board, toml, paint=True) as sim:
        state = leave_paused(sim, "marathon")
        picture = sim.image()
        sim.run(UNTIL_ASLEEP_MS - UNTIL_SAVED_MS - 3000)
        assert sim.lit
        sim.run(3000)
        assert (sim.lit, sim.asleep, bool(sim.amplifier_on)) == (False, True, False)
        sim.run(3_600_000)
        sim.tap("a", 100, 1000)
        assert (sim.lit, sim.image() == picture, screen(sim)) == (True, True, "pause")
        assert sim.amplifier_on is not False and sim.display.brightness == 1
        assert snapshot.dump(sim.app.game) == state
        taps(sim, "a")
        settle(sim)
        assert sim.app.game.ticks < 60


def test_the_demo_does_not_keep_it_awake():
    with handheld() as sim:
        sim.run(16_000)
        sim.app.screen.game.stop_gravity()
        sim.app.screen.tick = lambda: None  # three minutes of the computer's play take seconds
        sim.run(UNTIL_ASLEEP_MS - 16_000)
        assert (screen(sim), sim.lit, sim.nvm_writes) == ("demo", False, 0)


def test_a_game_left_paused_is_there_at_the_next_start_and_gone_once_it_ends():
    with handheld(PICO) as sim:
        state = leave_paused(sim, "sprint")
        restart(sim)
        taps(sim, "a")
        assert snapshot.dump(sim.app.game) == state
        pause(sim)
        choose(sim, "QUIT", "QUIT")
        assert games_on_offer(sim) == []


def test_a_game_left_in_the_settings_is_saved_with_them():
    with handheld() as sim:
        taps(sim, "a up start")
        state = snapshot.dump(sim.app.game)
        choose(sim, "SETTINGS", "DISPLAY", "GHOST")
        sim.run(UNTIL_SAVED_MS)
        assert games_on_offer(sim) == [state]
        taps(sim, "b b")
        choose(sim, "SETTINGS", "DISPLAY")
        assert "GHOST OFF" in lines(sim)


def test_games_left_paused_never_cost_the_one_that_was_suspended():
    with handheld() as sim:
        suspended = suspend(sim, "dig")
        for mode in "sprint", "ultra":
            left = leave_paused(sim, mode)
            restart(sim)
        assert games_on_offer(sim) == [left, suspended]


def test_two_games_left_paused_are_both_kept():
    with handheld() as sim:
        first = leave_paused(sim, "sprint")
        restart(sim)
        second = leave_paused(sim, "ultra")
        assert games_on_offer(sim) == [second, first]


def test_suspending_after_a_long_pause_loses_no_other_game_unasked():
    with handheld() as sim:
        first = leave_paused(sim, "sprint")
        restart(sim)
        leave_paused(sim, "ultra")
        choose(sim, "SUSPEND")
        assert headings(sim) == ["SUSPEND?"] or first in games_on_offer(sim)


def test_a_game_that_was_put_down_and_then_suspended_is_offered_once():
    with handheld() as sim:
        state = leave_paused(sim, "sprint")
        choose(sim, "SUSPEND")
        assert games_on_offer(sim) == [state]


@pytest.mark.parametrize("mode", ["zen", "trainer"])
def test_a_game_with_no_clock_that_is_put_down_unpaused_is_saved_and_sleeps(mode):
    with handheld(toml={"TETRIS_MODE": mode}) as sim:
        hard_drop(sim)
        sim.run(2 * UNTIL_ASLEEP_MS)
        assert (sim.lit, sim.nvm_writes > 0) == (False, True)


def test_a_direction_that_was_pressed_in_a_bag_does_not_repeat_after_waking():
    with handheld() as sim:
        choose(sim, "MARATHON")
        point_at(sim, "LEVEL")
        sim.down("right")
        sim.run(UNTIL_ASLEEP_MS)
        assert not sim.lit
        sim.up("right")
        sim.run(1000)
        sim.tap("a", 100, 1000)
        woken = lines(sim)
        sim.run(500)
        assert (sim.lit, lines(sim)) == (True, woken)


def test_an_unplugged_gamepad_pauses_the_game_and_is_named_until_it_is_back():
    with booted(PICO, PAD) as sim:
        taps(sim, "a")
        game = sim.app.game
        sim.down("left")
        sim.run(100)
        sim.unplug("pad")
        sim.run(500)
        assert (screen(sim), lines(sim)[-1]) == ("pause", "GAMEPAD is gone")
        sim.up("left")
        sim.plug("pad")
        sim.run(1500)
        assert "GAMEPAD is gone" not in lines(sim) and cursor(sim) == "CONTINUE"
        x = game.x
        taps(sim, "start")
        settle(sim)
        sim.run(300)
        assert (sim.app.game is game, game.x) == (True, x)


def test_an_unplugged_gamepad_stays_named_on_the_title():
    with handheld(PICO, PAD) as sim:
        sim.unplug("pad")
        sim.run(17_000)
        assert (screen(sim), lines(sim)[-1]) == ("title", "GAMEPAD is gone")
        sim.plug("pad")
        sim.run(1500)
        assert lines(sim)[-1] == "\x13: Menu"


def test_lights_that_are_on_as_it_falls_asleep_go_dark():
    with handheld() as sim:
        taps(sim, "b")
        sim.run(UNTIL_ASLEEP_MS - 1600)
        sim.app.lights.pulse(0xFFFFFF, 4)
        sim.run(300)
        assert sim.lit and any(map(any, sim.neopixels))
        sim.run(600)
        assert not (sim.lit or any(map(any, sim.neopixels)))
