"""The well's walls: they take each level's colour, light up for a feat, and hold the meter."""

from micropython import const

from hw.display.painter import Grid
from tetris_app.play.tiles import BRIGHT, METER

if False:
    from displayio import Bitmap

    from tetris_app.play.layout import Layout
    from tetris_app.ui.screen import Screen

RAINBOW = -1  # as a colour for `light_up`

_ROWS = const(20)
_STEP_TICKS = const(3)
_LEVEL_COLOURS = (0, 5, 3, 6, 1, 7, 4, 2)  # neighbours are far apart in hue


class Walls:
    """Colours are 0 for the frame's, a piece's kind, or BRIGHT."""

    def __init__(
        self, screen: "Screen", layout: "Layout", sheets: "tuple[Bitmap, ...]", section: int
    ) -> None:
        theme, well = screen.app.theme, layout.well
        cell, inside = layout.cell, well.x + layout.meter + layout.wall
        left, right, floor = sheets
        self._grids = []
        for sheet, x, y, size in (
            (left, well.x, well.y + cell, (1, _ROWS)),
            (right, inside + 10 * cell, well.y + cell, (1, _ROWS)),
            (floor, inside, well.y + 21 * cell, (10, 1)),
        ):
            tile = sheet.width, sheet.height // (METER + 1)
            self._grids.append(Grid(sheet, theme.palette, tile, size, x, y))
            screen.app.painter.add(self._grids[-1])
        self._section = section
        self._incoming = self._lit = self._lit_rows = self._ticks = 0
        self._draw()

    def show_section(self, section: int) -> None:
        self._section = section
        self._draw()

    def show_incoming(self, rows: int) -> None:
        if rows != self._incoming:
            self._incoming = rows
            self._draw()

    def light_up(self, colour: int, ticks: int, rows: int = _ROWS) -> None:
        """Run bands of a colour up the lowest `rows` of the walls."""
        self._lit, self._lit_rows, self._ticks = colour, rows, ticks

    def tick(self) -> None:
        if self._ticks:
            self._ticks -= 1
            if not self._ticks % _STEP_TICKS:
                self._draw()

    def _draw(self) -> None:
        left, right, floor = self._grids
        plain = _LEVEL_COLOURS[self._section % len(_LEVEL_COLOURS)]
        lit, step = self._lit, self._ticks // _STEP_TICKS
        lit_rows = self._lit_rows if self._ticks else 0
        for row in range(_ROWS):
            tile = plain
            if row < lit_rows:
                phase = (row + step) % 7
                if phase < 4:
                    tile = BRIGHT if phase == 3 else lit
                if lit == RAINBOW and phase != 3:
                    tile = 1 + (row + step) // 3 % 7
            right.wanted[_ROWS - 1 - row] = tile
            left.wanted[_ROWS - 1 - row] = METER if row < self._incoming else tile
            floor.wanted[row >> 1] = plain
        left.dirty = right.dirty = floor.dirty = 1
