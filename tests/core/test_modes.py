import pytest

from tests.core.helpers import do, picture, state, ticks
from tetris_core.classic import DOWN
from tetris_core.modes import MODES, new_game
from tetris_core.player import Player


def play_until(game, done):
    player = Player(game)
    while not game.over and not done(game):
        while game.falling and not player.think():
            pass
        while player.move():
            pass
        game.tick()
    return game


def play_out(game):
    return play_until(game, lambda game: False)


def test_marathon_is_won_at_150_lines():
    game = new_game("marathon", 1, level=3)
    assert (game.remaining(), game.level) == (150, 3)
    play_out(game)
    assert game.won and 150 <= game.lines < 154 and (game.remaining(), game.level) == (0, 16)


def test_an_endless_marathon_goes_on_at_level_20():
    game = play_until(new_game("marathon", 1, length=0), lambda game: game.lines > 220)
    assert not game.over and (game.remaining(), game.level) == (-1, 20)


def test_sprint_is_won_at_40_lines_and_stays_at_level_1():
    game = play_out(new_game("sprint", 1))
    assert game.won and 40 <= game.lines < 44 and game.level == 1


def test_ultra_ends_after_two_minutes():
    game = play_until(new_game("ultra", 1), lambda game: game.ticks == 7199)
    assert not game.over and game.remaining() == 1
    ticks(game, 5)
    assert game.won and not game.falling and (game.ticks, game.level) == (7200, 1)


@pytest.mark.parametrize("rows", [10, 18])
@pytest.mark.parametrize("seed", range(5))
def test_dig_starts_with_one_hole_a_row_and_none_above_another(seed, rows):
    garbage = picture(new_game("dig", seed, length=rows).board)
    holes = [row.index(".") for row in garbage]
    assert [row.count(".") for row in garbage] == [1] * rows
    assert all(holes[y] != holes[y - 1] for y in range(1, rows))


def test_the_seed_sets_the_garbage():
    assert len({tuple(picture(new_game("dig", seed).board)) for seed in range(20)}) == 20


def test_dig_counts_only_garbage_rows_and_is_won_with_the_last():
    def garbage_rows(game):
        return sum(any(game.board.kind_at(x, y) == 8 for x in range(10)) for y in range(20))

    def check(game):
        assert game.remaining() == garbage_rows(game) > 0

    game = play_until(new_game("dig", 1), check)
    assert game.won and garbage_rows(game) == 0 and game.lines > 10 and game.level == 1


@pytest.mark.parametrize("mode", ["marathon", "sprint", "ultra", "dig"])
def test_topping_out_is_no_win(mode):
    game = do(new_game(mode, 1), "drop next " * 20)
    assert game.over and not game.won


def test_classic_has_no_goal_and_ends_by_topping_out():
    game = new_game("classic", 1, level=19)
    while not game.over:
        game.tick(DOWN)
    assert not game.won and game.remaining() == -1 and game.pieces > 5


@pytest.mark.parametrize("mode", MODES)
def test_a_games_attributes_start_it_again(mode):
    game = new_game(mode, -12)
    assert state(new_game(game.mode, game.seed, game.start_level, game.length)) == state(game)
