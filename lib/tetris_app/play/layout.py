"""Where the parts of a stage go, worked out from the size of its rectangle."""

from collections import namedtuple

ROWS = 21  # twenty, and the one above the rim in which pieces appear
_CALL_OUT_LETTERS = 7

# In screen pixels. These are plain data, so that a stage does not keep this module loaded.
Box = namedtuple("Box", ("x", "y", "width", "height"))
Layout = namedtuple(
    "Layout",
    (
        "well",  # with its walls. This and the next four are Boxes, or None where not wanted.
        "hold",
        "next",
        "rival",
        "call_outs",
        "counters",  # a Box for each that fits
        "cell",
        "rival_cell",
        "mini",  # a cell of a preview
        "wall",
        "meter",  # how much wider the left wall is
        "floor",
        "previews",  # how many
        "roomy",  # boxes have captions, and numbers a box
    ),
)


class _Box:
    """One part's place, in screen pixels. `order` is how far down its column it comes."""

    def __init__(self, width: int, height: int, order: int) -> None:
        self.x = self.y = 0
        self.width = width
        self.height = height
        self.order = order


class _Column:
    """A rectangle that boxes are stacked in, centred and evenly spaced."""

    def __init__(self, x: int, y: int, width: int, height: int) -> None:
        self.x, self.y, self.width, self.height = x, y, width, height
        self.free = height
        self.boxes: list[_Box] = []

    def take(self, width: int, height: int, order: int) -> "_Box | None":
        if width > self.width or height > self.free:
            return None
        self.free -= height + 1
        self.boxes.append(_Box(width, height, order))
        return self.boxes[-1]

    def settle(self, left: int, top: int, widest_gap: int) -> None:
        gap = 1 + min(widest_gap, max(0, self.free) // max(1, len(self.boxes)))
        y = top + self.y
        for box in sorted(self.boxes, key=lambda box: box.order):
            box.x = left + self.x + (self.width - box.width) // 2
            box.y = y
            y += box.height + gap


def _place(columns: "list[_Column]", width: int, height: int, order: int) -> "_Box | None":
    for column in columns:
        box = column.take(width, height, order)
        if box:
            return box
    return None


class _Trial:
    """An attempt at a Layout, with cells of one size."""

    def __init__(self, width: int, height: int, unit: int, cell: int, versus: bool) -> None:
        self.width, self.height, self.unit, self.cell = width, height, unit, cell
        self.wall = cell // 2
        self.meter = 2 * unit if versus else 0
        self.roomy = min(width, height) >= 120 * unit
        self.floor = min(self.wall if self.roomy else 1, height - ROWS * cell)
        self.well = _Box(10 * cell + 2 * self.wall + self.meter, ROWS * cell + self.floor, 0)
        self.mini = self.previews = self.rival_cell = 0
        self.hold: _Box | None = None
        self.next: _Box | None = None
        self.rival: _Box | None = None
        self.call_outs: _Box | None = None
        self.counters: list[_Box] = []
        self._columns: list[_Column] = []

    def fill(self, mini: int, previews: int, hold: bool, counters: int) -> bool:
        """Place the parts. Returns False unless all fit, or all but the third counter and on."""
        unit = self.unit
        self.mini, self.previews = mini, previews
        caption = 9 * unit if self.roomy else 0
        wide = max(4 * mini + 4 * unit, 24 * unit if self.roomy else 0)
        next_high = caption + (5 * previews - 1) * mini // 2 + 6 * unit
        upper_high = max(next_high if previews else 0, 44 * unit if self.meter else 0)
        left, beside, above, below, strip = self._divide(wide, upper_high)
        if previews:
            self.next = _place(above, wide, next_high, 0)
        if hold:
            self.hold = _place(left + beside + below, wide, caption + 2 * mini + 6 * unit, 0)
        self._add_counter(left + below + strip, 7)
        call_outs = _CALL_OUT_LETTERS * 6 * unit
        self.call_outs = _place(below + strip + left + beside, call_outs, 24 * unit, 9)
        for size in range(max(2, self.cell // 2), 1, -1) if self.meter else ():
            self.rival_cell = size
            edge = 2 * unit
            self.rival = _place(beside + left + below, 10 * size + edge, ROWS * size + edge, 8)
            if self.rival:
                break
        for _ in range(counters - 1 if self.counters else 0):
            self._add_counter(left + beside + below + strip, 5)
        return bool(
            (self.next or not previews)
            and (self.hold or not hold)
            and (self.rival or not self.meter)
            and self.call_outs
            and len(self.counters) >= min(counters, 1 if self.meter else 2)
        )

    def settle(self, x: int, y: int) -> Layout:
        """Give every box its place, for a rectangle whose top left corner is at x, y."""
        used = [column for column in self._columns if column.boxes]
        lowest = max([column.y + column.height - column.free for column in used])
        y += max(0, min(self.height - self.well.height, self.height - lowest) // 2)
        self.well.x += x
        self.well.y = y
        for column in used:
            column.settle(x, y, 4 * self.unit if column.y < self.well.height else 0)
        parts = self.well, self.hold, self.next, self.rival, self.call_outs
        boxes = [b and Box(b.x, b.y, b.width, b.height) for b in parts + tuple(self.counters)]
        sizes = self.cell, self.rival_cell, self.mini, self.wall, self.meter, self.floor
        return Layout(*(tuple(boxes[:5]) + (boxes[5:],) + sizes + (self.previews, self.roomy)))

    def _divide(self, next_wide: int, next_high: int) -> "tuple[list[_Column], ...]":
        """The columns left of the well; beside, holding and below NEXT; and under the well."""
        unit, well = self.unit, self.well
        spare = self.width - well.width
        left_wide = 0
        if spare >= 90 * unit:
            left_wide = spare // 2
            if not self.roomy:  # the right has to hold two columns
                left_wide = max(43 * unit, min(left_wide, spare - 53 * unit))
            well.x = left_wide
        else:
            well.x = max(0, min(spare - 58 * unit, 3 * unit), (spare - 64 * unit) // 3)
        x = well.x + well.width
        right_wide = self.width - x
        top = unit if self.roomy else 0
        high = well.height - top
        left = [_Column(0, top, left_wide, high)] if left_wide else []
        beside = []
        above = below = [_Column(x, top, right_wide, high)]
        two_columns = right_wide >= max(2 * next_wide + 2 * unit, 54 * unit * self.roomy)
        if next_high and two_columns and (self.meter or not left or not self.roomy):
            rest = right_wide - next_wide - 2 * unit
            next_high = min(next_high + unit, high)
            beside = [_Column(x + unit, top, rest, next_high)]
            above = [_Column(x + unit + rest, top, next_wide, next_high)]
            below = [_Column(x, top + next_high + unit, right_wide, high - next_high - unit)]
        y = well.height + unit
        strip = [_Column(0, y, self.width, self.height - y)]
        if self.meter and self.height - y >= 44 * unit:  # the rival can stand under the well
            rival_wide = max(22 * unit, self.width // 3)
            strip[0].width -= rival_wide
            left = left + [_Column(strip[0].width, y, rival_wide, self.height - y)]
        self._columns = left + beside + (above + below if beside else above) + strip
        return left, beside, above, below, strip

    def _add_counter(self, columns: "list[_Column]", least_letters: int) -> None:
        """A caption over a number; or under the well, the two on one line."""
        unit = self.unit
        for column in columns:
            padding = unit if self.roomy else 0
            letters = min(9, (column.width - padding) // (6 * unit))
            high = (19 if self.roomy else 16) * unit
            if column is self._columns[-1]:
                letters, high, padding = min(14, column.width // (6 * unit)), 8 * unit, 0
            box = letters >= least_letters and column.take(
                6 * unit * letters + padding, high, 1 + len(self.counters)
            )
            if box:
                self.counters.append(box)
                return


def lay_out(
    area: "tuple[int, int, int, int]",
    unit: int,
    previews: int,
    hold: bool,
    counters: int,
    versus: bool,
) -> Layout:
    """The largest well beside which the parts fit; then the most previews, counters and size.

    A large well gives up as much as a sixth of its size, if that makes room for everything.
    `area` is an x, y, width and height, and `unit` the font's scale.
    """
    x, y, width, height = area
    largest = min((height - 1) // ROWS, (width - 18 * unit) // 11)
    fallback = None
    for cell in range(largest, 2, -1):
        if fallback and (cell < 6 or 6 * cell < 5 * largest):
            break
        for count in range(previews, previews - 1 if fallback else min(previews, 2) - 1, -1):
            best = None
            for mini in range(max(4, min(cell + 1, 8 * unit) & ~1), 4 * unit - 1, -2):
                trial = _Trial(width, height, unit, cell, versus)
                if trial.fill(mini, count, hold, counters):
                    if not best or len(trial.counters) > len(best.counters):
                        best = trial
                    if len(trial.counters) >= min(counters, 3):
                        break
            if best:
                if count == previews and len(best.counters) >= min(counters, 1 if versus else 3):
                    return best.settle(x, y)
                fallback = fallback or best
                break
    if not fallback:
        raise ValueError(f"there is no room for a game in {width}x{height}")
    return fallback.settle(x, y)
