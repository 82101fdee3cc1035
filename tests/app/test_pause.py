"""The pause screen: no single press throws a game away."""

from itertools import product

import pytest

from tests.app.helpers import (
    PICO,
    booted,
    choose,
    hard_drop,
    pause,
    playing,
    point_at,
    restart,
    screen,
    settle,
    start,
    taps,
    unpainted,
)
from tests.app.picture import colour_name, well
from tests.app.reading import cursor, headings, lines, words

BUTTONS = "up down a b start".split()  # a menu does nothing with the others here


def test_pause_hides_the_well():
    def colours():
        return {colour_name(colour) for _, colour in sim.image().getcolors()}

    with playing(rows="IIIIIIIII. " * 8) as sim:
        assert "I" in colours()
        pause(sim)
        assert "I" not in colours()


def test_restart_and_quit_leave_the_game_once_confirmed():
    with playing(paint=False) as sim:
        first = sim.app.game
        pause(sim)
        choose(sim, "RESTART", "RESTART")
        assert (sim.app.game is first, sim.app.playing) == (False, True)
        assert sim.app.game.rules.choices == {"level": 1, "length": 0}
        pause(sim)
        choose(sim, "QUIT", "QUIT")
        assert (screen(sim), sim.nvm_writes) == ("main_menu", 0)


@pytest.mark.parametrize("row", ["RESTART", "QUIT"])
def test_giving_up_asks_first_with_the_safe_answer_selected(row):
    with playing(board=PICO, paint=False) as sim:
        game = sim.app.game
        pause(sim)
        choose(sim, row)
        assert (headings(sim), cursor(sim)) == ([row + "?"], "NO")
        taps(sim, "a a a a a")  # however long it is hammered
        choose(sim, "CONTINUE")
        settle(sim)
        assert sim.app.game is game


@pytest.mark.parametrize(
    "presses",
    [
        "",
        "down",
        "up",
        "down down",
        "down a",
        "down a down",
        "up a down",
        "up up a",
        "up up a a",
        "up up a down a",
        "up up a down a a",
        "up up a up up a down",
    ],
)
def test_start_goes_back_to_the_game_from_anywhere(presses):
    with playing(paint=False) as sim:
        game = sim.app.game
        taps(sim, f"up start {presses} start")
        settle(sim)
        assert (sim.app.game is game, game.pieces, sim.nvm_writes) == (True, 1, 0)


def test_no_press_or_two_on_giving_ups_rows_lose_the_game():
    with playing(paint=False) as sim:
        game = sim.app.game
        for row, first, second in product(("RESTART", "QUIT"), ("a", "start"), BUTTONS):
            pause(sim)
            point_at(sim, row)
            taps(sim, first)
            if screen(sim) != "play":
                taps(sim, second)
            if screen(sim) != "play":
                taps(sim, "start")
            assert (screen(sim), sim.app.game is game) == ("play", True), (row, first, second)


@pytest.mark.parametrize("row", ["QUIT", "RESTART"])
def test_a_game_that_is_given_up_keeps_a_score_that_ranks(row):
    with unpainted() as sim:
        start(sim, "marathon", "LINES")
        taps(sim, "up start")
        choose(sim, row, row)
        assert screen(sim) == ("initials" if row == "QUIT" else "play")
        restart(sim)
        assert sim.app.save.records(5) == [("AAA", 38, 1, 0)]


def test_a_race_that_is_given_up_is_no_record():
    with unpainted(toml={"TETRIS_MODE": "sprint"}) as sim:
        taps(sim, "up start")
        choose(sim, "QUIT", "QUIT")
        assert (screen(sim), cursor(sim), sim.nvm_writes) == ("main_menu", "SPRINT", 0)


@pytest.mark.parametrize("row", ["QUIT", "RESTART"])
def test_a_suspended_game_that_is_continued_and_given_up_is_gone(row):
    with unpainted() as sim:
        taps(sim, "a start")
        choose(sim, "SUSPEND")
        taps(sim, "a start")
        choose(sim, row, row)
        if row == "QUIT":
            taps(sim, "b")
            assert "A: MARATHON" in words(sim)
        restart(sim)
        assert "A: MARATHON" in words(sim)


def test_suspending_over_another_game_asks_first():
    with unpainted() as sim:
        taps(sim, "a start")
        choose(sim, "SUSPEND", "SPRINT", "PLAY")
        pause(sim)
        choose(sim, "SUSPEND")
        assert (headings(sim), cursor(sim), sim.nvm_writes) == (["SUSPEND?"], "NO", 1)
        choose(sim, "SUSPEND")
        taps(sim, "a")
        assert sim.app.game.mode == "sprint"


def test_zen_takes_a_piece_back_from_the_pause_screen():
    with booted(PICO, {"TETRIS_MODE": "zen"}) as sim:
        before = well(sim)
        hard_drop(sim)
        pause(sim)
        choose(sim, "UNDO")
        assert (sim.app.playing, well(sim)) == (True, before)
        pause(sim)
        choose(sim, "UNDO")
        assert lines(sim)[-1] == "Nothing to take back"


def test_zen_keeps_its_game_apart_from_a_suspended_one_and_asks_before_replacing_it():
    with unpainted() as sim:
        taps(sim, "a start")
        choose(sim, "SUSPEND")
        start(sim, "zen")
        taps(sim, "up start")
        choose(sim, "LEAVE")
        restart(sim)
        choose(sim, "PRACTICE", "ZEN", "PLAY")
        assert (headings(sim), cursor(sim)) == (["NEW GAME?"], "NO")
        choose(sim, "NO", "CONTINUE")
        assert (sim.app.game.mode, sim.app.game.pieces) == ("zen", 1)
        restart(sim)
        taps(sim, "a")
        assert sim.app.game.mode == "marathon"
