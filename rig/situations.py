"""Games made on the desktop, which reach the board as the suspended game in its nvm."""

import random

from rig import boards
from tetris_app.save import Save
from tetris_core import Board, Game, snapshot

# Each level's stack. Level 20's is one row short of the danger warning.
STACK_ROWS = {1: 8, 20: 15}


def stacked_game(seed: int, level: int, pieces: str = "") -> Game:
    """A game whose stack has a flat top, an open last column, and eight rows ready to clear."""
    rng = random.Random(seed)
    board = Board()
    for y in range(STACK_ROWS[level]):
        hole = rng.randrange(9) if 8 <= y < STACK_ROWS[level] - 1 else None
        for x in range(9):
            if x != hole:
                board.fill(x, y, rng.randint(1, 7))
    return Game(seed, level, board, pieces)


def suspended(game: Game, board: str = "pico") -> bytes:
    """The nvm of a board on which `game` has been suspended."""
    nvm = bytearray(b"\xff" * boards.named(board).nvm_bytes)
    save = Save(nvm, board == "pico")
    save.suspended = snapshot.dump(game)
    save.write()
    return bytes(nvm)
