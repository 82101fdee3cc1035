"""Attack, cancelling, and garbage that rises."""

import pytest

from tests.core.helpers import do, draw, picture, play
from tetris_core import Game, events
from tetris_core.scoring import attack_rows

SHAFT = "#########. "
TO_THE_SHAFT = "cw right*4 drop"
FLOOR = "#.######## "  # left behind, so that no clear is a perfect one


def holes(board):
    """The hole in each row of garbage, from the floor up."""
    return [row.index(".") for row in reversed(picture(board)) if row.count(".") == 1]


@pytest.mark.parametrize(("lines", "rows"), [(1, 0), (2, 1), (3, 2), (4, 4)])
def test_a_plain_clear(lines, rows):
    game = play("I", TO_THE_SHAFT, SHAFT * lines + FLOOR)
    assert (game.last_lines, game.last_attack, game.sent) == (lines, rows, rows)


@pytest.mark.parametrize(
    ("board", "moves", "spin", "lines", "rows"),
    [
        ("####...... ###...#### ####.###.#", "cw sonic cw", 2, 1, 2),
        ("####...... ###...#### ####.#####", "cw sonic cw", 2, 2, 4),
        ("##........ #......... #.######## #..####### #.########", "left sonic left cw", 2, 3, 6),
        (".#########", "left*3 sonic cw", 1, 1, 0),
    ],
)
def test_a_t_spin(board, moves, spin, lines, rows):
    game = play("T", moves + " drop", board)
    assert (game.last_spin, game.last_lines, game.last_attack) == (spin, lines, rows)


def test_a_mini_double_sends_one():
    assert attack_rows(2, 1, False, 0, False) == 1


def test_back_to_back_adds_one():
    game = play("IOI", f"{TO_THE_SHAFT} next drop next {TO_THE_SHAFT}", SHAFT * 8 + FLOOR)
    assert (game.last_attack, game.attack) == (5, 9)


def test_a_combo_of_singles():
    game = play(
        "I" * 14,
    )
    earned = []
    for _ in range(14):
        for x in 0, 1, 2, 7, 8, 9:
            game.board.fill(x, 0)
        game.board.fill(0, 1)
        game.well_changed()
        earned.append(do(game, "drop next").last_attack)
    assert earned == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]


def test_a_perfect_clear_replaces_the_total_with_ten():
    game = play("II", f"{TO_THE_SHAFT} next {TO_THE_SHAFT}", SHAFT * 8)
    assert game.last_b2b and (game.last_attack, game.attack) == (10, 14)


def test_a_lock_that_clears_nothing_earns_nothing():
    assert play("IO", TO_THE_SHAFT + " next drop", SHAFT * 4 + FLOOR).last_attack == 0


@pytest.mark.parametrize(("waiting", "left", "sent"), [(1, 0, 3), (4, 0, 0), (7, 3, 0)])
def test_attack_cancels_waiting_rows_first_and_none_rise_on_a_clear(waiting, left, sent):
    game = play("I", board=SHAFT * 4 + FLOOR)
    game.receive(waiting)
    do(game, TO_THE_SHAFT)
    assert (game.last_attack, game.incoming, game.sent, game.board.height) == (4, left, sent, 1)
    assert bool(game.events & events.ATTACK) == bool(sent)


def test_rows_wait_for_a_lock_and_rise_ten_at_most():
    game = play("OO")
    game.receive(9)
    game.receive(4)
    do(game, "left*4 tick*100")
    assert (game.incoming, game.board.height) == (13, 0)
    do(game, "drop")
    assert game.incoming == 3 and len(holes(game.board)) == 10
    assert picture(game.board)[:2] == ["##........"] * 2
    assert {game.board.kind_at(x, 0) for x in range(10)} == {0, 8}
    do(game, "next drop")
    assert (game.incoming, game.board.height) == (0, 15)


def risen(seed, rows):
    game = Game(seed)
    game.rise(rows)
    return holes(game.board)


def test_a_seed_sets_the_holes():
    assert risen(1, 10) == [4, 3, 3, 3, 3, 0, 0, 0, 0, 0]


def test_a_further_row_draws_its_hole_again_one_time_in_three():
    rises = [risen(seed, 10) for seed in range(400)]
    moved = sum(rise[y] != rise[y - 1] for rise in rises for y in range(1, 10))
    assert 0.27 < moved / 3600 < 0.33  # a third, less the tenth of draws that repeat
    assert {rise[-1] for rise in rises} == set(range(10))


def test_garbage_does_not_change_the_pieces():
    calm, attacked = Game(5), Game(5)
    attacked.rise(3)
    assert [calm.dealer.deal() for _ in range(30)] == [attacked.dealer.deal() for _ in range(30)]


def test_a_rise_lifts_a_piece_only_if_it_hits_it():
    high, low = play("O"), play("O", "sonic")
    high.rise(2)
    low.rise(2)
    assert (high.y, high.ghost_y(), low.y, low.ghost_y()) == (19, 2, 2, 2)


def test_garbage_that_blocks_the_next_piece_ends_the_game():
    game = play("OO", board=FLOOR * 10)
    game.receive(10)
    do(game, "drop")
    assert not game.over
    assert do(game, "next").over and not game.won


def test_a_stack_pushed_out_of_the_well_ends_the_game():
    game = Game(board=draw("#......... " * 39))
    game.receive(2)
    assert do(game, "drop").over and game.board.height == 40


def test_a_game_that_is_over_takes_no_garbage():
    game = play("", "drop next " * 20)
    game.receive(3)
    assert game.over and not game.incoming
