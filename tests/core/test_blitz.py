import pytest

from tests.core.helpers import do, ticks
from tetris_core import Board
from tetris_core.modes import new_game


def clear_one_line(game):
    game.board = Board.from_rows(["#.........", "###....###"])
    game.spawn(1)
    do(game, "drop")


def test_levels_start_at_these_lines():
    game = new_game("blitz", 1)
    starts = []
    for _ in range(260):
        level = game.level
        clear_one_line(game)
        starts += [game.lines] * (game.level - level)
    assert starts == [3, 8, 15, 24, 35, 48, 63, 80, 99, 120, 144, 170, 198, 228]


@pytest.mark.parametrize(("lines", "frames", "rows"), [(0, 60, 1), (24, 91, 10), (99, 4, 8)])
def test_gravity_follows_the_level(lines, frames, rows):
    game = new_game("blitz", 1)
    for _ in range(lines):
        clear_one_line(game)
    game.spawn(1)
    ticks(game, frames)
    assert game.y == 19 - rows


def test_it_is_won_by_lasting_two_minutes():
    game = new_game("blitz", 1)
    while not game.over:
        game.board.crop(0)
        game.well_changed()
        game.tick()
    assert (game.ticks, game.won) == (7200, True)
