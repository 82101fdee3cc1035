import pytest

from tests.core.helpers import draw, picture, play
from tetris_core import Board, Game
from tetris_core.classic import Classic
from tetris_core.handling import Handling
from tetris_core.modes import new_game
from tetris_core.pieces import spawn_shape
from tetris_core.player import Player


def test_a_row_is_ten_bits_with_column_0_lowest():
    board = Board.from_rows(["....#.....", "####.#####"])
    assert list(board.rows[:3]) == [0b1111101111, 0b0000010000, 0]
    assert board.height == 2


def test_clearing_two_separated_rows_drops_the_rest():
    game = play("I", "ccw left*4 drop", ".######### .####.#### .#########")
    assert picture(game.board) == ["#.........", "#####.####"]
    assert game.last_rows == 0b101


def test_height_skips_empty_rows_left_by_a_clear():
    board = draw("########## .......... #.........")
    assert board.clear(2, 3) == 0b100 and board.height == 1


def test_colours_fall_with_their_rows():
    game = play("I", "ccw left*4 drop", ".JLOSTZ#.. .#########")
    out = bytearray(b"x" * 12)
    game.board.read_row(0, out, 1)
    assert out == b"x\1\2\3\4\5\6\7\10\0\0x"


def test_the_ceiling_is_above_row_39():
    flat, upright = spawn_shape(1), spawn_shape(1) + 1
    board = draw("##########")
    assert board.fits(flat, 0, 39) and not board.fits(flat, 0, 40)
    assert board.fits(upright, 0, 36) and not board.fits(upright, 0, 37)


def test_a_piece_lands_in_a_full_height_well():
    board = draw("#########. " + "........#. " * 38 + "##########")
    assert board.landing(spawn_shape(1) + 1, 9, 36) == 1
    assert draw("....#..... " * 39 + "##########").landing(spawn_shape(1), 0, 39) == 1


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: Board.from_rows(["#####"]), "'#####'.*width 10"),
        (lambda: Board.from_rows(["####?#####"]), r"'\?'"),
        (lambda: Board.from_rows("####.#####"), "rows"),
        (lambda: Board.from_rows([1023]), "row 1023"),
        (lambda: Board.from_rows(["#........."] * 41), "at most 40"),
        (lambda: Game(pieces="TX"), "piece 'X'"),
        (lambda: Game(pieces="T I"), "piece ' '"),
        (lambda: Game(pieces=7), "pieces"),
        (lambda: Game(level=0), "level.*not 0"),
        (lambda: Game(level=21), "level.*not 21"),
        (lambda: Game(level=1.5), "level"),
        (lambda: Game(seed="abc"), "seed"),
        (lambda: Game(board=["####.#####"]), "board"),
        (lambda: Game().shift(2), "direction"),
        (lambda: Game().rotate(0), "direction"),
        (lambda: Game().soft_drop(-1), "factor"),
        (lambda: Game().preview(5), "index"),
        (lambda: Classic(level=20), "level"),
        (lambda: Classic().tick(32), "buttons"),
        (lambda: Handling(Game(), -1), "guard_ticks"),
        (lambda: Player(Classic()), "game"),
        (lambda: new_game("pong", 1), "mode.*'pong'"),
        (lambda: new_game("sprint", 1, level=5), "level"),
        (lambda: new_game("dig", 1, length=11), "length.*11"),
    ],
)
def test_a_bad_argument_is_named(call, named):
    with pytest.raises(ValueError, match=named):
        call()
