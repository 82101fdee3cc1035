"""Zen: no clock and no end. Topping out empties the well, and pieces can be taken back."""

from tetris_core import moves
from tetris_core.figures import LINES, PIECES, SCORE, Figure
from tetris_core.game import Game
from tetris_core.history import Checkpoint, start_over
from tetris_core.mode import CALM, Mode, Option

_UNDOS = 5


class Zen(Mode):
    about = "You cannot lose, and can undo 5 pieces."
    options = (Option("gravity", "GRAVITY", "Whether pieces fall", (0, 1), {0: "OFF", 1: "ON"}),)
    counters = (SCORE, LINES, Figure("USED", PIECES.read))
    mood = CALM
    can_undo = True
    kept_on_leaving = True

    def set_up(self, game: Game, gravity: int) -> None:
        # One for each piece that can be undone, and one for the piece in play.
        self._checkpoints = [Checkpoint() for _ in range(_UNDOS + 1)]
        game.top_level = game.level
        if not gravity:
            game.stop_gravity()
        self.on_spawn(game)

    def on_spawn(self, game: Game) -> None:
        checkpoint = self._checkpoint(game.pieces)
        if checkpoint.pieces != game.pieces:  # after a hold, undo goes back to before it
            checkpoint.take(game)

    def on_move(self, game: Game, move: int) -> bool:
        checkpoint = self._checkpoint(game.pieces - 1)
        if move != moves.UNDO or not 0 <= checkpoint.pieces == game.pieces - 1:
            return False
        self._checkpoint(game.pieces).forget()
        checkpoint.restore(game)
        return True

    def on_top_out(self, game: Game) -> bool:
        game.board.crop(0)
        start_over(game)
        return True

    def on_load(self, game: Game) -> None:
        self._checkpoints[0].forget()
        if game.falling:
            self.on_spawn(game)

    def _checkpoint(self, pieces: int) -> Checkpoint:
        return self._checkpoints[pieces % len(self._checkpoints)]


MODE = Zen
