from collections import deque

import pytest

from tests.core.helpers import MOVES, do, play
from tetris_core.classic import DOWN, Classic
from tetris_core.finesse import Finesse

WALL_MOVES = {"wall-left": "left*9", "wall-right": "right*9"}
PRESSES = ["left", "right", "cw", "ccw", *WALL_MOVES]


@pytest.mark.parametrize("repeat", [True, False])
@pytest.mark.parametrize("ccw", [True, False])
@pytest.mark.parametrize("piece", "IJLOSTZ")
def test_the_table_is_what_a_search_finds(piece, ccw, repeat):
    presses = ["left", "right", "cw"] + ["ccw"] * ccw + list(WALL_MOVES.values()) * repeat
    paths, seen, fewest = deque([[]]), set(), {}
    while paths:
        path = paths.popleft()
        game = play(piece, " ".join(path))
        if (game.shape, game.x) not in seen:
            seen.add((game.shape, game.x))
            paths.extend(path + [press] for press in presses)
            best = fewest.setdefault(tuple(do(game, "drop").cells()), len(path))
            assert Finesse(game, ccw, repeat).fewest(game.shape, game.x) == best
    assert len(fewest) == {"O": 9, "I": 17, "S": 17, "Z": 17}.get(piece, 34)


def faults(pieces, moves, board="", level=1, **controls):
    game = play(pieces, board=board, level=level)
    finesse = Finesse(game, **controls)
    for move in moves.split():
        if move in PRESSES:
            finesse.press()
        for step in [move[5:]] * 9 if move in WALL_MOVES else [move]:
            MOVES[step](game)
            finesse.tick()
    assert game.pieces
    return game.faults


@pytest.mark.parametrize(
    ("moves", "count"),
    [
        ("drop", 0),
        ("wall-left drop", 0),
        ("left left left drop", 2),
        ("left right drop", 2),
        ("cw cw cw drop", 2),
        ("left right sonic drop", 2),  # a soft drop straight down excuses nothing
        ("left right drop next left right drop", 4),
        ("left right hold wall-left drop", 0),
        ("down left right drop", 0),
        ("sonic left right drop", 0),
        ("sonic left drop next left right drop", 2),
        ("wall-left drop left next right right drop", 1),  # a press between pieces counts
    ],
)
def test_faults(moves, count):
    assert faults("TT", moves) == count


def test_controls_that_are_missing_are_not_expected():
    assert faults("T", "cw cw cw drop", ccw=False) == 0
    assert faults("T", "left left left drop", repeat=False) == 0


def test_a_tuck_under_gravity_is_no_fault():
    overhang = ".....##... .......... .........."
    assert faults("O", "left " + "tick " * 9 + "right drop", overhang, level=15) == 0


def test_a_piece_steered_below_the_top_of_a_tall_stack_is_not_judged():
    assert faults("T", "tick tick left right drop", "#......... " * 18, level=15) == 0


def test_a_piece_that_lands_at_once_is_not_judged():
    assert faults("T", "tick left left left drop", level=20) == 0


def test_classic_has_no_faults():
    game = Classic()
    finesse = Finesse(game)
    for _ in range(9):
        game.tick(DOWN)
    while not game.pieces:
        game.tick(DOWN)
        finesse.press()
    assert game.faults == 0
