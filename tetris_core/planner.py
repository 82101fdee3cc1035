"""How the computer opponent chooses where a piece goes, in slices of a fixed amount of work.

It tries the piece, and the one that a hold would bring, in every turn and column. A place that
survives a rough look is built on a copy of the well in one slice, and judged in the next.
"""

from tetris_core.board import FULL_ROW, HEIGHT, VISIBLE_ROWS, WIDTH
from tetris_core.outlines import STATES, UNDERSIDES
from tetris_core.pieces import HEIGHTS, I_PIECE, MASKS, T_PIECE, WIDTHS

if False:
    from tetris_core.game import Game

# Costs, found by search. Those in pairs are for attacking, and for digging or danger.
_LANDING = (11, 40)  # each row up that the piece lands
_CLEARS = ((0, 216, 143, 150, -245), (0, 13, -21, -80, -403))  # by rows
_SPINS = (0, -118, -1001)  # a T-spin, by rows
_READY_ROW = (-26, -4)  # each row, up to four, that an I in the lowest column would clear
_HOLE = 150
_NEW_HOLES = 196  # for making any
_COVER = (28, 32)  # each cell over the top hole
_STEPS = (0, 17, 43, 116)  # by the step between two columns
_CLIFF = 37  # each row more
_PIT = 94  # a second place that only an I, J or L fills
_WELL_AT = (0, 33, -5, 0, 16)  # by the lowest column's distance from the wall
_SLOT = (-129, -296, -666)  # a slot for a T-spin, by the rows that it would clear
_HELD_I = -42
_HELD_T = -52
_TOO_HIGH = 66  # each row that the piece reaches above _SAFE_ROWS
_SAFE_ROWS = 15
_DIG_ROWS = 9  # with its waiting rows, a stack this tall is dug down
_MARGIN = 190  # a place that looks this much worse than another is not built

_COLUMN_OF = b"\0\0\1\10\2\4\11\7\3\6\5"  # by a column's bit, modulo 11
_WORST = 1 << 20
_DONE, _COPY, _SURVEY, _LOOK, _BUILD, _JUDGE = range(6)


