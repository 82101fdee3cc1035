"""Survival: last as long as you can while garbage rises on the clock."""

from tetris_core.figures import LINES, PIECES, SPEED, TIME, Figure
from tetris_core.game import Game
from tetris_core.mode import HIGHEST, TENSE, Mode, Option

_SECONDS = {180: "3 SEC", 120: "2 SEC", 60: "1 SEC"}


class Survival(Mode):
    about = "Grey rows rise. Last as long as you can."
    options = (Option("interval", "ROW EVERY", "How fast rows rise", (180, 120, 60), _SECONDS),)
    counters = (TIME, LINES, Figure("USED", PIECES.read))
    ranked_by = ((TIME, HIGHEST),)
    beside = (LINES, SPEED)
    tabled_by = ("interval",)
    tables = {(180,): 14, (120,): 15, (60,): 16}
    mood = TENSE

    def set_up(self, game: Game, interval: int) -> None:
        self._interval = interval
        game.top_level = game.level
        game.clear_ticks = game.entry_ticks

    def on_tick(self, game: Game) -> None:
        if not game.ticks % self._interval:
            game.rise(1)


MODE = Survival
