"""The well: one 10-bit integer a row, with the colours kept apart."""

from array import array
from struct import pack_into

from tetris_core.pieces import CELLS, GARBAGE, HEIGHTS, MASKS, WIDTHS

WIDTH = 10
HEIGHT = 40
VISIBLE_ROWS = 20
FULL_ROW = 0x3FF
SYMBOLS = ".IJLOSTZ#"  # by kind

_GARBAGE_ROW = bytes([GARBAGE] * WIDTH)

# All that a collision test needs, in one look-up: a shape's four rows and its highest x and y.
_BOUNDS = [
    (mask & 15, mask >> 4 & 15, mask >> 8 & 15, mask >> 12, WIDTH - width, HEIGHT - height)
    for mask, width, height in zip(MASKS, WIDTHS, HEIGHTS)  # noqa: B905 - boards lack strict=
]
_BOUNDS = [_BOUNDS[_BOUNDS.index(bounds)] for bounds in _BOUNDS]  # Equal shapes share theirs.


def check_range(name: str, value: int, low: int, high: int) -> None:
    """Raise a ValueError that names the argument, unless it is an integer from low to high."""
    if not isinstance(value, int) or not low <= value <= high:
        raise ValueError(f"{name} must be an integer from {low} to {high}, not {value!r}")


def check_direction(direction: int) -> None:
    if not isinstance(direction, int) or direction * direction != 1:
        raise ValueError(f"direction must be 1 or -1, not {direction!r}")


class Board:
    """The locked cells. `rows[y]` has bit x set for column x; `height` counts the rows in use."""

    def __init__(self) -> None:
        self.rows = array("H", [0] * HEIGHT)
        self.height = 0
        self._kinds = [bytearray(WIDTH) for _ in range(HEIGHT)]

    @classmethod
    def from_rows(cls, rows: "list[str] | tuple[str, ...]") -> "Board":
        """A board drawn top to bottom: `.` is empty, `#` is garbage, a letter is that piece."""
        if not isinstance(rows, (list, tuple)) or len(rows) > HEIGHT:
            raise ValueError(f"rows must be a list of at most {HEIGHT} strings")
        board = cls()
        for y in range(len(rows)):
            row = rows[-1 - y]
            if not isinstance(row, str) or len(row) != WIDTH:
                raise ValueError(f"row {row!r} must be a string of width {WIDTH}")
            for x in range(WIDTH):
                if row[x] not in SYMBOLS:
                    raise ValueError(f"row {row!r} has {row[x]!r}, which is not one of {SYMBOLS}")
                if row[x] != ".":
                    board.fill(x, y, SYMBOLS.index(row[x]))
        return board

    def fill(self, x: int, y: int, kind: int = GARBAGE) -> None:
        """Fill one cell, to set a board up before play."""
        check_range("x", x, 0, WIDTH - 1)
        check_range("y", y, 0, HEIGHT - 1)
        check_range("kind", kind, 1, GARBAGE)
        self.rows[y] |= 1 << x
        self._kinds[y][x] = kind
        self.height = max(self.height, y + 1)

    def kind_at(self, x: int, y: int) -> int:
        """The kind of piece that left this cell, or 0 if it is empty."""
        check_range("x", x, 0, WIDTH - 1)
        check_range("y", y, 0, HEIGHT - 1)
        return self._kinds[y][x]

    def read_row(self, y: int, out: bytearray, start: int) -> None:
        """Write the ten kinds of row y to `out[start : start + 10]`."""
        pack_into("10s", out, start, self._kinds[y])  # a slice would allocate

    def write_row(self, y: int, kinds: bytearray, start: int) -> None:
        """Fill an empty row y with the ten kinds that `read_row` gave."""
        row = self._kinds[y]
        filled = 0
        for x in range(WIDTH):
            kind = row[x] = kinds[start + x]
            if kind:
                filled |= 1 << x
        self.rows[y] = filled
        if filled and y >= self.height:
            self.height = y + 1

    def fits(self, shape: int, x: int, y: int) -> bool:
        """Whether the shape, with its origin at (x, y), is inside the well and on empty cells."""
        first, second, third, fourth, right, top = _BOUNDS[shape]
        if x | y < 0 or x > right or y > top:
            return False
        rows = self.rows
        return not (
            rows[y] >> x & first
            or (second and rows[y + 1] >> x & second)
            or (third and rows[y + 2] >> x & third)
            or (fourth and rows[y + 3] >> x & fourth)
        )

    def landing(self, shape: int, x: int, y: int) -> int:
        """The y at which a shape that fits at (x, y) comes to rest if it falls straight down."""
        rows = self.rows
        mask = MASKS[shape]
        # The window holds the 4x4 cells behind the shape, laid out like its mask.
        if y >= self.height:
            y = self.height
            window = 0
        else:
            # These indices count from the end, so rows past the top wrap round harmlessly.
            window = rows[y] >> x & 15 | (rows[y - 39] >> x & 15) << 4
            window |= (rows[y - 38] >> x & 15) << 8
        while y:
            y -= 1
            window = (window & 0xFFF) << 4 | rows[y] >> x & 15
            if window & mask:
                return y + 1
        return 0

    def place(self, shape: int, x: int, y: int) -> None:
        """Lock a shape where it fits."""
        rows = self.rows
        kinds = self._kinds
        for i in range(shape * 4, shape * 4 + 4):
            cell = CELLS[i]
            row = y + cell // 10
            column = x + cell % 10
            rows[row] |= 1 << column
            kinds[row][column] = shape >> 2
        if y + HEIGHTS[shape] > self.height:
            self.height = y + HEIGHTS[shape]

    def clear(self, low: int, high: int) -> int:
        """Remove the full rows among low to high - 1. Returns a bit for each, by its old y."""
        rows = self.rows
        kinds = self._kinds
        cleared = 0
        kept = low
        for y in range(low, high):
            row = rows[y]
            if row == FULL_ROW:
                cleared |= 1 << y
                kinds.append(kinds.pop(kept))  # the list keeps its size, so nothing is allocated
                pack_into("10s", kinds[-1], 0, b"")
            else:
                rows[kept] = row
                kept += 1
        if cleared:
            gap = high - kept
            height = self.height
            for y in range(high, height):
                rows[y - gap] = rows[y]
            for y in range(height - gap, height):
                rows[y] = 0
            height -= gap
            while height and not rows[height - 1]:
                height -= 1
            self.height = height
        return cleared

    def push_up(self, hole: int) -> None:
        """Lift the stack onto a row of garbage. The top row of the well must be empty."""
        rows = self.rows
        kinds = self._kinds
        garbage = kinds[self.height]
        for y in range(self.height, 0, -1):
            rows[y] = rows[y - 1]
            kinds[y] = kinds[y - 1]
        pack_into("10s", garbage, 0, _GARBAGE_ROW)
        garbage[hole] = 0
        kinds[0] = garbage
        rows[0] = FULL_ROW ^ 1 << hole
        self.height += 1

    def crop(self, height: int) -> None:
        """Empty every row from this height up."""
        while self.height > height:
            self.height -= 1
            self.rows[self.height] = 0
            pack_into("10s", self._kinds[self.height], 0, b"")
