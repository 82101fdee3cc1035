"""The modern game: SRS, hold, lock delay, guideline scoring, attack and garbage."""

from tetris_core import events, moves
from tetris_core.base import BaseGame
from tetris_core.board import HEIGHT, VISIBLE_ROWS, WIDTH, Board, check_direction, check_range
from tetris_core.dealer import Dealer
from tetris_core.pieces import BOTTOMS, I_PIECE, KICKS, LEFTS, T_PIECE, WIDTHS
from tetris_core.scoring import judge_spin, reward

MAX_LEVEL = 20
SOFT_DROP = 20  # the usual factor for `soft_drop`
SONIC = 2400  # a factor that reaches the floor in one frame at any level
MAX_RESETS = 15
MAX_RISE = 10  # rows of garbage after one lock
MAX_INCOMING = 0xFFFF
BY_LEVEL = -1  # as a `gravity`
MAX_GRAVITY = 64 << 16
NEVER = 0  # as `lock_ticks`: only a hard drop locks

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
        # What a mode may change.
        self.top_level = MAX_LEVEL
        self.gravity = BY_LEVEL  # or 1/65536 rows a frame
        self.lock_ticks = 30
        self.entry_ticks = 6
        self.clear_ticks = 24
        self.can_hold = True
        self.last_drop = self.last_attack = 0
        self.attack = self.sent = 0  # rows earned in all, and those left after cancelling
        self.streak = 0  # locks in a row that cleared rows
        self.difficult = False  # whether the last clear can start a back-to-back
        self._soft = self._floor = self._lowest = self._fall = 0
        self._rested = self._resets = self._kick = 0
        self.spawn(self.dealer.deal())

    def ghost_y(self) -> int:
        """The y at which the piece would land."""
        return self._floor

    def shift(self, direction: int) -> bool:
        """Move one column: 1 is right, -1 is left."""
        check_direction(direction)
        if not (self.falling and self.board.fits(self.shape, self.x + direction, self.y)):
            return False
        self.events |= events.MOVED
        self._move(self.shape, self.x + direction, self.y, 0)
        return True

    def rotate(self, direction: int) -> bool:
        """Turn, with wall kicks: 1 is clockwise, -1 is counter-clockwise."""
        check_direction(direction)
        if not self.falling:
            return False
        old = self.shape
        new = old & ~3 | old + direction & 3
        kicks = KICKS[((old if direction == 1 else new) & 3) + (4 if self.kind == I_PIECE else 0)]
        for test in range(5):
            x = self.x + LEFTS[new] - LEFTS[old] + kicks[2 * test] * direction
            y = self.y + BOTTOMS[new] - BOTTOMS[old] + kicks[2 * test + 1] * direction
            if self.board.fits(new, x, y):
                self.events |= events.TURNED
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
        self.events |= events.DROPPED
        self.last_drop = self.y - self._floor
        pieces = self.pieces
        if self.last_drop:
            self._descend(self.last_drop, 2)
        if self.pieces == pieces:  # a piece with no resets left has locked on landing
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
        self.events |= events.SWAPPED
        self.spawn(kind)
        return True

    def receive(self, rows: int) -> None:
        """Garbage is on its way. It rises after the next lock that clears nothing."""
        check_range("rows", rows, 0, MAX_INCOMING)
        if rows and not self.over:
            self.incoming = min(self.incoming + rows, MAX_INCOMING)
            self.events |= events.INCOMING

    def tick(self) -> bool:
        """Run one 60 Hz frame. Returns whether a piece fell, locked or came, or time ran out."""
        if self.over:
            return False
        self.ticks += 1
        if not self.falling:
            self.wait -= 1
            changed = not self.wait
            if changed:
                self.spawn(self.dealer.deal())
        elif self.y == self._floor:
            self._rested += self.lock_ticks != NEVER
            changed = self._rested >= self.lock_ticks > NEVER
            if changed:
                self._lock()
        else:
            speed = _GRAVITY[self.level - 1] if self.gravity == BY_LEVEL else self.gravity
            if self._soft:
                speed = max(speed, _GRAVITY[0])  # it works with no gravity too
                speed *= min(self._soft, MAX_GRAVITY // speed)  # capped to stay a small int
            speed += self._fall
            self._fall = speed & 0xFFFF
            changed = speed > 0xFFFF
            if changed:
                self._descend(min(speed >> 16, self.y - self._floor), 1 if self._soft else 0)
        if self.rules and not self.over:
            self.rules.on_tick(self)
        if self.ticks == self.tick_limit and not self.over:
            self.end(True)
        return changed or self.over

    def spawn(self, kind: int) -> None:
        """Bring in a piece of this kind, in place of any that is falling."""
        check_range("kind", kind, 1, 7)
        self.kind = kind
        shape = self.shape = kind * 4
        x = self.x = (WIDTH - WIDTHS[shape]) // 2
        y = self.y = self._floor = VISIBLE_ROWS
        self.falling = self.board.fits(shape, x, y)
        if not self.falling:
            self._top_out()
            return
        self.spawns += 1
        self.events |= events.SPAWNED
        self._floor = self.board.landing(shape, x, y)
        # With no gravity it comes down far enough to be seen whole.
        self.y = max(y - (1 if self.gravity else 2), self._floor)
        self._lowest = y + 1
        self._fall = self._kick = self.soft_rows = 0
        self._settle()
        if self.rules:
            self.rules.on_spawn(self)

    def rise(self, rows: int) -> None:
        """Push garbage in from below, now. It lifts the piece if it hits it."""
        check_range("rows", rows, 1, HEIGHT)
        board, holes = self.board, self.holes
        self.events |= events.GARBAGE
        hole = holes.below(WIDTH)
        for row in range(rows):
            if row and not holes.below(3):
                hole = holes.below(WIDTH)
            if board.height == HEIGHT or self.falling and self.y + 4 >= HEIGHT:
                self._top_out()
                return
            board.push_up(hole)
            if self.falling and not board.fits(self.shape, self.x, self.y):
                self.y += 1
                self._lowest += 1
        self._find_floor()

    def stop_gravity(self) -> None:
        """For a mode's `set_up`: pieces wait at the top, the first one included."""
        self.gravity = 0
        self.y = self._lowest = max(VISIBLE_ROWS - 2, self._floor)

    def well_changed(self) -> None:
        """For a mode that has filled or emptied cells, none of them under the piece's own."""
        self.events |= events.REDRAWN
        self._find_floor()

    def _find_floor(self) -> None:
        if self.falling:
            self._floor = self.board.landing(self.shape, self.x, self.y)
        self.judge_danger()

    def _make(self, move: int) -> bool:
        if move < moves.LEFT or move > moves.HELD + SONIC:
            check_range("move", move, 0, moves.HELD + SONIC)
        if move <= moves.RIGHT:
            return self.shift(1 if move else -1)
        if move <= moves.CCW:
            return self.rotate(1 if move == moves.CW else -1)
        if move == moves.DROP:
            return self.hard_drop()
        if move == moves.HOLD:
            return self.hold()
        if move == moves.STEP:
            return self.step_down()
        if move < moves.HELD:
            self.receive(move - moves.RECEIVE)
            return move > moves.RECEIVE
        before = self._soft
        self._soft = move - moves.HELD
        return self._soft != before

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
        self.events |= events.FELL
        if points:
            self.add_score(rows * points)
        if points == 1:
            self.soft_rows += rows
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
            elif self._resets >= MAX_RESETS and self.lock_ticks != NEVER:
                self._lock()

    def _lock(self) -> None:
        self.falling = False
        self.can_hold = True
        self.pieces += 1
        self.events |= events.LOCKED
        self.board.place(self.shape, self.x, self.y)
        self.last_spin = self.last_combo = self.last_attack = 0
        self.last_b2b = False
        if self.y >= VISIBLE_ROWS:
            self.last_lines = self.last_rows = 0
            self.last_perfect = False
            self._top_out()
            return
        if self._kick and self.kind == T_PIECE:
            self.last_spin = judge_spin(self.board, self.shape, self.x, self.y, self._kick)
        lines = self._clear_rows()
        self.wait = self.clear_ticks if lines else self.entry_ticks
        if lines or self.last_spin:
            reward(self, lines, self.last_spin)
        self.streak = self.streak + 1 if lines else 0
        if self.incoming and not lines:
            rows = min(self.incoming, MAX_RISE)
            self.incoming -= rows
            self.rise(rows)
        self.judge_danger()
        if self.rules and not self.over:
            self.rules.on_lock(self)

    def _top_out(self) -> None:
        self.falling = False
        if not (self.rules and self.rules.on_top_out(self)):
            self.end(False)