class Planner:
    """After `begin`, call `think` until `busy` is false. The choice is then in `best_...`.

    The choice depends only on the game as it was at `begin`, and on the opponent's skill:
    `error` is the most by which it misjudges a place; `holds` and `attacks` are what it knows.
    """

    def __init__(self, game: "Game", error: int, holds: bool, attacks: bool) -> None:
        self.game = game
        self.error = error
        self.holds = holds
        self.attacks = attacks
        self.busy = _DONE
        self.best_shape = self.best_x = 0
        self.best_spin = 0  # 1 or -1: the piece is lowered, and then turned this way
        self._rows = [0] * (HEIGHT + 2)  # the well, with a place tried on it
        self._tops = [0] * WIDTH  # the heights of its columns
        self._heights = [0] * WIDTH  # the same, before anything is tried
        self._kind = self._other = self._shape = self._x = self._y = self._spin = 0
        self._lines = self._best = self._least = self._doubt = 0
        self._digging = False
        self._total = self._well = self._hole_x = self._hole_y = 0
        self._slot_y = self._slot_turn = 0

    def begin(self, threat: int, luck: int) -> None:
        """Start on the falling piece, or the next. `threat` rows wait; `luck` seeds the errors."""
        game = self.game
        coming = game.dealer.queue
        if game.falling:
            coming = coming << 3 | game.kind
        self._kind = coming & 7
        self._other = (game.held or coming >> 3 & 7) if self.holds else self._kind
        self._digging = not self.attacks or game.board.height + threat >= _DIG_ROWS
        self._doubt = luck & 0xFFFF
        self._shape = self.best_shape = self._kind * 4
        self._x = self.best_x = self.best_spin = self._spin = 0
        self._best = self._least = _WORST
        self.busy = _COPY if game.board.height <= VISIBLE_ROWS else _DONE

    def think(self) -> None:
        """Do one slice."""
        stage = self.busy
        if stage == _LOOK:
            if not self._look() and self.busy:
                self._look()
        elif stage == _BUILD:
            self._build(MASKS[self._shape])
            self.busy = _JUDGE
        elif stage == _JUDGE:
            self._judge()
        elif stage == _COPY:
            self._build(0)
            self.busy = _SURVEY
        elif stage == _SURVEY:
            self._survey()

    def _survey(self) -> None:
        """Note the well as it is, and try first the T-spin that it offers, if any."""
        heights = self._heights
        tops = self._tops
        for x in range(WIDTH):
            heights[x] = tops[x]
        self._total = sum(tops)
        self._well = tops.index(min(tops))
        rows = self._rows
        y = max(tops) - 1
        while y > 0 and not rows[y] & ~rows[y - 1]:
            y -= 1
        self._hole_y = y  # the row that roofs the top hole, or 0 or less for none
        if y > 0:
            holes = rows[y] & ~rows[y - 1]
            self._hole_x = _COLUMN_OF[(holes & -holes) % 11]
        self.busy = _LOOK
        has_t = self._kind == T_PIECE or self._other == T_PIECE
        if has_t and self.attacks and self._find_slot(self._well) > 0:
            self._shape = T_PIECE * 4 + 2
            self._x = self._well - 1
            self._y = self._slot_y
            self._spin = self._slot_turn
            self.busy = _BUILD

    def _look(self) -> bool:
        """Drop the piece in the next place. Returns whether that is worth building."""
        heights = self._heights
        shape = self._shape
        left = self._x
        right = left + WIDTHS[shape]
        edge = shape * 4 - left
        y = gaps = 0
        for x in range(left, right):
            rest = heights[x] - UNDERSIDES[edge + x]
            gaps -= rest
            if rest > y:
                y = rest
        gaps += y * (right - left)
        rough = gaps * _HOLE + y * _LANDING[1]
        well = self._well
        if not left <= well < right:  # the lowest column is often kept open: it sets no standard
            self._least = min(self._least, rough)
        may_roof_slot = gaps == 1 and (right == well or left == well + 1)
        if may_roof_slot or rough < self._least + _MARGIN + self.error:
            self._y = y
            self.busy = _BUILD
            return True
        self._move_on()
        return False

    def _move_on(self) -> None:
        self.busy = _LOOK
        shape = self._shape
        if self._spin:
            self._shape = self._kind * 4
            self._x = self._spin = 0
        elif self._x + WIDTHS[shape] < WIDTH:
            self._x += 1
        else:
            self._x = 0
            if (shape & 3) + 1 < STATES[shape >> 2]:
                self._shape = shape + 1
            elif shape >> 2 != self._other:
                self._shape = self._other * 4
            else:
                self.busy = _DONE

    def _build(self, mask: int) -> None:
        """Copy the well with these cells added and full rows gone, and measure its columns."""
        board = self.game.board
        source = board.rows
        rows = self._rows
        low = top = self._y if mask else 0
        for y in range(low):
            rows[y] = source[y]
        y = low
        while mask:
            row = source[y] | (mask & 15) << self._x
            if row != FULL_ROW:
                rows[top] = row
                top += 1
            mask >>= 4
            y += 1
        self._lines = y - top
        for above in range(y, board.height):
            rows[top] = source[above]
            top += 1
        rows[top] = rows[top + 1] = 0
        tops = self._tops
        unseen = FULL_ROW
        while unseen:
            found = rows[top - 1] & unseen if top else unseen
            unseen ^= found
            while found:
                tops[_COLUMN_OF[(found & -found) % 11]] = top
                found &= found - 1
            top -= 1

    def _find_slot(self, well: int) -> int:
        """The rows that a T would clear by turning under a roof at this column; -1 for no slot."""
        if not 0 < well < WIDTH - 1:
            return -1
        tops = self._tops
        turn = 1 if tops[well - 1] > tops[well + 1] else -1
        y = tops[well + turn] - 1
        if y < tops[well] or tops[well - turn] < y + 3:
            return -1
        rows = self._rows
        roofed = 1 << well - turn
        if rows[y + 1] & roofed or not rows[y] & rows[y + 2] & roofed:
            return -1
        self._slot_y = y
        self._slot_turn = turn
        return (rows[y] | 1 << well == FULL_ROW) + (rows[y + 1] | 7 << well - 1 == FULL_ROW)

    def _judge(self) -> None:
        """Cost the place that was just built, and keep it if it is the best so far."""
        tops = self._tops
        shape = self._shape
        digging = self._digging
        lines = self._lines
        top = self._y + HEIGHTS[shape]
        cost = _SPINS[lines] if self._spin else _CLEARS[digging][lines]
        cost += (self._y + top) * _LANDING[digging] >> 1
        if top - lines > _SAFE_ROWS:
            cost += (top - lines - _SAFE_ROWS) * _TOO_HIGH
        holes = sum(tops) - self._total - 4 + lines * WIDTH  # made, less those opened
        cost += holes * _HOLE + (_NEW_HOLES if holes > 0 else 0)
        if self._hole_y > 0 and tops[self._hole_x] + lines > self._hole_y:
            cost += (tops[self._hole_x] - self._hole_y) * _COVER[digging]
        spare = self._kind + self._other - (shape >> 2)
        cost += _HELD_I if spare == I_PIECE else _HELD_T if spare == T_PIECE else 0
        if self.error:
            self._doubt = (self._doubt + 1) * 75 % 65537
            cost += self._doubt % self.error
        cost += self._surface()
        if cost < self._best:
            self._best = cost
            self.best_shape = shape
            self.best_x = self._x
            self.best_spin = self._spin
        self._move_on()

    def _surface(self) -> int:
        """The cost of the columns' outline, in which the lowest is the well."""
        tops = self._tops
        floor = min(tops)
        well = tops.index(floor)
        cost = _WELL_AT[well if well < 5 else WIDTH - 1 - well]
        if self.attacks:
            slot = self._find_slot(well)
            if slot >= 0:
                cost += _SLOT[slot]
        # The well takes a neighbour's height, so that it counts as no step.
        tops[well] = tops[well - 1 if well else 1]
        depth = min(tops) - floor
        cost += (depth if depth < 4 else 4) * _READY_ROW[self._digging]
        last = tops[0]
        fell = 2  # the size of the step down to the last column; the wall is one
        for x in range(1, WIDTH):
            step = tops[x] - last
            last += step
            if step <= 0:
                fell = step = -step
            else:
                if step > 1 and fell > 1:
                    cost += _PIT
                fell = 0
            cost += _STEPS[step] if step < 4 else _STEPS[3] + (step - 3) * _CLIFF
        return cost + _PIT if fell > 1 else cost
