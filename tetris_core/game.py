"""The modern game: SRS, hold, lock delay and guideline scoring."""

from tetris_core.base import BaseGame, check_range
from tetris_core.board import VISIBLE_ROWS, WIDTH, Board
from tetris_core.dealer import Dealer
from tetris_core.pieces import BOTTOMS, I_PIECE, KICKS, LEFTS, T_PIECE, WIDTHS
from tetris_core.scoring import clear_points, judge_spin

MAX_LEVEL = 20
SOFT_DROP = 20  # the usual factor for `soft_drop`
SONIC = 2400  # a factor that reaches the floor in one frame at any level
LOCK_TICKS = 30
MAX_RESETS = 15
ENTRY_TICKS = 6
CLEAR_TICKS = 24

# 1/65536 rows a frame, for levels 1 to 20.
# fmt: off
_GRAVITY = (
    1093, 1378, 1769, 2311, 3076, 4169, 5759, 8107, 11635, 17027,
    25416, 38709, 60169, 95484, 154743, 256187, 433425, 749597, 1325717, 2398490,
)
# fmt: on


class Game(BaseGame):
    """One game. The same seed, moves and ticks give the same game on every interpreter.

    Each move returns whether it did anything; none does between pieces or after the end.
    """

    def __init__(
        self, seed: int = 0, level: int = 1, board: "Board | None" = None, pieces: str = ""
    ) -> None:
        check_range("level", level, 1, MAX_LEVEL)
        super().__init__(seed, level, board, Dealer(seed, pieces, 5), 5)
        self.top_level = MAX_LEVEL
        self._soft = 0
        self._streak = 0  # locks in a row that cleared rows
        self._difficult = False  # whether the last clear can start a back-to-back
        self.can_hold = True
        self._floor = self._lowest = self._fall = self._rested = self._resets = self._kick = 0
        self._spawn(self.dealer.deal())

    def ghost_y(self) -> int:
        """The y at which the piece would land."""
        return self._floor

    def shift(self, direction: int) -> bool:
        """Move one column: 1 is right, -1 is left."""
        if direction != 1 and direction != -1:
            raise ValueError(f"direction must be 1 or -1, not {direction!r}")
        if not (self.falling and self.board.fits(self.shape, self.x + direction, self.y)):
            return False
        self._move(self.shape, self.x + direction, self.y, 0)
        return True

    def rotate(self, direction: int) -> bool:
        """Turn, with wall kicks: 1 is clockwise, -1 is counter-clockwise."""
        if direction != 1 and direction != -1:
            raise ValueError(f"direction must be 1 or -1, not {direction!r}")
        if not self.falling:
            return False
        old = self.shape
        new = old & ~3 | old + direction & 3
        kicks = KICKS[((old if direction == 1 else new) & 3) + (4 if self.kind == I_PIECE else 0)]
        for test in range(5):
            x = self.x + LEFTS[new] - LEFTS[old] + kicks[2 * test] * direction
            y = self.y + BOTTOMS[new] - BOTTOMS[old] + kicks[2 * test + 1] * direction
            if self.board.fits(new, x, y):
                self._move(new, x, y, test + 1)
                return True
        return False

    def step_down(self) -> bool:
        """Move down one row, for one point."""
        if not self.falling or self.y == self._floor:
            return False
        self._descend(1, 1)
        return True

    def hard_drop(self) -> bool:
        """Fall all the way, for two points a row, and lock."""
        if not self.falling:
            return False
        if self.y != self._floor:
            self._descend(self.y - self._floor, 2)
        if self.falling:  # a piece with no resets left has locked on landing
            self._lock()
        return True

    def soft_drop(self, factor: int = SOFT_DROP) -> None:
        """Multiply gravity, for a point a row, until this is called with 0. Outlasts the piece."""
        if not isinstance(factor, int) or factor < 0:
            raise ValueError(f"factor must be an integer of 0 or more, not {factor!r}")
        self._soft = min(factor, SONIC)

    def hold(self) -> bool:
        """Swap the piece with the held one, or with the next. Allowed once until a piece locks."""
        if not (self.falling and self.can_hold):
            return False
        kind = self.held or self.dealer.deal()
        self.held = self.kind
        self.can_hold = False
        self._spawn(kind)
        return True

    def tick(self) -> bool:
        """Run one 60 Hz frame. Returns whether a piece fell, locked or came, or time ran out."""
        if self.over:
            return False
        self.ticks += 1
        if not self.falling:
            self._wait -= 1
            changed = not self._wait
            if changed:
                self._spawn(self.dealer.deal())
        elif self.y == self._floor:
            self._rested += 1
            changed = self._rested >= LOCK_TICKS
            if changed:
                self._lock()
        else:
            speed = _GRAVITY[self.level - 1]
            if self._soft:
                speed *= min(self._soft, (64 << 16) // speed)  # capped to stay a small int
            speed += self._fall
            self._fall = speed & 0xFFFF
            changed = speed > 0xFFFF
            if changed:
                self._descend(min(speed >> 16, self.y - self._floor), 1 if self._soft else 0)
        if self.ticks == self.tick_limit and not self.over:
            self.falling = False
            self.over = self.won = changed = True
        return changed

    def _spawn(self, kind: int) -> None:
        self.kind = kind
        shape = self.shape = kind * 4
        x = self.x = (WIDTH - WIDTHS[shape]) // 2
        y = self.y = self._floor = VISIBLE_ROWS
        self.falling = self.board.fits(shape, x, y)
        if not self.falling:
            self.over = True
            return
        self.spawns += 1
        self._floor = self.board.landing(shape, x, y)
        self.y = max(y - 1, self._floor)
        self._lowest = y + 1
        self._fall = self._kick = 0
        self._settle()

    def _move(self, shape: int, x: int, y: int, kick: int) -> None:
        self.shape = shape
        self.x = x
        self.y = y
        self._kick = kick  # the test that a turn used, from 1; 0 after any other movement
        self._floor = self.board.landing(shape, x, y)
        self._rested = 0
        if 0 <= self._resets < MAX_RESETS:
            self._resets += 1
        self._settle()

    def _descend(self, rows: int, points: int) -> None:
        self.y -= rows
        self._kick = 0
        if points:
            self._add_score(rows * points)
        self._settle()

    def _settle(self) -> None:
        """Apply the lock delay's rules to the piece's new position."""
        if self.y < self._lowest:
            self._lowest = self.y
            self._rested = 0
            self._resets = -1  # moves are free until the piece rests
        if self.y == self._floor:
            self._fall = 0
            if self._resets < 0:
                self._resets = 0
            elif self._resets >= MAX_RESETS:
                self._lock()

    def _lock(self) -> None:
        self.falling = False
        self.can_hold = True
        self.pieces += 1
        self.board.place(self.shape, self.x, self.y)
        self.last_spin = self.last_combo = 0
        self.last_b2b = False
        if self.y >= VISIBLE_ROWS:
            self.last_lines = self.last_rows = 0
            self.last_perfect = False
            self.over = True
            return
        spin = 0
        if self._kick and self.kind == T_PIECE:
            spin = self.last_spin = judge_spin(self.board, self.shape, self.x, self.y, self._kick)
            self.spins += 1 if spin else 0
        lines = self._clear_rows()
        if lines:
            difficult = lines == 4 or spin > 0
            self.last_b2b = difficult and self._difficult
            self._difficult = difficult
            self.last_combo = self._streak
        self._streak = self._streak + 1 if lines else 0
        self._wait = CLEAR_TICKS if lines else ENTRY_TICKS
        if lines or spin:
            points = clear_points(lines, spin, self.last_b2b, self.last_combo, self.last_perfect)
            self._add_score(points * self.level)
            if self.level < self.top_level and self.lines >= self.level * 10:
                self.level += 1
            self.over = self.won = not self.remaining()
