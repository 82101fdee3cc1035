"""The rules of the game: integers only, with no clock, no I/O and no allocation in play."""

from tetris_core.board import Board
from tetris_core.game import Game

__all__ = ("Board", "Game")
