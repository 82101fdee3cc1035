"""Dig: clear all the garbage as fast as you can."""

from tetris_core.board import WIDTH
from tetris_core.figures import LEFT, PIECES, SPEED, TIME, Figure
from tetris_core.game import Game
from tetris_core.mode import DRIVING, LOWEST_TIME, Mode, Option


class Dig(Mode):
    about = "Clear every grey row as fast as you can."
    options = (Option("length", "ROWS", "Garbage to dig out", (10, 18)),)
    counters = (TIME, LEFT, Figure("USED", PIECES.read))
    ranked_by = LOWEST_TIME
    beside = (SPEED, PIECES)
    tabled_by = ("length",)
    tables = {(10,): 3, (18,): 6}
    mood = DRIVING

    def set_up(self, game: Game, rows: int) -> None:
        hole = game.holes.below(WIDTH)
        for y in range(rows):
            hole = (hole + 1 + game.holes.below(WIDTH - 1)) % WIDTH  # never above the last
            for x in range(WIDTH):
                if x != hole:
                    game.board.fill(x, y)
        game.well_changed()
        game.top_level = game.level
        game.garbage = rows


MODE = Dig
