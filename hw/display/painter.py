"""Sends only the tiles that changed, most urgent first, in slices short enough to read buttons.

displayio redraws one box round everything written to a TileGrid since the last refresh, and pixels
are the cost. So the painter writes a run of neighbouring tiles, refreshes, and goes on to the next.
"""

import displayio
from micropython import const

if False:
    from collections.abc import Callable

    from busdisplay import BusDisplay

_SLICE_PIXELS = const(300)  # about 1.5 ms on a Pico; a slice is never less than one tile
_REFRESH_PIXELS = const(20)  # what a refresh costs before its first pixel


class Grid:
    """Up to 30 rows of tiles. Say what is `wanted`; the painter makes it `shown`.

    Whoever writes to `wanted` directly sets the row's bit in `dirty`. A grid that is one tile wide
    counts as a single row.
    """

    def __init__(
        self,
        sheet: displayio.Bitmap,
        palette: displayio.Palette,
        tile: "tuple[int, int]",
        size: "tuple[int, int]",
        x: int,
        y: int,
    ) -> None:
        columns, rows = size
        self.tiles = displayio.TileGrid(
            sheet,
            pixel_shader=palette,
            width=columns,
            height=rows,
            tile_width=tile[0],
            tile_height=tile[1],
            x=x,
            y=y,
        )
        self.columns = columns if columns > 1 else rows
        self.wanted = bytearray(columns * rows)
        self.shown = bytearray(columns * rows)
        self.palette = palette
        self.tile_pixels = tile[0] * tile[1]
        self.dirty = 0

    def put(self, index: int, tile: int) -> None:
        """Want `tile` at `index`, counting along the rows from the top left."""
        if self.wanted[index] != tile:
            self.wanted[index] = tile
            self.dirty |= 1 << index // self.columns

    def recolour(self, palette: displayio.Palette) -> None:
        """Want another palette. The whole grid is then one slice, so keep this to small ones."""
        if palette is not self.palette:
            self.palette = palette
            self.dirty |= 1


class Painter:
    """Paints the grids of one screen. `refresh` does nothing until that screen has been shown."""

    def __init__(self, display: "BusDisplay") -> None:
        self._display = display
        self.clear()

    def clear(self) -> None:
        """Begin a new screen. The old one stays on the panel until `show`."""
        self.grids: list[Grid] = []
        self.refresh: Callable[[], object] = _no_refresh
        self.layers = displayio.Group()
        self._display.root_group = self.layers

    def add(self, grid: Grid, urgent: bool = False, group: "displayio.Group | None" = None) -> None:
        """Put `grid` above all that is there. It is painted after them, or if `urgent`, before."""
        self.grids.insert(0 if urgent else len(self.grids), grid)
        (self.layers if group is None else group).append(grid.tiles)

    def fix(self, grid: Grid) -> None:
        """Paint a grid that will never change, and keep only its tiles."""
        self._paint_rows(grid, 1 << 29)
        self.grids.remove(grid)

    def show(self) -> None:
        """Paint everything now, in one go."""
        self.refresh = _no_refresh
        for grid in self.grids:
            self._paint_rows(grid, 1 << 29)
        self.refresh = self._display.refresh
        self.refresh()

    def paint(self) -> bool:
        """Paint one slice. Returns False if there was nothing to do."""
        for grid in self.grids:
            if grid.dirty:
                self._paint_rows(grid, _SLICE_PIXELS)
                return True
        return False

    def _paint_rows(self, grid: Grid, budget: int) -> None:
        wanted = grid.wanted
        shown = grid.shown
        tiles = grid.tiles
        columns = grid.columns
        refresh = self.refresh
        if tiles.pixel_shader is not grid.palette:
            tiles.pixel_shader = grid.palette
            refresh()
            budget -= len(wanted) * grid.tile_pixels
        if wanted == shown:
            grid.dirty = 0
        row = 0
        while grid.dirty and budget > 0:
            while not grid.dirty >> row & 1:
                row += 1
            pending = False
            for index in range(row * columns, (row + 1) * columns):
                if wanted[index] != shown[index]:
                    if budget <= 0:
                        break
                    tiles[index] = shown[index] = wanted[index]
                    budget -= grid.tile_pixels
                    pending = True
                elif pending:
                    refresh()
                    budget -= _REFRESH_PIXELS
                    pending = False
            else:
                grid.dirty ^= 1 << row
            if pending:
                refresh()
                budget -= _REFRESH_PIXELS
            budget -= 2 * columns  # looking at a tile takes about as long as two pixels


def _no_refresh() -> None:
    pass
