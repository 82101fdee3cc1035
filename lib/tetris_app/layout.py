"""Where the parts of the play screen go, worked out from the panel's size."""

ROWS = 21  # twenty, and the one above the rim in which pieces appear
CALL_OUT_COLUMNS = 7


class Layout:
    """All in screen pixels. `unit` of them make one pixel of the font.

    `hold` and `next` are the top left corners of their captions. Each of `counters` is the x and y
    of a caption, the x at which its number ends, and how many digits there is room for.
    """

    def __init__(self, width: int, height: int, unit: int) -> None:
        self.unit = self.digit_scale = unit
        cell = self.cell = min((height - 2 * unit) // ROWS, (width - 54 * unit) // 10)
        self.well_y = (height - ROWS * cell - 2 * unit) // 2
        self.mini = 6 if unit == 1 else 10  # the size of a cell in the previews, which is even
        spare = width - 10 * cell - 4 * unit
        if spare >= 96 * unit:
            self._on_both_sides(width, height, spare // 2)
        else:
            self._on_the_right(width, height, spare)

    def _on_both_sides(self, width: int, height: int, side: int) -> None:
        unit = self.unit
        if side >= 88 * unit:
            self.digit_scale *= 2
            self.mini += 2
        digits = 45 * self.digit_scale
        left = max(side, digits + 3 * unit)
        self.well_x = left + 2 * unit
        right = 2 * side - left
        self.box_width = min(right - 8 * unit, 4 * self.mini + 16 * unit)
        self.slot = 2 * self.mini + (2 if self.mini == 8 else 3) * unit
        top = self.well_y + unit
        self.hold = (left - self.box_width) // 2, top
        self.next = width - (right + self.box_width) // 2, top
        pitch = 13 * unit + 8 * self.digit_scale
        x, first = (left - digits + unit) // 2, top + self.slot + 18 * unit
        self.counters = [
            (x, y, x + digits, 9) for y in range(first, height - pitch + 5 * unit, pitch)
        ]
        self.call_out = width - (right + 42 * unit) // 2, top + 5 * self.slot + 19 * unit

    def _on_the_right(self, width: int, height: int, side: int) -> None:
        unit = self.unit
        tall = height >= 160 * unit
        self.box_width = 4 * self.mini + 2 * unit + (unit - 1) * 4
        self.slot = 2 * self.mini + (1 if tall and unit == 1 else 2) * unit
        gap = max(0, side - 61 * unit) // 3
        self.well_x = gap + 2 * unit
        x = width - side + gap + (unit if tall else 2 * unit)
        end = width - gap - unit
        top = max(unit, height // 2 - 79 * unit) if tall else self.well_y + unit
        # Where the two captions would run together, the held piece goes a little lower.
        self.hold = x, top + (2 * self.slot if end - x < 56 * unit else 0)
        self.next = end - self.box_width, top
        y = top + 5 * self.slot + 14 * unit
        self.counters = [(x + unit, y, end, 9)]
        for index in range(2):
            if tall:
                y += 18 * unit
                self.counters.append((x + unit, y, end, 9))
            else:  # beside the previews, since there is no room below
                row = top + self.slot + (16 + 21 * index) * unit
                self.counters.append((x + unit, row, x + 31 * unit, 6))
        self.call_out = (x + end - 42 * unit) // 2, y + 19 * unit
