"""The held piece and the coming ones."""

from struct import pack_into

from hw.display.painter import Grid
from tetris_app.ui.text import CENTRE
from tetris_app.ui.theme import DIM, FRAME, WELL
from tetris_core.pieces import CELLS, GARBAGE, HEIGHTS, WIDTHS

if False:
    from typing import Any

    from displayio import Bitmap

    from tetris_app.play.layout import Box, Layout
    from tetris_app.ui.screen import Screen


class Previews:
    """Each piece has 8 x 4 tiles, and a row of tiles lies between one and the next."""

    def __init__(self, screen: "Screen", layout: "Layout", sheet: "Bitmap", game: "Any") -> None:
        self._game = game
        self._count = layout.previews
        self._sheet = sheet
        self._hold = self._frame(screen, layout, "HOLD", layout.hold, 1)
        self._next = self._frame(screen, layout, "NEXT", layout.next, self._count)
        self.update()

    def update(self) -> None:
        game = self._game
        if self._hold:
            _draw(self._hold, 0, game.held, game.held if game.can_hold else GARBAGE)
        if self._next:
            for index in range(self._count):
                kind = game.preview(index)
                _draw(self._next, index, kind, kind)

    def _frame(
        self, screen: "Screen", layout: "Layout", caption: str, box: "Box | None", count: int
    ) -> "Grid | None":
        if not box:
            return None
        unit, half, y = screen.unit, layout.mini // 2, box.y
        middle = box.x + box.width // 2
        if layout.roomy:
            screen.app.painter.fix(screen.text(caption, middle, y, DIM, CENTRE))
            y += 9 * unit
        height = box.y + box.height - y
        screen.box(box.x, y, box.width, height, FRAME)
        screen.box(box.x + unit, y + unit, box.width - 2 * unit, height - 2 * unit, WELL)
        size = (8, 5 * count - 1)
        palette = screen.app.theme.palette
        grid = Grid(self._sheet, palette, (half, half), size, middle - 4 * half, y + 3 * unit)
        screen.app.painter.add(grid)
        return grid


def _draw(grid: Grid, slot: int, kind: int, colour: int) -> None:
    wanted = grid.wanted
    pack_into("32s", wanted, 40 * slot, b"")  # a slice would allocate
    grid.dirty |= 15 << 5 * slot
    shape = kind * 4
    origin = 40 * slot + 8 * HEIGHTS[shape] + 4 - WIDTHS[shape]
    upper = 2 * colour
    lower = upper + 2 * (GARBAGE + 1)
    for i in range(4 * shape, 4 * shape + 4 if kind else 0):
        at = origin + CELLS[i] % 10 * 2 - CELLS[i] // 10 * 16
        wanted[at] = upper
        wanted[at + 1] = upper + 1
        wanted[at + 8] = lower
        wanted[at + 9] = lower + 1
