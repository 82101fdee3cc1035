import pytest

from tests.core.helpers import do, ticks, wait_for_spawn
from tetris_core import events
from tetris_core.modes import new_game


def master(level=0, score=0, time=0, death=0):
    game = new_game("master", 1, death=death)
    game.level, game.score, game.ticks = level, score, time
    return game


def clear(game, rows=1, moves="", perfect=False):
    """Drop an upright I into a shaft of this many rows, on a floor unless it is to be `perfect`."""
    game.board.crop(0)
    floor = 0 if perfect else 1
    for y in range(rows + floor):
        for x in range(10):
            if x != (5 if y >= floor else 0):
                game.board.fill(x, y)
    game.kind, game.shape, game.x, game.y, game.soft_rows = 1, 5, 5, 16, 0
    game.falling = True
    game.well_changed()
    return do(game, moves + " drop")


def grade(game):
    figure = game.rules.counters[0]
    return figure.text(figure.read(game))


def test_each_new_piece_after_the_first_is_a_level_but_one_from_hold_is_not():
    game = master()
    assert (game.level, do(game, "hold").level, do(game, "drop next drop next").level) == (0, 0, 2)
    assert game.score == 0


@pytest.mark.parametrize("stop", [99, 499, 998])
def test_only_a_clear_passes_a_stop(stop):
    game = do(master(stop - 1), "drop next drop next")
    assert game.level == stop and not game.take_events() & events.LEVEL
    assert clear(game).level == stop + 1
    assert (game.won, bool(game.events & events.LEVEL)) == (stop == 998, stop != 998)


def test_the_game_ends_at_999_exactly():
    game = clear(master(997), 4)
    assert (game.level, game.won) == (999, True)


@pytest.mark.parametrize(
    ("level", "in_256ths"),
    [(1, 4), (29, 4), (30, 6), (199, 144), (200, 4), (220, 32), (251, 256), (300, 512)]
    + [(419, 1280), (420, 1024), (499, 768), (500, 5120), (998, 5120)],
)
def test_gravity(level, in_256ths):
    assert clear(master(level - 1)).gravity == in_256ths * 256


def test_at_20g_a_piece_is_on_the_floor_a_frame_after_it_appears():
    game = do(clear(master(500), 4), "next tick")
    assert game.y == game.ghost_y() == 1


@pytest.mark.parametrize(
    ("level", "rows", "moves", "perfect", "score"),
    [
        (0, 1, "", False, 1),
        (100, 1, "", False, 26),
        (100, 2, "", False, 26 * 2 * 3),
        (100, 4, "", False, 26 * 4 * 7),
        (101, 4, "down*10", False, (27 + 10) * 4 * 7),
        (100, 4, "", True, 26 * 4 * 7 * 4),
    ],
)
def test_the_score_of_a_clear(level, rows, moves, perfect, score):
    assert clear(master(level), rows, moves, perfect).score == score


def test_a_combo_grows_until_a_lock_clears_nothing():
    game = clear(clear(master(), 2), 3)
    assert game.score == 1 * 2 * 3 + 2 * 3 * 7
    assert clear(do(game, "next drop")).score == 48 + 2


@pytest.mark.parametrize(
    ("score", "expected"),
    [(399, "9"), (400, "8"), (5499, "4"), (5500, "3"), (12_000, "1"), (15_999, "1")]
    + [(16_000, "S1"), (119_999, "S8"), (120_000, "S9"), (500_000, "S9")],
)
def test_grades(score, expected):
    game = clear(master(score=score - 1))
    assert grade(game) == expected and bool(game.events & events.TRIUMPH) == (expected != "9")


@pytest.mark.parametrize("missed", [None, *range(6)])
def test_gm_needs_the_score_and_the_time_at_all_three_checks(missed):
    game = master()
    checks = [(299, 12_000 - 75, 15_300), (499, 40_000 - 125, 27_000), (998, 126_000 - 250, 48_600)]
    for index, (level, score, time) in enumerate(checks):
        assert not game.over
        game.level = level
        game.score = score - (missed == index)
        game.ticks = time + (missed == index + 3)
        clear(game)
    assert game.won and grade(game) == ("GM" if missed is None else "S9")


@pytest.mark.parametrize(
    ("death", "level", "entry", "after_a_clear", "lock"),
    [(0, 1, 30, 71, 30), (0, 900, 30, 71, 30), (1, 1, 16, 24, 30), (1, 100, 12, 12, 26)]
    + [(1, 200, 12, 12, 22), (1, 300, 6, 12, 18), (1, 400, 5, 10, 15), (1, 500, 4, 8, 15)]
    + [(1, 900, 4, 8, 15)],
)
def test_delays(death, level, entry, after_a_clear, lock):
    game = clear(master(level - 1, death=death))
    assert wait_for_spawn(game) == after_a_clear
    ticks(do(game, "sonic"), lock - 1)
    assert game.falling and not do(game, "tick").falling
    assert wait_for_spawn(game) == entry


def test_death_is_20g_from_the_start():
    assert do(master(death=1), "tick").y == 0


def test_death_ends_at_500_after_3_25():
    game = clear(master(498, time=12_301, death=1), 4)
    assert (game.over, game.won, game.level, grade(game)) == (True, False, 500, "-")


def test_death_gives_m_for_500_in_time_and_gm_for_999():
    game = clear(master(499, time=12_300, death=1))
    assert (game.over, grade(game)) == (False, "M")
    game.level, game.ticks = 998, 99_000
    assert clear(game).won and grade(game) == "GM"


def test_a_game_that_ends_at_grade_9_is_still_ranked():
    game = do(master(), "drop next " * 20)
    assert game.over and game.rules.earned(game)
