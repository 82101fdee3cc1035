"""Blitz: score in two minutes, at a speed that rises with every few lines."""

from tetris_core.figures import LEVEL, SCORE, TIME_LEFT
from tetris_core.game import Game
from tetris_core.mode import DRIVING, Mode

_TICKS = 2 * 60 * 60
_LINES = (3, 8, 15, 24, 35, 48, 63, 80, 99, 120, 144, 170, 198, 228)  # that start levels 2 to 15
# 1/65536 rows a frame, for levels 1 to 15.
# fmt: off
_GRAVITY = (
    1094, 1697, 2700, 4391, 7274, 12386, 21627, 38535,
    70779, 131727, 253624, 499384, 1009254, 1310720, 1310720,
)
# fmt: on


class Blitz(Mode):
    about = "Score in 2 minutes as the speed soars."
    counters = (SCORE, TIME_LEFT, LEVEL)
    tables = {(): 13}
    endings = ("GAME OVER", "TIME UP")
    mood = DRIVING

    def set_up(self, game: Game) -> None:
        game.tick_limit = _TICKS
        game.top_level = game.level
        game.gravity = _GRAVITY[0]

    def on_lock(self, game: Game) -> None:
        if game.level <= len(_LINES) and game.lines >= _LINES[game.level - 1]:
            game.set_level(game.level + 1)
            game.gravity = _GRAVITY[game.level - 1]


MODE = Blitz
