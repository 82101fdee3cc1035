import sys

import pytest

from tests.core.helpers import do, name, ticks
from tests.core.solver import FOUR_BUTTONS, STRAIGHT_DOWN, solutions
from tetris_core import puzzles
from tetris_core.modes import new_game

NUMBERS = range(1, 41)


def puzzle(number, seed=0):
    return new_game("puzzle", seed, number=number)


def solve(number, presses, most_rows_above):
    game = puzzle(number)
    for ceiling in range(game.board.height, game.board.height + most_rows_above + 1):
        for solution in solutions(game, presses, ceiling):
            return solution
    return None


@pytest.mark.parametrize("number", NUMBERS)
def test_four_buttons_solve_it_with_every_piece_and_a_long_think_before_each_press(number):
    solution = solve(number, FOUR_BUTTONS, 3)
    assert solution
    game = puzzle(number, seed=number)
    for press in solution.split():
        if press == "sonic":  # by the held soft drop, as a button does it
            game.soft_drop()
            ticks(game, 70)
            game.soft_drop(0)
        else:
            do(game, press)
        ticks(game, 100)
    assert game.won and game.pieces == len(game.rules.pieces)


@pytest.mark.parametrize("number", NUMBERS)
def test_just_dropping_misses(number):
    game = do(puzzle(number), "drop next " * 4)
    assert game.over and not game.won and game.pieces == len(game.rules.pieces)


@pytest.mark.parametrize("number", range(1, 11))
def test_the_first_ten_need_no_soft_drop(number):
    assert solve(number, STRAIGHT_DOWN, 3)


@pytest.mark.parametrize("number", range(11, 21))
def test_the_second_ten_need_the_twist_that_they_teach(number):
    assert not solve(number, STRAIGHT_DOWN, 4)


def test_no_two_are_alike():
    assert len({puzzles.find(number)[2::2] for number in NUMBERS}) == puzzles.COUNT == 40


@pytest.mark.parametrize(
    ("number", "note", "words"),
    [
        (1, (b"GOAL:", b"CLEAR", b"A LINE"), "Clear a line. Move left and drop."),
        (5, (b"GOAL:", b"4 LINES", b"AT ONCE"), "4 lines at once. Stand it up."),
        (8, (b"GOAL:", b"3-CLEAR", b"COMBO"), "3-clear combo. Each must clear."),
        (28, (b"GOAL:", b"T-SPIN", b"TRIPLE"), "T-spin triple. Slide in flat, turn."),
        (31, (b"GOAL:", b"PERFECT", b"CLEAR"), "Perfect clear. Leave no cell."),
    ],
)
def test_the_goal_is_shown(number, note, words):
    rules = puzzle(number).rules
    assert (rules.note, rules.describe()) == (note, words)


@pytest.mark.parametrize(
    ("number", "moves", "lines"),
    [
        (7, "left*3 cw left drop next cw right drop", 3),  # not at once
        (22, "left*2 cw drop", 1),  # no spin
        (23, "right*2 cw*3 sonic cw drop", 1),  # a spin, of too few lines
        (31, "right*4 drop next drop", 0),
    ],
)
def test_a_near_miss_is_a_miss(number, moves, lines):
    game = do(puzzle(number), moves)
    assert (game.over, game.won) == (True, False) and game.lines <= lines


@pytest.mark.parametrize(("number", "moves"), [(7, "drop"), (8, "left*2 drop")])
def test_lines_cleared_earlier_make_no_combo_and_no_four_at_once(number, moves):
    game = puzzle(number)
    game.lines = 4
    assert not do(game, moves).over


def test_only_the_set_pieces_are_previewed_and_none_can_be_held():
    game = puzzle(10)
    assert name(game.kind) + "".join(name(game.preview(i)) for i in range(5)) == "TSLI  "
    assert not game.hold()
    do(game, "drop next")
    assert not game.hold() and [game.preview(i) for i in range(5)] == [3, 1, 0, 0, 0]


def test_a_piece_on_the_floor_waits_for_the_hard_drop_whatever_is_tried():
    game = do(puzzle(4), "sonic " + "left right cw " * 30 + "sonic tick*600")
    assert game.falling and not game.pieces


def test_no_other_puzzle_stays_in_memory():
    puzzle(25)
    assert not [module for module in sys.modules if module.startswith("tetris_core.puzzles.")]
    assert not hasattr(puzzles, "t_spins")
