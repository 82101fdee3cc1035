"""Ultra: score in two minutes."""

from tetris_core.figures import LINES, SCORE, SPEED, TIME_LEFT
from tetris_core.game import Game
from tetris_core.mode import DRIVING, Mode, Option


class Ultra(Mode):
    about = "Score all you can in two minutes."
    options = (Option("length", "SECONDS", "How long it lasts", (120,)),)
    counters = (SCORE, TIME_LEFT, LINES)
    beside = (LINES, SPEED)
    tables = {(): 2}
    endings = ("GAME OVER", "TIME UP")
    mood = DRIVING

    def set_up(self, game: Game, seconds: int) -> None:
        game.tick_limit = seconds * 60
        game.top_level = game.level


MODE = Ultra
