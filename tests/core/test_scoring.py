import pytest

from tests.core.helpers import MOVES, do, play
from tetris_core.scoring import clear_points

WELL = ".######### "
SPARE = ".#.#.#.#.# "  # a floor that keeps a clear from being perfect
FLOOR = "#.#.#.#.#. "
INTO_WELL = "ccw left*4 sonic"
SLOT = "...#...... ###...#### ####.#####"
INTO_SLOT = "cw sonic cw"


def lock(game, moves):
    """The points for locking after these moves, those for the fall aside."""
    do(game, "next " + moves)
    MOVES["sonic"](game)
    before = game.score
    game.hard_drop()
    return game.score - before


@pytest.mark.parametrize("level", [1, 7])
@pytest.mark.parametrize(("rows", "points"), list(enumerate([0, 100, 300, 500, 800])))
def test_plain_clears(rows, points, level):
    game = play("I", board=WELL * rows + FLOOR, level=level)
    assert lock(game, INTO_WELL) == points * level
    assert (game.last_lines, game.quads) == (rows, rows // 4)


@pytest.mark.parametrize(
    ("spin", "points"), [(1, [100, 200, 400]), (2, [400, 800, 1200, 1600])], ids=["mini", "full"]
)
def test_the_table_of_spins(spin, points):
    assert [clear_points(n, spin, False, 0, False) for n in range(len(points))] == points


@pytest.mark.parametrize(
    ("board", "moves", "spin", "points"),
    [
        (SLOT, INTO_SLOT, 2, 1200),
        ("...#...... .##...#### .###.#####", INTO_SLOT, 2, 400),
        (".#########", "left*3 sonic cw", 1, 200),
        (".########.", "left*3 sonic cw", 1, 100),
        (SLOT, INTO_SLOT + " left right down tick*5", 2, 1200),  # blocked moves keep the turn
        (SLOT, "cw", 0, 100),  # a fall cancels it
    ],
)
def test_t_spins(board, moves, spin, points):
    game = play("T", board=board)
    assert (lock(game, moves), game.last_spin, game.spins) == (points, spin, min(spin, 1))


def test_a_spin_that_locks_by_waiting_counts():
    assert play("T", INTO_SLOT + " tick*30", SLOT).last_spin == 2


def test_back_to_back_and_combo():
    game = play("III", board=WELL * 12 + FLOOR)
    assert [lock(game, INTO_WELL) for _ in range(3)] == [800, 1200 + 50, 1200 + 100]
    assert game.last_b2b and game.last_combo == 2


def test_a_lock_without_a_clear_ends_the_combo_but_not_the_back_to_back():
    game = play("IOI", board=WELL * 8 + FLOOR)
    assert [lock(game, moves) for moves in (INTO_WELL, "", INTO_WELL)] == [800, 0, 1200]


def test_a_plain_clear_breaks_the_back_to_back():
    game = play("III", board=WELL * 5 + ".########. " * 3 + WELL * 4 + FLOOR)
    assert [lock(game, INTO_WELL) for _ in range(3)] == [800, 100 + 50, 800 + 100]


def test_a_spin_continues_a_back_to_back():
    game = play("IT", board=WELL * 5 + FLOOR)
    assert [lock(game, moves) for moves in (INTO_WELL, "left*3 sonic cw")] == [800, 300 + 50]


def test_a_spin_without_a_clear_starts_no_back_to_back():
    game = play("TI", board=".########. " + "#########. " * 4 + SPARE)
    assert [lock(game, moves) for moves in ("left*3 sonic cw", "cw right*4")] == [100, 800]


def test_hold_keeps_the_combo_and_the_back_to_back():
    game = play("IOI", board=WELL * 8 + FLOOR)
    assert [lock(game, moves) for moves in (INTO_WELL, "hold " + INTO_WELL)] == [800, 1250]


@pytest.mark.parametrize(
    ("piece", "board", "moves", "points"),
    [
        ("I", "###....###", "", 100 + 800),
        ("O", "####..#### " * 2, "", 300 + 1200),
        ("J", "..######## " + WELL * 2, "cw left*4", 500 + 1800),
        ("I", WELL * 4, INTO_WELL, 800 + 2000),
    ],
)
def test_perfect_clears(piece, board, moves, points):
    game = play(piece, board=board)
    assert lock(game, moves) == points and game.last_perfect


def test_a_back_to_back_perfect_clear():
    game = play("II", board=WELL * 8, level=2)
    assert [lock(game, INTO_WELL) for _ in range(2)] == [1600, 8900]


def test_a_clear_is_paid_at_the_level_before_it():
    game = play("III", board=WELL * 12 + FLOOR)
    assert [lock(game, INTO_WELL) for _ in range(3)][-1] == 1300
    assert game.level == 2


@pytest.mark.parametrize(
    ("start", "lines", "level"), [(1, 8, 1), (1, 9, 2), (5, 48, 5), (5, 49, 6), (20, 999, 20)]
)
def test_levels(start, lines, level):
    game = play("I", board="###....###", level=start)
    game.lines = lines
    game.hard_drop()
    assert game.level == level


@pytest.mark.parametrize(("before", "after"), [(999_999, 1_000_037), (999_999_990, 999_999_999)])
def test_the_score_passes_a_million_and_stops_short_of_a_billion(before, after):
    game = play("I")
    game.score = before
    game.hard_drop()
    assert game.score == after
