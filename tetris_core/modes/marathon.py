"""Marathon: score, as the speed rises every ten lines."""

from tetris_core.game import MAX_LEVEL, Game
from tetris_core.mode import Mode, Option


class Marathon(Mode):
    about = "Score as it speeds up every ten lines."
    options = (
        Option("level", "LEVEL", "Speed to start at", range(1, MAX_LEVEL + 1)),
        Option("length", "LINES", "Where the game ends", (150, 0), {0: "ENDLESS"}),
    )
    tabled_by = ("length",)
    tables = {(150,): 0, (0,): 5}

    def set_up(self, game: Game, level: int, lines: int) -> None:
        game.line_goal = lines


MODE = Marathon
