"""Sprint: clear a number of lines as fast as you can."""

from tetris_core.figures import LEFT, PACE, PIECES, SPEED, TIME
from tetris_core.game import Game
from tetris_core.mode import DRIVING, LOWEST_TIME, Mode, Option


class Sprint(Mode):
    about = "Clear the lines as fast as you can."
    options = (
        Option("length", "LINES", "How many to clear", (40, 20, 100)),
        Option("delays", "DELAYS", "Wait between pieces", (1, 0), {1: "ON", 0: "OFF"}),
    )
    counters = (TIME, LEFT, PACE)
    ranked_by = LOWEST_TIME
    beside = (SPEED, PIECES)
    tabled_by = ("length", "delays")
    tables = {(40, 1): 1, (20, 1): 7, (100, 1): 8, (40, 0): 9, (20, 0): 10, (100, 0): 11}
    mood = DRIVING

    def set_up(self, game: Game, lines: int, delays: int) -> None:
        game.line_goal = lines
        game.top_level = game.level
        if not delays:
            game.entry_ticks = game.clear_ticks = 1


MODE = Sprint
