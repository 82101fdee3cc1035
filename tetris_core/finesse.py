"""Counts the presses beyond the fewest that each placement needed."""

from tetris_core import moves
from tetris_core.pieces import O_PIECE

if False:
    from tetris_core.classic import Classic
    from tetris_core.game import Game

# The fewest presses to each column, in groups: I flat and upright; O; S or Z flat and upright;
# J, L or T in each state. One row for each set of controls: taps and clockwise turns alone;
# with counter-clockwise turns; with auto-repeat; with both.
_FEWEST = (
    b"3210123 6543212345 432101234 32101234 543212345 32101234 543212345 54323456 654345678",
    b"3210123 5432112345 432101234 32101234 432112345 32101234 543212345 54323456 432123456",
    b"1210121 2323212322 122101221 12101221 223212332 12101221 223212332 34323443 454345544",
    b"1210121 2222112222 122101221 12101221 222112322 12101221 223212332 34323443 232123322",
)
_GROUP_STARTS = (0, 8, 19, 29, 38, 48, 57, 67, 76)
_GROUPS = (0, 0, 5, 5, 2, 3, 5, 3)  # each kind's first group


class Finesse:
    """Adds to `game.faults` at each lock. A classic game never has any.

    Only a piece steered wholly in open air is judged. One that was moved after a soft drop,
    while resting or below the top of the stack may have needed its presses.
    """

    def __init__(self, game: "Game | Classic", ccw: bool = True, repeat: bool = True) -> None:
        """`ccw` and `repeat` say whether the controls have that turn, and auto-repeat."""
        self.game = game
        self.controls = (1 if ccw else 0) + (2 if repeat else 0)
        self._fewest = _FEWEST[self.controls]
        self._pieces = game.pieces
        self._spawns = game.spawns
        self._place = game.shape * 16 + game.x
        self._presses = 0
        self._excused = False

    def fewest(self, shape: int, x: int) -> int:
        """The fewest presses that bring a new piece to these columns, in a shape like this one."""
        kind = shape >> 2
        group = _GROUPS[kind]
        if kind != O_PIECE:
            group += shape & (1 if group < 5 else 3)
        return self._fewest[_GROUP_STARTS[group] + x] - 48

    def press(self) -> None:
        """Count one press of left, right or a turn. Between pieces it counts for the next."""
        self.tick()
        self._presses += 1
        if self.game.falling:
            self._excuse_if_hindered()

    def tick(self) -> None:
        """Look at the game. Call this after every frame and every move."""
        game = self.game
        place = game.shape * 16 + game.x
        if game.spawns != self._spawns:
            if game.held and not game.can_hold:  # it came by a hold
                self._presses = 0
            self._spawns = game.spawns
            self._excused = False
        elif place != self._place:
            self._excuse_if_hindered()
        self._place = place
        if game.pieces != self._pieces:
            # An undo lowers the count of pieces. Classic alone cannot hold after a lock.
            if game.pieces > self._pieces and game.can_hold and not self._excused:
                extra = self._presses - self.fewest(game.shape, game.x)
                if extra > 0:
                    game.faults += extra
                    game.play(moves.FAULT + self.controls)
            self._pieces = game.pieces
            self._presses = 0

    def _excuse_if_hindered(self) -> None:
        game = self.game
        if game.soft_rows or game.y < game.board.height or game.y == game.ghost_y():
            self._excused = True
