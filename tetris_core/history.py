"""Checkpoints of a modern game, for taking pieces back. Nothing allocates once they are made."""

from tetris_core import events
from tetris_core.board import VISIBLE_ROWS, WIDTH
from tetris_core.game import Game

_ROWS = VISIBLE_ROWS + 3  # the tallest stack that pieces alone can make
# What goes back. `ticks`, `spawns` and `faults` never do.
# fmt: off
_NAMES = (
    "pieces", "kind", "held", "can_hold", "score", "lines", "quads", "spins", "streak",
    "difficult", "attack", "sent",
)
# fmt: on
_OF_A_LOCK = events.DROPPED | events.LOCKED | events.CLEARED | events.SPIN | events.ATTACK


def _copy(source: "list[int] | bytearray", to: "list[int] | bytearray") -> None:
    for index in range(len(source)):
        to[index] = source[index]


def start_over(game: Game) -> None:
    """Bring `game.kind` in again, on a well that has changed, and drop the last lock's news."""
    game.last_lines = game.last_rows = game.last_spin = game.last_combo = game.last_attack = 0
    game.last_b2b = game.last_perfect = game.falling = False
    game.events &= ~_OF_A_LOCK
    game.well_changed()
    game.spawn(game.kind)


class Checkpoint:
    """A game as a piece appeared. `pieces` is how many had locked, or -1 while it holds none."""

    def __init__(self) -> None:
        self.pieces = -1
        self._values = [0] * len(_NAMES)
        self._words = [0] * 4
        self._bag = bytearray(7)
        self._cells = bytearray(_ROWS * WIDTH)
        self._in_bag = self._queue = self._named_dealt = self._height = 0

    def forget(self) -> None:
        self.pieces = -1

    def take(self, game: Game) -> None:
        dealer, board = game.dealer, game.board
        if board.height > _ROWS:
            self.forget()
            return
        self.pieces = game.pieces
        for index in range(len(_NAMES)):
            self._values[index] = getattr(game, _NAMES[index])
        _copy(dealer.random.words, self._words)
        _copy(dealer.bag, self._bag)
        self._in_bag = dealer.in_bag
        self._queue = dealer.queue
        self._named_dealt = dealer.named_dealt
        self._height = board.height
        for y in range(board.height):
            board.read_row(y, self._cells, y * WIDTH)

    def restore(self, game: Game, lowest: int = 0) -> None:
        """Rows below `lowest` are known not to have changed."""
        dealer, board = game.dealer, game.board
        for index in range(len(_NAMES)):
            setattr(game, _NAMES[index], self._values[index])
        _copy(self._words, dealer.random.words)
        _copy(self._bag, dealer.bag)
        dealer.in_bag = self._in_bag
        dealer.queue = self._queue
        dealer.named_dealt = self._named_dealt
        board.crop(lowest)
        for y in range(lowest, self._height):
            board.write_row(y, self._cells, y * WIDTH)
        start_over(game)
