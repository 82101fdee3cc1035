"""The classic game: the 1989 console rules, frame by frame."""

from tetris_core import events, moves
from tetris_core.base import BaseGame
from tetris_core.board import VISIBLE_ROWS, Board, check_range
from tetris_core.dealer import Dealer
from tetris_core.pieces import BOTTOMS, I_PIECE, LEFTS

LEFT = 1
RIGHT = 2
DOWN = 4
CW = 8
CCW = 16

_FRAMES_A_ROW = (48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3)
_POINTS = (0, 40, 100, 300, 1200)
_ROLLED_KINDS = (6, 2, 7, 4, 5, 3, 1, 0)  # T J Z O S L I, and a roll that must be made again
_IDS = (0, 18, 7, 14, 10, 11, 2, 8)  # the console's number for each kind
# The shapes are the modern ones, entering upside down. I, S and Z use only two; O uses one.
_STATES = (0, 2, 4, 4, 1, 2, 4, 2)


class _ClassicDealer(Dealer):
    def _draw(self) -> int:
        last = self.queue
        kind = _ROLLED_KINDS[self.random.below(8)]
        if not kind or kind == last:
            kind = _ROLLED_KINDS[(self.random.below(8) + _IDS[last]) % 7]
        return kind


class Classic(BaseGame):
    """One classic game. It changes only through `tick`."""

    def __init__(
        self, seed: int = 0, level: int = 0, board: "Board | None" = None, pieces: str = ""
    ) -> None:
        check_range("level", level, 0, 19)
        super().__init__(seed, level, board, _ClassicDealer(seed, pieces, 1), 1)
        self.board.crop(VISIBLE_ROWS)
        self.mode = "classic"
        self.level_rises = True
        self._down = 0  # the buttons that `play` was last given
        self._buttons = self._das = self._fall = 0
        self._hang = 96  # frames for which the first piece waits
        self._soft = 0  # frames until the next soft-drop step; 0 when not soft-dropping
        self._spawn()

    def ghost_y(self) -> int:
        """The piece's own y, since there is no ghost."""
        return self.y

    def tick(self, buttons: "int | None" = None) -> bool:
        """Run one frame with these buttons held, or with those that `play` was last given.

        Returns whether a piece moved, locked or came.
        """
        if buttons is None:
            buttons = self._down
        if not isinstance(buttons, int) or not 0 <= buttons <= 31:
            check_range("buttons", buttons, 0, 31)
        if self.over:
            return False
        self.ticks += 1
        pressed = buttons & ~self._buttons
        self._buttons = buttons
        if not self.falling:
            self.wait -= 1
            if not self.wait:
                self._spawn()
            return self.falling
        changed = False
        if buttons & (LEFT | RIGHT) and not buttons & DOWN:
            changed = self._shift(1 if buttons & RIGHT else -1, pressed)
        if pressed & (CW | CCW):
            changed = self._turn(1 if pressed & CW else -1) or changed
        return self._drop(buttons, pressed) or changed

    def _make(self, move: int) -> bool:
        check_range("move", move, moves.HELD, moves.HELD + 31)
        before = self._down
        self._down = move - moves.HELD
        return self._down != before

    def _spawn(self) -> None:
        kind = self.kind = self.dealer.deal()
        shape = self.shape = kind * 4 + 2
        self.x = 3 if kind == I_PIECE else 4
        self.y = 18 + BOTTOMS[shape]
        self._fall = self._soft = self.soft_rows = 0
        self.spawns += 1
        self.events |= events.SPAWNED
        self.falling = True

    def _shift(self, direction: int, pressed: int) -> bool:
        if pressed & (LEFT | RIGHT):
            self._das = 0
        else:
            self._das += 1
            if self._das < 16:
                return False
            self._das = 10
        if not self.board.fits(self.shape, self.x + direction, self.y):
            self._das = 16
            return False
        self.x += direction
        self.events |= events.MOVED
        return True

    def _turn(self, direction: int) -> bool:
        old = self.shape
        states = _STATES[self.kind]
        new = old ^ 3 if states == 2 else old & ~3 | old + direction & 3
        x = self.x + LEFTS[new] - LEFTS[old]
        y = self.y + BOTTOMS[new] - BOTTOMS[old]
        if states == 1 or not self.board.fits(new, x, y):
            return False
        self.shape = new
        self.x = x
        self.y = y
        self.events |= events.TURNED
        return True

    def _drop(self, buttons: int, pressed: int) -> bool:
        self._fall += 1
        if self._hang and not pressed & DOWN:
            self._hang -= 1
            return False
        self._hang = 0
        level = self.level
        due = self._fall >= (_FRAMES_A_ROW[level] if level < 19 else 2 if level < 29 else 1)
        if buttons & (LEFT | RIGHT | DOWN) != DOWN:
            self._soft = self.soft_rows = 0
        elif self._soft == 2:
            self._soft = 1
        elif self._soft or pressed & DOWN:
            due = due or self._soft == 1
            self._soft = 2
        if due:
            self._fall = 0
            if self.board.fits(self.shape, self.x, self.y - 1):
                self.y -= 1
                self.events |= events.FELL
                self.soft_rows += 1 if self._soft else 0
            else:
                self._lock()
        return due

    def _lock(self) -> None:
        self.falling = False
        if not self.board.fits(self.shape, self.x, self.y):
            self.end(False)
            return
        self.pieces += 1
        self.events |= events.LOCKED
        self.board.place(self.shape, self.x, self.y)
        self.board.crop(VISIBLE_ROWS)
        lines = self._clear_rows()
        start = self.start_level
        first_level_up = min(10 * start + 10, max(100, 10 * start - 50))
        if self.level_rises:
            self.set_level(start + max(0, (self.lines - first_level_up) // 10 + 1))
        self.add_score(_POINTS[lines] * (self.level + 1) + self.soft_rows)
        pivot_y = self.y - BOTTOMS[self.shape] + 1
        self.wait = 10 + 2 * min(4, (pivot_y + 2) // 4)
        if lines:
            self.wait += 20 - self.ticks % 4  # five steps, each on a frame that divides by 4
        self.judge_danger()
        if self.rules:
            self.rules.on_lock(self)
