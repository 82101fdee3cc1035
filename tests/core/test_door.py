"""Moves in, events out, copies, and arguments that make no sense."""

import pytest

from tests.core.helpers import do, play, state
from tetris_core import Board, Game, events, moves
from tetris_core.classic import DOWN, Classic
from tetris_core.handling import Handling
from tetris_core.modes import new_game

NAMES = [name for name in vars(events) if name.isupper()]
TO_THE_SHAFT = "cw right*4"


def news(game):
    mask = game.take_events()
    return {name for name in NAMES if mask & getattr(events, name)}


@pytest.mark.parametrize(
    ("board", "before", "move", "expected"),
    [
        ("", "", "left", "MOVED"),
        ("", "left*9", "left", ""),
        ("", "", "cw", "TURNED"),
        ("", "", "down", "FELL"),
        ("", "", "tick*59", ""),
        ("", "", "tick*60", "FELL"),
        ("", "", "hold", "SWAPPED SPAWNED"),
        ("", "", "drop", "DROPPED FELL LOCKED"),
        ("", "sonic", "tick*30", "LOCKED"),
        ("", "drop", "next", "SPAWNED"),
        ("###...####", "sonic", "drop", "DROPPED LOCKED CLEARED"),
        (
            "####...... ###...#### ####.#####",
            "cw sonic cw",
            "tick*30",
            "LOCKED CLEARED SPIN ATTACK",
        ),
        ("....#..... " * 14, "sonic", "tick*30", "LOCKED DANGER"),
        ("....#..... " * 19, "drop", "next", "OVER"),
    ],
)
def test_events(board, before, move, expected):
    game = play("TT", before, board)
    game.take_events()
    assert news(do(game, move)) == set(expected.split())
    assert not game.take_events()


def test_events_of_garbage_and_of_a_new_level():
    game = play("O", "sonic")
    game.take_events()
    game.receive(2)
    assert news(game) == {"INCOMING"}
    assert news(do(game, "tick*30")) == {"LOCKED", "GARBAGE"}
    game = play("III", f"{TO_THE_SHAFT} drop next " * 2, "#########. " * 12)
    assert "LEVEL" not in news(game)
    assert "LEVEL" in news(do(game, TO_THE_SHAFT + " drop"))


def test_danger_lasts_until_the_stack_is_down_to_thirteen_rows():
    game = play("III", "drop next drop next", "###....### " * 3 + "#.######## " * 13)
    assert (game.board.height, game.danger) == (14, True) and "DANGER" not in news(game)
    assert "DANGER" in news(do(game, "drop")) and not game.danger


def test_classic_has_events_too():
    game = Classic(pieces="T")
    game.take_events()
    game.tick(1 | 8)
    assert news(game) == {"MOVED", "TURNED"}
    while not game.pieces:
        game.tick(DOWN)
    assert news(game) == {"FELL", "LOCKED"}


@pytest.mark.parametrize(
    ("move", "words"),
    list(zip(range(7), "left right cw ccw down hold drop".split(), strict=True)),
)
def test_a_move_does_what_its_method_does(move, words):
    game = play("JL")
    assert game.play(move) and state(game) == state(play("JL", words))


def test_the_listener_hears_the_moves_that_did_something():
    game, heard = play("O"), []
    game.listener = lambda *call: heard.append(call)
    for move in moves.HOLD, moves.HOLD, moves.UNDO, moves.HELD, moves.RECEIVE:
        game.play(move)
    game.tick()
    for move in moves.HELD + 20, moves.RECEIVE + 3, moves.DROP, moves.LEFT:
        game.play(move)
    assert heard == [(0, 5), (1, 84), (1, 19), (1, 6)]


def test_no_move_does_anything_after_the_end():
    game = play("", "drop next " * 20)
    assert game.over and not any(game.play(move) for move in range(moves.HELD + 21))


@pytest.mark.parametrize("make", [lambda: Game(3), lambda: new_game("zen", 3)])
def test_a_copy_and_its_game_do_not_touch_each_other(make):
    game, heard = do(make(), "drop next hold"), []
    game.listener = lambda *call: heard.append(call)
    before, other = state(game), game.copy()
    assert state(other) == before
    other.receive(3)
    do(other, "drop next " * 8).play(moves.UNDO)
    assert state(game) == before and not heard
    game.receive(3)
    do(game, "drop next " * 8).play(moves.UNDO)
    assert state(game) == state(other)


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("x", lambda game: game.board.fill(10, 0)),
        ("x", lambda game: game.board.fill(1.0, 0)),
        ("y", lambda game: game.board.fill(0, -1)),
        ("kind", lambda game: game.board.fill(0, 0, 0)),
        ("kind", lambda game: game.board.fill(0, 0, 99)),
        ("x", lambda game: game.board.kind_at(-1, 0)),
        ("y", lambda game: game.board.kind_at(0, 40)),
        ("direction", lambda game: game.shift(1.0)),
        ("direction", lambda game: game.rotate(1.0)),
        ("direction", lambda game: game.rotate(2)),
        ("direction", lambda game: Handling(game, 0).turn(-1.0)),
        ("direction", lambda game: Handling(game, 0).shift("left")),
        ("columns", lambda game: Handling(game, 0).slide(1.5)),
        ("factor", lambda game: game.soft_drop(2.0)),
        ("factor", lambda game: game.soft_drop(-1)),
        ("index", lambda game: game.preview(1.0)),
        ("index", lambda game: game.preview(5)),
        ("rows", lambda game: game.receive(-1)),
        ("rows", lambda game: game.receive(1.0)),
        ("rows", lambda game: game.rise(0)),
        ("kind", lambda game: game.spawn(8)),
        ("move", lambda game: game.play(1.0)),
        ("move", lambda game: game.play("left")),
        ("move", lambda game: game.play(-1)),
        ("move", lambda game: game.play(moves.HELD + 2401)),
        ("move", lambda game: Classic().play(moves.DROP)),
        ("buttons", lambda game: Classic().tick(1.0)),
        ("level", lambda game: Game(level=2.0)),
        ("seed", lambda game: Game(1.0)),
        ("board", lambda game: Game(board=["##########"])),
        ("rows", lambda game: Board.from_rows("##########")),
        ("mode", lambda game: new_game("tetris", 1)),
        ("length", lambda game: new_game("sprint", 1, length=40.0)),
        ("number", lambda game: new_game("puzzle", 1, number=41)),
        ("colour", lambda game: new_game("zen", 1, colour=1)),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(name, call):
    game = Game()
    with pytest.raises(ValueError, match=name):
        call(game)
    assert state(game) == state(Game())
