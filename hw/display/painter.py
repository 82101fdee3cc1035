"""Sends only the tiles that changed, most urgent first, in slices short enough to read buttons.

displayio redraws one box round everything written to a TileGrid since the last refresh, and pixels
are the cost. So the painter writes a run of neighbouring tiles, refreshes, and goes on to the next.
"""

import displayio
from micropython import const

if False:
    from collections.abc import Callable

    from busdisplay import BusDisplay

_SLICE_PIXELS = const(300)  # about 2 ms on a Pico; a slice is never less than one tile
_QUEUE = const(32)


class Grid:
    """Up to 30 rows of tiles. Say what is `wanted`; the painter makes it `shown`.

    Whoever writes to `wanted` directly sets the row's bit in `dirty`.
    """

    def __init__(
        self,
        sheet: displayio.Bitmap,
        palette: displayio.Palette,
        tile: "tuple[int, int]",
        size: "tuple[int, int]",
        x: int,
        y: int,
        blank: int = 0,
    ) -> None:
        self.columns, rows = size
        self.tiles = displayio.TileGrid(
            sheet,
            pixel_shader=palette,
            width=self.columns,
            height=rows,
            tile_width=tile[0],
            tile_height=tile[1],
            default_tile=blank,
            x=x,
            y=y,
        )
        self.wanted = bytearray(bytes((blank,)) * (self.columns * rows))
        self.shown = bytearray(self.wanted)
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
    """Paints the grids of one screen; the earlier a grid was added, the sooner it is painted."""

    def __init__(self, display: "BusDisplay") -> None:
        self._display = display
        self.refresh = display.refresh
        self.queue = bytearray(_QUEUE)
        self._queued = 0
        self.clear()

    def clear(self) -> None:
        """Begin a new screen. The old one stays on the panel until `show`."""
        self.grids: list[Grid] = []
        self._queued = 0
        self.layers = displayio.Group()
        self._display.root_group = self.layers

    def add(self, grid: Grid, group: "displayio.Group | None" = None) -> None:
        """Put `grid` on the screen above the layers that are there, or in one that is a group."""
        self.grids.append(grid)
        (self.layers if group is None else group).append(grid.tiles)

    def hurry(self, index: int) -> None:
        """Paint this tile of the first grid before all else. The latest asked for goes first."""
        if self._queued < _QUEUE:
            self.queue[self._queued] = index
            self._queued += 1
        else:
            self.grids[0].dirty |= 1 << index // self.grids[0].columns

    def show(self) -> None:
        """Paint everything now, in one go."""
        for grid in self.grids:
            self._paint_rows(grid, 1 << 29, _no_refresh)
        self.refresh()

    def paint(self) -> bool:
        """Paint one slice. Returns False if there was nothing to do."""
        if self._queued:
            self._paint_queue(self.grids[0])
            return True
        for grid in self.grids:
            if grid.dirty:
                self._paint_rows(grid, _SLICE_PIXELS, self.refresh)
                return True
        return False

    def _paint_queue(self, grid: Grid) -> None:
        budget = _SLICE_PIXELS
        while self._queued and budget > 0:
            self._queued -= 1
            index = self.queue[self._queued]
            tile = grid.wanted[index]
            if tile != grid.shown[index]:
                grid.tiles[index] = grid.shown[index] = tile
                self.refresh()
                budget -= grid.tile_pixels

    def _paint_rows(self, grid: Grid, budget: int, refresh: "Callable[[], object]") -> None:
        wanted = grid.wanted
        shown = grid.shown
        tiles = grid.tiles
        if tiles.pixel_shader is not grid.palette:
            tiles.pixel_shader = grid.palette
            refresh()
            budget -= len(wanted) * grid.tile_pixels
        row = 0
        while grid.dirty and budget > 0:
            while not grid.dirty >> row & 1:
                row += 1
            pending = False
            for index in range(row * grid.columns, (row + 1) * grid.columns):
                if wanted[index] != shown[index]:
                    if budget <= 0:
                        break
                    tiles[index] = shown[index] = wanted[index]
                    budget -= grid.tile_pixels
                    pending = True
                elif pending:
                    refresh()
                    pending = False
            else:
                grid.dirty ^= 1 << row
            if pending:
                refresh()
            budget -= 2 * grid.columns  # looking at a tile takes about as long as two pixels


def _no_refresh() -> None:
    pass
