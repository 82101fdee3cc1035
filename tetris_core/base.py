"""What the modern and the classic game have in common."""

from tetris_core import events, moves
from tetris_core.board import Board, check_range
from tetris_core.dealer import Random
from tetris_core.pieces import CELLS, HEIGHTS

if False:
    from collections.abc import Callable
    from typing import Any, Self

    from tetris_core.dealer import Dealer

MAX_SCORE = 999_999_999  # far enough below 2**30 that adding to it never makes a long int
MAX_COUNT = 0x3FFFFFFF  # the largest small int
DANGER_ROWS = 16  # a stack this tall is in danger, until it is back down to SAFE_ROWS
SAFE_ROWS = 13


class BaseGame:
    """A board, a falling piece and the counters. Only the game's mode writes the attributes."""

    def __init__(
        self, seed: int, level: int, board: "Board | None", dealer: "Dealer", previews: int
    ) -> None:
        if board is not None and not isinstance(board, Board):
            raise ValueError(f"board must be a Board, not {board!r}")
        self.board = board or Board()
        self.dealer = dealer
        # Garbage has its own generator, reseeded so that its holes say nothing about the pieces.
        first = Random(seed)
        self.holes = Random(first.below(1 << 15) << 15 | first.below(1 << 15))
        self.previews = previews
        self.mode = "marathon"
        self.rules: Any = None  # the Mode, in a game from `modes.new_game`
        self.listener: Callable[[int, int], None] | None = None
        self.events = 0
        self.seed = seed
        self.level = self.start_level = level
        self.length = self.line_goal = self.tick_limit = 0
        self.garbage = -1  # rows left to dig, where that is the goal
        self.falling = self.over = self.won = self.can_hold = False
        self.danger = self.board.height >= DANGER_ROWS
        self.shape_cells = CELLS
        self.kind = self.shape = self.x = self.y = self.held = 0
        self.score = self.lines = self.pieces = self.spawns = self.ticks = 0
        self.quads = self.spins = self.faults = self.incoming = 0
        self.soft_rows = 0  # how far this piece has been soft-dropped
        self.last_lines = self.last_rows = self.last_spin = self.last_combo = 0
        self.last_b2b = self.last_perfect = False
        self.wait = 0  # frames until the next piece appears

    def play(self, move: int) -> bool:
        """Make one of `moves`. If it does anything, `listener` is told the tick and the move."""
        if not isinstance(move, int):
            raise ValueError(f"move must be an integer, not {move!r}")
        if self.over:
            return False
        if moves.UNDO <= move < moves.RECEIVE:
            done = bool(self.rules) and self.rules.on_move(self, move)
        else:
            done = self._make(move)
        if done and self.listener:
            self.listener(self.ticks, move)
        return done

    def take_events(self) -> int:
        """The `events` since the last call."""
        happened = self.events
        self.events = 0
        return happened

    def copy(self) -> "Self":
        """An independent game in the same state, with no listener."""
        from tetris_core.cloning import clone

        return clone(self, {id(self.listener): None})

    def cells(self) -> "list[tuple[int, int]]":
        """The piece's four (x, y), sorted. Allocates."""
        cells = CELLS[self.shape * 4 : self.shape * 4 + 4]
        return sorted([(self.x + cell % 10, self.y + cell // 10) for cell in cells])

    def preview(self, index: int) -> int:
        """The kind of a coming piece; index 0 is the next. 0 if a puzzle has no more."""
        if not isinstance(index, int) or not 0 <= index < self.previews:
            check_range("index", index, 0, self.previews - 1)
        return self.dealer.queue >> 3 * index & 7

    def remaining(self) -> int:
        """The ticks, lines or garbage rows left until the goal, or -1 if there is no goal."""
        if self.tick_limit:
            return self.tick_limit - self.ticks
        if self.line_goal:
            return max(0, self.line_goal - self.lines)
        return self.garbage

    def add_score(self, points: int) -> None:
        points += self.score
        self.score = points if points < MAX_SCORE else MAX_SCORE

    def set_level(self, level: int) -> None:
        if level != self.level:
            self.level = level
            self.events |= events.LEVEL

    def end(self, won: bool) -> None:
        self.falling = False
        self.over = True
        self.won = won
        self.events |= events.OVER

    def _make(self, move: int) -> bool:
        raise NotImplementedError

    def judge_danger(self) -> None:
        if (self.board.height > SAFE_ROWS) if self.danger else (self.board.height < DANGER_ROWS):
            return
        self.danger = not self.danger
        self.events |= events.DANGER

    def _clear_rows(self) -> int:
        """Clear and count the rows that the piece just placed has filled."""
        y = self.y
        rows = self.last_rows = self.board.clear(y, y + HEIGHTS[self.shape])
        lines = 0
        dug = rows & (1 << self.garbage) - 1 if self.garbage > 0 else 0
        while rows:
            rows &= rows - 1
            lines += 1
        while dug:
            dug &= dug - 1
            self.garbage -= 1
        self.last_lines = lines
        self.lines += lines
        self.quads += lines >> 2
        self.last_perfect = not self.board.height
        if lines:
            self.events |= events.CLEARED
        return lines
