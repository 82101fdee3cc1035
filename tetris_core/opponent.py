"""The computer opponent: its five levels, its pace, and how it steers a piece to its place."""

from tetris_core import moves
from tetris_core.game import Game
from tetris_core.planner import Planner

SLICES = 6  # of thinking, in each tick

# By level: the ticks from a lock to the next piece's first move, the ticks between moves, how
# far it misjudges a place, whether it holds, and whether it builds for attack.
LEVELS = (
    (60, 12, 750, False, False),
    (46, 8, 280, False, False),
    (36, 6, 150, True, False),
    (28, 3, 70, True, True),
    (16, 2, 0, True, True),
)


class Opponent:
    """Plays one game at one of the LEVELS. `luck`, below 65536, seeds its misjudgements."""

    def __init__(self, game: Game, level: int, luck: int) -> None:
        self.game = game
        self._pause, self._move_ticks, error, holds, attacks = LEVELS[level - 1]
        self._planner = Planner(game, error, holds, attacks)
        self._luck = luck
        self._slices = 0  # those left of the coming tick's
        self.waited = self.threat = 0  # ticks since the last lock, and the rows waiting then
        self.shape = self.x = self.spin = 0  # the place that it steers for; no shape until chosen
        self.begin()

    def begin(self) -> None:
        """Start on the next piece."""
        self.waited = self.shape = 0
        self.threat = self.game.incoming
        self.recall()

    def recall(self) -> None:
        """Think again all that had been thought about this piece."""
        planner = self._planner
        planner.begin(self.threat, self._luck + (self.game.pieces & 0xFFFF) * 7919)
        for _ in range(0 if self.shape else self.waited * SLICES):
            planner.think()
        self._slices = 0 if self.shape else SLICES

    def work(self) -> bool:
        """Do one of the coming tick's slices. False if none was left."""
        if not (self._slices and self._planner.busy):
            return False
        self._slices -= 1
        self._planner.think()
        return True

    def tick(self) -> None:
        """Run one frame of the game, and make a move if one is due."""
        game = self.game
        pieces = game.pieces
        self.waited += 1
        if not self.shape:
            while self.work():
                pass
            planner = self._planner
            if planner.busy:
                self._slices = SLICES
            else:
                self.shape = planner.best_shape
                self.x = planner.best_x
                self.spin = planner.best_spin
        game.tick()
        if self.shape and game.falling and self.waited >= self._pause:
            self._steer(not (self.waited - self._pause) % self._move_ticks)
        if game.pieces != pieces:
            self.begin()

    def _steer(self, due: bool) -> None:
        game = self.game
        shape = self.shape
        x = self.x
        if self.spin:  # the T goes down upright, with its point away from the roof
            shape -= self.spin
            x += self.spin > 0
        if game.shape == shape and game.x == x and self.spin and game.play(moves.STEP):
            return
        if not due:
            return
        turns = shape - game.shape & 3
        if game.kind != shape >> 2:
            move = moves.HOLD
        elif turns:
            move = moves.CCW if turns == 3 else moves.CW
        elif game.x != x:
            move = moves.RIGHT if game.x < x else moves.LEFT
        elif self.spin:
            move = moves.CW if self.spin > 0 else moves.CCW
            self.spin = 0
        else:
            move = moves.DROP
        if not game.play(move):
            game.play(moves.DROP)
