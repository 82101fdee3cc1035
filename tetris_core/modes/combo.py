"""Combo: in a well four columns wide, clear a row with every piece for as long as you can."""

from tetris_core.board import VISIBLE_ROWS, WIDTH
from tetris_core.figures import LINES, PIECES, SCORE, SPEED, TIME, Figure
from tetris_core.game import Game
from tetris_core.mode import DRIVING, HIGHEST, Mode
from tetris_core.pieces import GARBAGE

_WALLS = bytearray([0 if 3 <= x <= 6 else GARBAGE for x in range(WIDTH)])
_WALL_ROWS = VISIBLE_ROWS + 4  # so that no clear brings their top into view
_COMBO = Figure("COMBO", lambda game: game.rules.longest)


class _WalledGame(Game):
    def judge_danger(self) -> None:
        """The walls are always tall, and no danger."""


class Combo(Mode):
    about = "Clear a line with every piece."
    counters = (_COMBO, SCORE, TIME)
    results = (SCORE, LINES, PIECES, SPEED)
    ranked_by = ((_COMBO, HIGHEST),)
    beside = (LINES, TIME)
    tables = {(): 19}
    endings = ("COMBO OVER", "COMPLETE")
    mood = DRIVING
    kept = (("longest", 0, 999_999),)

    def start(self, seed: int) -> Game:
        return _WalledGame(seed)

    def set_up(self, game: Game) -> None:
        self.longest = 0  # `game.last_combo` forgets it as the combo breaks
        game.top_level = game.level
        self._build_walls(game)
        for x, y in (3, 0), (3, 1), (4, 1):
            game.board.fill(x, y)
        game.well_changed()

    def on_lock(self, game: Game) -> None:
        if game.last_lines:
            self.longest = game.last_combo
            self._build_walls(game)
        elif game.lines:
            game.end(False)

    def _build_walls(self, game: Game) -> None:
        for y in range(game.board.height, _WALL_ROWS):
            game.board.write_row(y, _WALLS, 0)


MODE = Combo
