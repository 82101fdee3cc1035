"""Every mode, from the menu to its end, on the buttons of the shipped game.

Each game is suspended on the way, and continued after the power has been off.
"""

import pytest

from tests.app.helpers import (
    PICO,
    SOLO_MODES,
    booted,
    choose,
    hard_drop,
    open_mode,
    pause,
    point_at,
    restart,
    settle,
    start,
    taps,
    to_results,
    top_out,
    wait_until,
)
from tests.app.picture import assert_well_shows
from tests.app.pilot import follow_advice, place_piece, solve_puzzle
from tests.app.reading import headings, lines, words
from tetris_core import modes, snapshot

BOARDS = pytest.mark.parametrize("board", ["pygamer", PICO])
TWO_MINUTES = 2 * 60 * 60


def play(sim, until=lambda game: False):
    """Let the computer press the buttons, and look at the well now and then."""
    game = sim.app.game
    while True:
        wait_until(sim, lambda: game.over or game.falling and sim.app.playing, step_ms=34)
        if game.over or until(game):
            return game
        if game.pieces % 8 == 3:
            sim.run(70)
            if game.falling:
                assert_well_shows(sim, game)
        if "TRY" in words(sim) if game.rules.target_shape else False:
            follow_advice(sim, [sign for sign in "".join(words(sim)) if sign < " "])
            assert not game.rules.target_shape, "the advice was itself a fault"
        else:
            place_piece(sim)


def sleep_on_it(sim, row="SUSPEND"):
    pause(sim)
    state = snapshot.dump(sim.app.game)
    choose(sim, row)
    assert "Safe to switch off" in words(sim)
    restart(sim)
    sim.tap("a", 10, 0)
    assert snapshot.dump(sim.app.game) == state
    settle(sim)
    assert_well_shows(sim, sim.app.game)


def lose_after(pieces):
    def finish(sim):
        play(sim, lambda game: game.pieces >= pieces)
        top_out(sim)

    return finish


def win_from(**figures):
    """Skip the middle of a long game."""

    def finish(sim):
        vars(sim.app.game).update(figures)
        play(sim)

    return finish


# A mode, the options that are stepped once, how it is finished, whether it is won, and its table.
GAMES = [
    ("marathon", "", win_from(lines=138, level=9), True, 0),
    ("marathon", "LINES", lose_after(12), False, 5),
    ("sprint", "", win_from(lines=34), True, 1),
    ("sprint", "LINES DELAYS", play, True, 10),
    ("ultra", "", win_from(ticks=TWO_MINUTES - 600), True, 2),
    ("blitz", "", win_from(ticks=TWO_MINUTES - 900), True, 13),
    ("dig", "", play, True, 3),
    ("classic", "", lose_after(14), False, 4),
    ("classic", "TYPE", win_from(lines=22), True, 12),
    ("survival", "", lose_after(12), False, 14),
    ("master", "", lose_after(12), False, 17),
    ("master", "RULES", lose_after(6), False, 18),
    ("combo", "", play, False, 19),
    ("trainer", "", win_from(pieces=75), True, 20),
    ("versus", "FIRST FIRST", play, True, 21),
]


def test_no_mode_is_left_out():
    assert {game[0] for game in GAMES} | {"zen", "puzzle"} == set(SOLO_MODES)


@BOARDS
@pytest.mark.parametrize(
    ("mode", "options", "finish", "won", "table"),
    GAMES,
    ids=[f"{game[0]} {game[1]}".strip() for game in GAMES],
)
def test_a_mode_is_played_to_a_record_in_its_own_table(board, mode, options, finish, won, table):
    with booted(board, {"TETRIS_SEED": 5}, stride_ms=16) as sim:  # one that gives a combo
        start(sim, mode, *[name.replace("FIRST", "FIRST TO") for name in options.split()])
        play(sim, lambda game: game.pieces >= 1)
        sleep_on_it(sim)
        finish(sim)
        game = sim.app.game
        assert game.won == won
        to_results(sim)
        figure = game.rules.recorded()[0]
        result = figure.text(figure.read(game))
        assert (headings(sim), lines(sim)[0]) == (["NEW BEST"], f"{figure.name} {result}")
        taps(sim, "a")
        retry = sim.app.game
        assert (sim.app.playing, retry.mode, retry.pieces) == (True, mode, 0)
        assert retry.rules.choices == game.rules.choices
        restart(sim)
        assert [number for number in range(64) if sim.app.save.records(number)] == [table]
        assert any(word.endswith(": " + mode.upper()) for word in words(sim))
        open_mode(sim, mode)
        choose(sim, "RECORDS")
        assert lines(sim)[0] == f"1 AAA {result}"


@BOARDS
def test_zen_goes_on_past_the_top_and_past_a_power_cycle(board):
    with booted(board, stride_ms=16) as sim:
        start(sim, "zen")
        game = play(sim, lambda game: game.lines >= 2)
        while game.board.height:
            hard_drop(sim)
        settle(sim)
        assert_well_shows(sim, game)
        play(sim, lambda game: game.board.height > 2)
        sleep_on_it(sim, "LEAVE")
        assert sim.app.game.lines >= 2


@BOARDS
@pytest.mark.parametrize(("steps", "number"), [("right " * 4, 5), ("left " * 13, 28)])
def test_a_puzzle_is_solved_after_a_power_cycle(board, steps, number):
    with booted(board, stride_ms=16) as sim:
        open_mode(sim, "puzzle")
        point_at(sim, "PUZZLE")
        taps(sim, steps)
        choose(sim, "PLAY")
        sleep_on_it(sim)
        assert "GOAL:" in words(sim)
        solve_puzzle(sim)
        to_results(sim)
        assert headings(sim) == ["SOLVED"]
        restart(sim)
        numbers = modes.load("puzzle").options[0].values
        assert [each for each in numbers if sim.app.save.solved(each)] == [number]


@BOARDS
def test_a_lost_match_is_no_record(board):
    with booted(board, stride_ms=16) as sim:
        start(sim, "versus")
        top_out(sim)
        to_results(sim)
        assert (headings(sim), sim.nvm_writes) == (["YOU LOSE"], 0)
        assert "ROUNDS 0-2" in lines(sim)
