import pytest

from tests.core.helpers import draw, picture, wait_for_spawn
from tetris_core.classic import CCW, CW, DOWN, LEFT, RIGHT, Classic

WELL = "#####.#### "
FLOOR = ".#########"


def start(pieces, board="", level=0):
    return Classic(level=level, board=draw(board), pieces=pieces)


def tap(game, *buttons):
    for button in buttons:
        game.tick(button)
        game.tick(0)


def frames_that_change(game, attribute, buttons, count):
    """Hold the buttons, and list the frames, from 1, on which the attribute changes."""
    frames = []
    for frame in range(1, count + 1):
        before = getattr(game, attribute)
        game.tick(buttons)
        if getattr(game, attribute) != before:
            frames.append(frame)
    return frames


def land(game, buttons=0):
    while game.falling:
        game.tick(buttons)
    return game


def around_the_pivot(drawing):
    rows = drawing.split("/")
    marks = [(x, y, c) for y, row in enumerate(rows) for x, c in enumerate(row) if c != "."]
    ((pivot_x, pivot_y),) = [(x, y) for x, y, c in marks if c == "@"]
    return sorted((5 + x - pivot_x, 19 + pivot_y - y) for x, y, _ in marks)


@pytest.mark.parametrize("button", [CW, CCW])
@pytest.mark.parametrize(
    ("piece", "states"),
    [
        ("T", "#@#/.#. .#/#@/.# .#./#@# #./@#/#."),
        ("J", "#@#/..# .#/.@/## #../#@# ##/@./#."),
        ("L", "#@#/#.. ##/.@/.# ..#/#@# #./@./##"),
        ("S", ".@#/##. #./@#/.#"),
        ("Z", "#@./.## .#/@#/#."),
        ("O", "#@/##"),
        ("I", "##@# #/#/@/#"),
    ],
)
def test_rotation(piece, states, button):
    game = start(piece)
    states = states.split()
    for turns in range(5):
        index = (turns if button == CW else -turns) % len(states)
        assert game.cells() == around_the_pivot(states[index])
        tap(game, button)


def test_a_held_turn_acts_once():
    assert frames_that_change(start("T"), "shape", CW, 40) == [1]


def test_there_are_no_kicks():
    game = start("I")
    tap(game, CW, *[LEFT] * 5)
    assert frames_that_change(game, "shape", CW, 1) == []


def test_a_frame_shifts_before_it_turns():
    game = start("T")
    tap(game, CW, *[RIGHT] * 4)
    game.tick(LEFT | CW)
    assert game.cells() == [(7, 19), (8, 19), (8, 20), (9, 19)]


def test_the_first_piece_hangs_for_96_frames():
    assert frames_that_change(start("T"), "y", 0, 150) == [97, 145]


@pytest.mark.parametrize(
    ("level", "frames"),
    [*enumerate([48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2])]
    + [(28, 2), (29, 1), (40, 1)],
)
def test_gravity(level, frames):
    game = land(start("TT"), DOWN)
    wait_for_spawn(game)
    game.level = level
    assert frames_that_change(game, "y", 0, 3 * frames) == [frames, 2 * frames, 3 * frames]


def test_das_is_16_then_6():
    assert frames_that_change(start("O"), "x", LEFT, 60) == [1, 17, 23, 29]


def test_right_wins_and_down_stops_shifting():
    game = start("O")
    game.tick(LEFT | RIGHT)
    assert game.x == 5
    assert frames_that_change(start("O"), "x", LEFT | DOWN, 40) == []


def test_a_blocked_shift_charges_das_and_the_charge_outlasts_the_delay():
    game = start("OO", level=19)
    land(game, LEFT)
    while not game.falling:
        game.tick(RIGHT)
    assert frames_that_change(game, "x", RIGHT, 13) == [1, 7, 13]


def test_das_does_not_charge_during_the_delay():
    game = land(start("OO"), DOWN)
    while not game.falling:
        game.tick(RIGHT)
    assert frames_that_change(game, "x", RIGHT, 22) == [16, 22]


def test_releasing_does_not_clear_das():
    game = start("OO", level=19)
    frames_that_change(game, "x", LEFT, 11)
    land(game)
    while not game.falling:
        game.tick(RIGHT)
    assert frames_that_change(game, "x", RIGHT, 6) == [6]


def test_soft_drop_steps_every_2_frames_and_ends_the_first_wait():
    assert frames_that_change(start("T"), "y", DOWN, 8) == [3, 5, 7]


def test_soft_drop_needs_a_new_press_for_each_piece():
    game = land(start("TT"), DOWN)
    while not game.falling:
        game.tick(DOWN)
    assert frames_that_change(game, "y", DOWN, 50) == [48]


def test_soft_drop_needs_down_alone():
    game = start("T")
    game.tick(DOWN | LEFT)
    assert frames_that_change(game, "y", DOWN, 40) == []


def test_faster_gravity_applies_during_a_soft_drop():
    game = start("T")
    game.level = 29
    assert frames_that_change(game, "y", DOWN, 4) == [1, 2, 3, 4]


def test_soft_drop_pays_only_for_the_hold_that_ends_in_the_lock():
    assert land(start("I"), DOWN).score == 19
    game = start("I")
    frames_that_change(game, "y", DOWN, 11)
    game.tick(0)
    assert land(game, DOWN).score == 14


@pytest.mark.parametrize(
    ("pivot_y", "frames"),
    [(0, 10), (1, 10), (2, 12), (5, 12), (6, 14), (9, 14), (10, 16), (13, 16), (14, 18), (18, 18)],
)
def test_entry_delay(pivot_y, frames):
    assert wait_for_spawn(land(start("I", "...#...... " * pivot_y), DOWN)) == frames


def test_a_clear_adds_17_to_20_frames_by_the_frame_count():
    delays = {}
    for idle in range(4):
        game = start("I", "###....###")
        frames_that_change(game, "y", 0, idle)
        phase = land(game, DOWN).ticks % 4
        delays[phase] = wait_for_spawn(game) - 10
    assert delays == {0: 20, 1: 19, 2: 18, 3: 17}


@pytest.mark.parametrize(("rows", "points"), list(enumerate([0, 40, 100, 300, 1200])))
def test_scoring(rows, points):
    game = start("I", WELL * rows + FLOOR, level=9)
    tap(game, CW)
    assert land(game).score == points * 10


def test_a_clear_is_paid_at_the_level_after_it():
    game = start("I", "###....###")
    game.lines = 9
    assert land(game).score == 80


@pytest.mark.parametrize(
    ("level", "lines"), [(0, 10), (5, 60), (9, 100), (15, 100), (16, 110), (18, 130), (19, 140)]
)
def test_levels(level, lines):
    def level_at(total):
        game = start("I", "###....###", level)
        game.lines = total - 1
        return land(game, DOWN).level

    gained = [level_at(lines + more) - level for more in (-1, 0, 9, 10)]
    assert gained == [0, 1, 1, 2]


def test_cells_locked_above_the_field_are_lost():
    game = start("I", ".....#.... " * 18)
    tap(game, CW)
    assert picture(land(game).board) == [".....#...."] * 20
    assert game.board.kind_at(5, 20) == 0 and not game.over


def test_the_game_ends_when_a_piece_locks_overlapping_not_when_it_spawns_so():
    game = start("O", "....#..... " * 20)
    assert game.falling
    assert land(game).over


def test_a_piece_can_be_shifted_out_of_an_overlap():
    game = start("O", "....#..... " * 20)
    tap(game, RIGHT)
    assert not land(game).over
