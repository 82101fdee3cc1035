import math

import pytest

from tests.core.helpers import do, name, picture, play, state, ticks, wait_for_spawn
from tetris_core.game import SONIC

WIGGLE_14 = "left right " * 7


@pytest.mark.parametrize(
    ("piece", "cells"),
    [
        ("I", [(3, 19), (4, 19), (5, 19), (6, 19)]),
        ("O", [(4, 19), (4, 20), (5, 19), (5, 20)]),
        ("T", [(3, 19), (4, 19), (4, 20), (5, 19)]),
    ],
)
def test_a_piece_spawns_and_drops_one_row_for_no_points(piece, cells):
    game = play(piece)
    assert (game.cells(), game.score, game.spawns) == (cells, 0, 1)


def test_a_piece_stays_in_row_20_if_it_cannot_drop():
    game = play("T", board="....#..... " * 20)
    assert game.falling and game.y == 20


@pytest.mark.parametrize("level", range(1, 21))
def test_gravity_follows_the_curve(level):
    speed = math.ceil(65536 / 60 / (0.8 - 0.007 * (level - 1)) ** (level - 1))
    game = play("I", level=level)
    while game.y:
        game.tick()
        assert game.y == max(0, 19 - game.ticks * speed // 65536)
    assert game.score == 0


def test_soft_drop_is_twenty_times_gravity_for_a_point_a_row():
    game = play("I")
    game.soft_drop(20)
    ticks(game, 30)
    assert (game.y, game.score) == (9, 10)
    game.soft_drop(0)
    ticks(game, 60)
    assert (game.y, game.score) == (8, 10)


@pytest.mark.parametrize("factor", [SONIC, 10**12])
def test_an_instant_soft_drop_does_not_lock_and_outlasts_the_piece(factor):
    game = play("II")
    game.soft_drop(factor)
    ticks(game, 30)
    assert game.falling and (game.y, game.score) == (0, 19)
    do(game, "tick next tick")
    assert game.falling and (game.y, game.pieces) == (1, 1)


def test_hard_drop_locks_on_the_ghost_for_two_points_a_row():
    game = play("I", board="...#......")
    assert game.ghost_y() == 1
    game.hard_drop()
    assert not game.falling and (game.y, game.score) == (1, 36)


def frames_until_lock(game):
    start = game.ticks
    while game.falling:
        game.tick()
    return game.ticks - start


@pytest.mark.parametrize(
    ("piece", "moves", "frames"),
    [
        ("T", "sonic", 30),
        ("T", "sonic tick*29 left", 30),
        ("T", "sonic tick*29 cw", 30),
        ("O", "sonic tick*29 cw", 30),
        ("T", "left*3 sonic tick*20 left down", 10),  # blocked moves restart nothing
        ("T", "sonic " + WIGGLE_14, 30),
        ("T", WIGGLE_14 * 3 + "sonic left", 30),  # moves before resting are free
        ("T", "left*3 sonic left*20 right", 30),  # and so are blocked ones
    ],
)
def test_lock_delay(piece, moves, frames):
    assert frames_until_lock(play(piece, moves)) == frames


def test_the_fifteenth_move_is_made_and_locks_at_once():
    game = play("I", "sonic " + WIGGLE_14 + "left")
    assert picture(game.board) == ["..####...."]


def test_turns_and_shifts_share_the_resets():
    assert play("O", "sonic cw*7 left right left right ccw*3").falling
    assert not play("O", "sonic cw*7 left right left right ccw*4").falling


def test_a_new_lowest_row_returns_every_reset():
    game = play("O", "sonic cw*14", ".....#....")
    do(game, "left sonic " + WIGGLE_14)
    assert game.y == 0 and frames_until_lock(game) == 30


def test_falling_back_after_an_upward_kick_returns_no_resets():
    game = play("T", "sonic cw ccw")
    assert game.y == 1  # the floor kick has lifted it
    do(game, WIGGLE_14)  # moves in the air count, since it has rested
    assert game.falling
    game.step_down()
    assert not game.falling


def test_the_timer_stands_still_in_the_air():
    game = play("T", "sonic cw ccw")
    assert frames_until_lock(game) == 60 + 30


def test_the_next_piece_comes_after_6_frames_or_24_after_a_clear():
    assert wait_for_spawn(play("I", "drop")) == 6
    assert wait_for_spawn(play("I", "drop", "###....###")) == 24


@pytest.mark.parametrize("board", ["", "....#..... " * 20], ids=["between pieces", "game over"])
def test_moves_do_nothing_without_a_piece(board):
    game = play("T", "drop", board)
    before = state(game)
    moved = [game.shift(1), game.rotate(1), game.step_down(), game.hold(), game.hard_drop()]
    assert moved == [False] * 5 and state(game) == before


def test_hold_takes_the_next_piece_at_first_and_then_swaps():
    game = play("TIO", "hold")
    assert (name(game.kind), name(game.held), game.spawns) == ("I", "T", 2)
    do(game, "drop next hold")
    assert (name(game.kind), name(game.held)) == ("T", "O")


def test_hold_is_allowed_once_until_a_lock():
    game = play("TIO", "hold")
    assert not game.can_hold and not game.hold()


def test_a_piece_from_hold_starts_afresh():
    game = play("TOI", "cw left hold left*4 drop next tick*59 hold")
    assert game.cells() == play("T").cells()
    assert frames_until_lock(game) == 19 * 60 + 30


def test_block_out():
    game = play("OT", "drop", "....#..... " * 19)
    assert not game.over  # locking partly above the visible rows is allowed
    wait_for_spawn(game)
    assert game.over and not game.falling and not game.won


def test_a_piece_from_hold_can_block_out():
    assert play("TI", "hold", "......#... " * 21).over


def test_block_out_is_tested_after_rows_clear():
    game = play("OT", "drop next", "####..#### " + "....#..... " * 19)
    assert game.falling and game.lines == 1


def test_lock_out_is_tested_before_rows_clear():
    game = play("I", "drop", "###....### " + "....#..... " * 20)
    assert game.over and game.lines == 0


def test_the_clock_stops_at_the_end():
    game = play("I", "tick*3 drop tick*9", "....#..... " * 20)
    assert game.ticks == 3
