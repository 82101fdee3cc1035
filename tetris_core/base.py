"""What the modern and the classic game have in common."""

from tetris_core.board import Board
from tetris_core.pieces import CELLS, HEIGHTS

if False:
    from tetris_core.dealer import Dealer

MAX_SCORE = 999_999_999  # far enough below 2**30 that adding to it never makes a long int


def check_range(name: str, value: int, low: int, high: int) -> None:
    """Raise a ValueError that names the argument, unless it is an integer from low to high."""
    if not isinstance(value, int) or not low <= value <= high:
        raise ValueError(f"{name} must be an integer from {low} to {high}, not {value!r}")


class BaseGame:
    """A board, a falling piece and the counters. Read the attributes; do not write them."""

    def __init__(
        self, seed: int, level: int, board: "Board | None", dealer: "Dealer", previews: int
    ) -> None:
        if board is not None and not isinstance(board, Board):
            raise ValueError(f"board must be a Board, not {board!r}")
        self.board = board or Board()
        self.dealer = dealer
        self.previews = previews
        self.mode = "marathon"
        self.seed = seed
        self.level = self.start_level = level
        self.length = self.line_goal = self.tick_limit = 0
        self.garbage = -1  # rows left to dig, where that is the goal
        self.falling = self.over = self.won = self.can_hold = False
        self.shape_cells = CELLS
        self.kind = self.shape = self.x = self.y = self.held = 0
        self.score = self.lines = self.pieces = self.spawns = self.ticks = 0
        self.quads = self.spins = self.faults = 0
        self.last_lines = self.last_rows = self.last_spin = self.last_combo = 0
        self.last_b2b = self.last_perfect = False
        self._wait = 0  # frames until the next piece appears

    def cells(self) -> "list[tuple[int, int]]":
        """The piece's four (x, y), sorted. Allocates."""
        cells = CELLS[self.shape * 4 : self.shape * 4 + 4]
        return sorted([(self.x + cell % 10, self.y + cell // 10) for cell in cells])

    def preview(self, index: int) -> int:
        """The kind of a coming piece; index 0 is the next."""
        if not 0 <= index < self.previews:
            check_range("index", index, 0, self.previews - 1)
        return self.dealer.queue >> 3 * index & 7

    def remaining(self) -> int:
        """The ticks, lines or garbage rows left until the goal, or -1 if there is no goal."""
        if self.tick_limit:
            return self.tick_limit - self.ticks
        if self.line_goal:
            return max(0, self.line_goal - self.lines)
        return self.garbage

    def _add_score(self, points: int) -> None:
        points += self.score
        self.score = points if points < MAX_SCORE else MAX_SCORE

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
        return lines
