import pytest

from tests.core.helpers import do, picture, ticks, wait_for_spawn
from tests.core.players import play_out, play_until
from tetris_core import events
from tetris_core.classic import DOWN
from tetris_core.modes import new_game


def test_marathon_is_won_at_150_lines():
    game = new_game("marathon", 1, level=3)
    assert (game.remaining(), game.level) == (150, 3)
    play_out(game)
    assert game.won and 150 <= game.lines < 154 and (game.remaining(), game.level) == (0, 16)


def test_an_endless_marathon_goes_on_at_level_20():
    game = play_until(new_game("marathon", 1, length=0), lambda game: game.lines > 220)
    assert not game.over and (game.remaining(), game.level) == (-1, 20)


@pytest.mark.parametrize(("length", "lines"), [(None, 40), (20, 20), (100, 100)])
def test_sprint_is_won_with_its_lines_and_stays_at_level_1(length, lines):
    game = play_out(new_game("sprint", 1, length=length))
    assert game.won and lines <= game.lines < lines + 4 and game.level == 1


def test_a_sprint_with_no_delays_has_a_piece_on_every_frame():
    game = play_out(new_game("sprint", 1, delays=0))
    assert game.ticks == game.pieces - 1


def test_a_sprint_that_was_lost_has_no_time_to_rank():
    lost, won = do(new_game("sprint", 1), "drop next " * 20), play_out(new_game("sprint", 1))
    assert (lost.rules.earned(lost), won.rules.earned(won)) == (False, True)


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


@pytest.mark.parametrize("mode", ["marathon", "sprint", "ultra", "dig", "survival", "trainer"])
def test_topping_out_is_no_win(mode):
    game = do(new_game(mode, 1), "drop next " * 20)
    assert game.over and not game.won


def test_classic_has_no_goal_and_ends_by_topping_out():
    game = new_game("classic", 1, level=19)
    while not game.over:
        game.tick(DOWN)
    assert not game.won and game.remaining() == -1 and game.pieces > 5


@pytest.mark.parametrize(("height", "rows"), list(enumerate([0, 3, 5, 8, 10, 12])))
def test_classic_b_starts_on_its_garbage_and_a_on_none(height, rows):
    assert new_game("classic", 1, length=25, height=height).board.height == rows
    assert new_game("classic", 1, length=0, height=height).board.height == 0


def test_classic_b_fills_half_of_the_cells_less_one_a_row():
    boards = [new_game("classic", seed, length=25, height=5).board for seed in range(100)]
    counts = [row.bit_count() for board in boards for row in board.rows[:12]]
    assert max(counts) < 10 and 4.35 < sum(counts) / len(counts) < 4.65


def test_classic_b_keeps_its_level_and_is_won_at_25_lines_with_a_bonus():
    for level in 0, 13:
        game = new_game("classic", 1, level, 25, height=2)
        game.board.crop(0)
        game.lines = 24
        game.kind, game.shape, game.x = 1, 6, 3
        for x in 0, 1, 2, 7, 8, 9:
            game.board.fill(x, 0)
        while not game.pieces:
            game.tick()
        assert (game.won, game.level, game.score) == (True, level, {0: 2040, 13: 5560}[level])


@pytest.mark.parametrize("interval", [180, 120, 60])
def test_survival_raises_a_row_on_the_clock(interval):
    game = new_game("survival", 1, interval=interval)
    heights = []
    for frames in interval - 1, 1, interval - 1, 1:
        ticks(game, frames)
        heights.append(game.board.height)
    assert heights == [0, 1, 1, 2] and game.events & events.GARBAGE
    assert [row.count(".") for row in picture(game.board)] == [1, 1]


def test_survival_has_no_clear_delay_and_stays_at_level_1():
    game = play_until(new_game("survival", 1), lambda game: game.lines > 20)
    assert game.last_lines and wait_for_spawn(game) == 5  # the sixth frame has passed
    assert game.level == 1


def test_survival_left_alone_ends_with_a_time_to_rank():
    game = new_game("survival", 1, interval=60)
    ticks(game, 3600)
    assert game.over and not game.won and game.rules.earned(game)


def combo(pieces):
    game = new_game("combo", 1)
    game.spawn(" IJLOSTZ".index(pieces[0]))
    game.dealer.queue = int("".join(str(" IJLOSTZ".index(kind)) for kind in pieces[:0:-1]), 8)
    return game


def test_combo_starts_between_walls_on_three_cells():
    game = new_game("combo", 1)
    assert picture(game.board)[-20:] == ["###....###"] * 18 + ["#####..###", "####...###"]


def test_combo_renews_its_walls_and_ends_when_the_combo_breaks():
    game = do(combo("IIIIOO"), "drop next " * 4)
    assert picture(game.board) == picture(new_game("combo", 1).board)
    assert not game.over and not game.danger
    do(game, "left drop")
    assert game.over and not game.won and game.rules.recorded()[0].read(game) == 3


def test_combo_waits_for_its_first_clear():
    assert not do(combo("OOOOOO"), "left drop next").over
