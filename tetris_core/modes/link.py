"""Link: a match against another handheld. A `link.session.Session` brings in what it does."""

from tetris_core import moves
from tetris_core.figures import TIME
from tetris_core.game import Game
from tetris_core.rounds import ATTACK, FIRST_TO, ROUNDS, Match


class Link(Match):
    about = "Bury a friend, over a cable of 3 wires."
    options = (FIRST_TO,)
    counters = (ROUNDS, ATTACK, TIME)
    needs_cable = True

    def on_move(self, game: Game, move: int) -> bool:
        """WIN_ROUND says that the other side is out, which is a draw if this side is too."""
        if self.rest or not (move == moves.WIN_ROUND or move == moves.LOSE_ROUND):
            return False
        self.end_round(game, move == moves.WIN_ROUND)
        return True


MODE = Link
