"""A computer player that thinks in short slices."""

from tetris_core import moves
from tetris_core.board import FULL_ROW, WIDTH
from tetris_core.game import Game
from tetris_core.outlines import STATES, UNDERSIDES, outline
from tetris_core.pieces import HEIGHTS, MASKS, WIDTHS

# El-Tetris's weights times ten, as costs.
_HEIGHT = 45
_CLEARED_ROW = -34
_ROW_TRANSITION = 32
_COLUMN_TRANSITION = 93
_HOLE = 79
_WELL = 34

_SLICE = 5  # work in one `think`: a placement costs 1, or 2 if it is good enough to score in full
_WALL = 63
_WORST = 1 << 20
_TOPS = outline(True)


class Player:
    """Tries every turn and column of the piece, dropped straight down, and plays the cheapest.

    A placement is scored by what it changes around itself, which costs the same on any stack.
    """

    def __init__(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise ValueError(f"game must be a modern Game, not {game!r}")
        self.game = game
        self._heights = [_WALL] * (WIDTH + 4)  # column x is at x + 2, between two walls each side
        self._after = [_WALL] * (WIDTH + 4)  # the same, with a placement tried on it
        self._wells = [0] * (WIDTH + 3)  # running totals of the wells' costs
        self._spawn = -1  # the value of `game.spawns` that the plan is for
        self._shape = self._last_shape = self._x = 0
        self._best = self._best_shape = self._best_x = 0

    def think(self) -> bool:
        """Do one slice of work; between pieces, for the next. True once `move` has a plan."""
        game = self.game
        if game.over:
            return False
        spawn = game.spawns if game.falling else game.spawns + 1
        if spawn != self._spawn:
            self._spawn = spawn
            self._survey(game.kind if game.falling else game.preview(0))
            return False
        work = _SLICE
        while work > 0 and self._shape <= self._last_shape:
            work -= self._try(self._shape, self._x)
            self._x += 1
            if self._x + WIDTHS[self._shape] > WIDTH:
                self._x = 0
                self._shape += 1
        return game.falling and self._shape > self._last_shape

    def move(self) -> bool:
        """Make the plan's next move, which is at last a hard drop. False if there is no plan."""
        game = self.game
        if not game.falling or game.spawns != self._spawn or self._shape <= self._last_shape:
            return False
        turns = self._best_shape - game.shape & 3
        if turns:
            moved = game.play(moves.CCW if turns == 3 else moves.CW)
        else:
            towards = moves.RIGHT if game.x < self._best_x else moves.LEFT
            moved = game.x != self._best_x and game.play(towards)
        return moved or game.play(moves.DROP)

    def _survey(self, kind: int) -> None:
        rows = self.game.board.rows
        heights = self._heights
        after = self._after
        y = self.game.board.height
        unseen = FULL_ROW
        while unseen:
            tops = rows[y - 1] & unseen if y else unseen
            unseen ^= tops
            at = 2
            while tops:
                if tops & 1:
                    heights[at] = after[at] = y
                tops >>= 1
                at += 1
            y -= 1
        total = 0
        for at in range(2, WIDTH + 2):
            depth = min(heights[at - 1], heights[at + 1]) - heights[at]
            if depth > 0:
                total += depth * (depth + 1) // 2 * _WELL
            self._wells[at] = total
        self._wells[WIDTH + 2] = total
        self._shape = kind * 4
        self._last_shape = kind * 4 + STATES[kind] - 1
        self._x = 0
        self._best = _WORST

    def _try(self, shape: int, x: int) -> int:
        """Score one placement and keep it if it is the best so far. Returns the work done."""
        heights = self._heights
        width = WIDTHS[shape]
        first = x + 2
        edge = shape * 4 - first
        y = gaps = 0
        for at in range(first, first + width):
            rest = heights[at] - UNDERSIDES[edge + at]
            gaps -= rest
            if rest > y:
                y = rest
        gaps += y * width
        if y > 36:
            return 1
        # Twice the landing height, less the wells that the piece can change.
        cost = (2 * y + HEIGHTS[shape]) * _HEIGHT // 2 + gaps * _HOLE
        cost -= self._wells[first + width] - self._wells[x]
        if gaps:
            for at in range(first, first + width):
                if y + UNDERSIDES[edge + at] > heights[at]:
                    cost += 2 * _COLUMN_TRANSITION
        rows = self.game.board.rows
        mask = MASKS[shape]
        at = y
        while mask:
            cells = (mask & 15) << x
            row = rows[at]
            if row | cells == FULL_ROW:
                cost += _CLEARED_ROW
            else:
                ends = (cells << 2 ^ cells) & ~(cells << 1) & (row << 1 | 0x801)
                if not ends:
                    cost += 2 * _ROW_TRANSITION
                elif ends & ends - 1:
                    cost -= 2 * _ROW_TRANSITION
            mask >>= 4
            at += 1
        if cost >= self._best:
            return 1
        after = self._after
        for at in range(first, first + width):
            after[at] = y + _TOPS[edge + at]
        for at in range(first - 1, first + width + 1):
            depth = min(after[at - 1], after[at + 1]) - after[at]
            if depth > 0:
                cost += depth * (depth + 1) // 2 * _WELL
        for at in range(first, first + width):
            after[at] = heights[at]
        if cost < self._best:
            self._best = cost
            self._best_shape = shape
            self._best_x = x
        return 2
