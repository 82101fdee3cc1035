"""Runs on the emulated board, in place of the game. Prints microseconds a call."""

import gc
import time

from tetris_core import Board

_UPRIGHT_I = 5  # the shape: four for each kind, and I is the first


def _stack(rows: int) -> Board:
    return Board.from_rows(["JJJ.LLLOO."] * (rows - 4) + ["JJJSLLLOO."] * 4)


def _collision() -> float:
    # The dearest test: all four rows are looked at, and none collides.
    board, shape = _stack(15), _UPRIGHT_I
    assert board.fits(shape, 9, 0) and not board.fits(shape, 8, 0)
    start = time.monotonic_ns()
    for _ in range(1000):
        board.fits(shape, 9, 0)
    middle = time.monotonic_ns()
    for _ in range(1000):
        pass
    return (2 * middle - start - time.monotonic_ns()) / 1_000_000


def _place_and_clear(rows: int) -> float:
    boards = [_stack(rows) for _ in range(20)]
    gc.collect()
    start = time.monotonic_ns()
    for board in boards:
        board.place(_UPRIGHT_I, 9, 0)
        board.clear(0, 4)
    spent = time.monotonic_ns() - start
    assert all(board.height == rows - 4 for board in boards)
    return spent / len(boards) / 1000


print(_collision(), _place_and_clear(4), _place_and_clear(15))
raise SystemExit
