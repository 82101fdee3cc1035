"""Remembers the bytes that Blinka composed for a tile, so that sending it again is quick.

A game changes a few tiles and refreshes, hundreds of times a second, and Blinka composes each
pixel in Python. When tiles of one grid are all that has changed, and they are opaque and uncovered,
the same pixels are sent from here. Any other refresh is Blinka's own.
"""

import struct
import sys
from collections.abc import Callable, Iterator
from typing import Any

_MUTATORS = (
    *("insert", "pop", "remove", "sort", "__setitem__", "__delitem__"),
    *("make_opaque", "make_transparent", "_set_dirty_area"),
)


class TileCache:
    """Attaches itself to a sandbox's copy of Blinka's classes."""

    def __init__(self, screen: Any, displayio: Any, vectorio: Any, display_class: Any) -> None:
        self._screen = screen
        self._group_class = displayio.Group
        self._area_class = sys.modules["displayio._area"].Area
        self._touched: Any = None  # the grid whose tiles have been set since the last refresh
        self._only_tiles = False  # nothing else has changed since then
        self._places: dict[tuple[Any, int], tuple[Any, bytes, bytes]] = {}
        self._pixels: dict[tuple[Any, Any, int], bytes] = {}
        grid_class, set_tile = displayio.TileGrid, displayio.TileGrid._set_tile
        refresh = display_class._refresh_display

        def note_tile(grid: Any, x: int, y: int, tile: int) -> None:
            if self._touched is not grid:
                self._only_tiles = self._only_tiles and self._touched is None
                self._touched = grid
            set_tile(grid, x, y, tile)

        def refresh_quickly(display: Any) -> None:
            if not (self._only_tiles and (self._touched is None or self._send(self._touched))):
                refresh(display)
            self._touched, self._only_tiles = None, True

        grid_class._set_tile = note_tile
        display_class._refresh_display = refresh_quickly
        shapes = {*vectorio.Rectangle.__mro__[:-1], vectorio.Circle, vectorio.Polygon}
        for kind in (displayio.Group, displayio.Palette, displayio.Bitmap, *shapes):
            self._watch(kind, _MUTATORS)
        self._watch(grid_class, ())
        self._watch(display_class, ("__init__",))

    def _watch(self, kind: type, methods: tuple[str, ...]) -> None:
        for name, member in list(vars(kind).items()):
            if name in methods:
                setattr(kind, name, self._noting(member, forget=True))
            elif isinstance(member, property) and member.fset and name != "brightness":
                # Pixels are remembered for each palette, so swapping one spoils nothing.
                setter = self._noting(member.fset, forget=name != "pixel_shader")
                setattr(kind, name, member.setter(setter))

    def _noting(self, change: Callable[..., Any], forget: bool) -> Callable[..., Any]:
        def note_change(*args: Any, **options: Any) -> Any:
            self._only_tiles = False
            if forget:
                self._places.clear()
                self._pixels.clear()
            return change(*args, **options)

        return note_change

    def _send(self, grid: Any) -> bool:
        """Send every tile in the grid's dirty box, or nothing. Returns which."""
        if self._screen.display._core.colorspace.depth == 1:
            return False  # Its areas grow to whole pages, which other layers share.
        box, width, height = grid._dirty_area, grid._tile_width, grid._tile_height
        sends = []
        for row in range(box.y1 // height, box.y2 // height):
            start = row * grid._width_in_tiles
            for index in range(start + box.x1 // width, start + box.x2 // width):
                place = self._places.get((grid, index)) or self._learn_place(grid, index)
                if not place:
                    return False
                key = grid, grid._pixel_shader, grid._tiles[index]
                pixels = self._pixels.get(key) or self._learn_pixels(key, place[0])
                if not pixels:
                    return False
                sends.append((place, pixels))
        write = self._screen.panel.write
        for (_, columns, rows), pixels in sends:
            write(b"\x2a", False)
            write(columns, True)
            write(b"\x2b", False)
            write(rows, True)
            write(b"\x2c", False)
            write(pixels, True)
        grid._partial_change = grid._needs_refresh = False
        return True

    def _learn_place(self, grid: Any, index: int) -> tuple[Any, bytes, bytes] | None:
        """A cell's area and its window on the panel, if all of it can be seen."""
        core, transform = self._screen.display._core, grid._absolute_transform
        if transform is None or grid.flip_x or grid.flip_y or grid.transpose_xy:
            return None
        x = grid.x + index % grid.width * grid.tile_width
        y = grid.y + index // grid.width * grid.tile_height
        xs, ys = (x, x + grid.tile_width), (y, y + grid.tile_height)
        if transform.transpose_xy:
            xs, ys = ys, xs
        x1, x2 = sorted(transform.x + transform.dx * x for x in xs)
        y1, y2 = sorted(transform.y + transform.dy * y for y in ys)
        area, overlap = self._area_class(x1, y1, x2, y2), self._area_class()
        if not core.area.compute_overlap(area, overlap) or overlap != area:
            return None
        layers = self._from_the_top(core.current_group)
        over = (layer for layer in layers if area.compute_overlap(layer._current_area, overlap))
        if next(over, None) is not grid:
            return None
        columns = struct.pack(">HH", x1 + core.colstart, x2 + core.colstart - 1)
        rows = struct.pack(">HH", y1 + core.rowstart, y2 + core.rowstart - 1)
        self._places[grid, index] = place = area, columns, rows
        return place

    def _learn_pixels(self, key: tuple[Any, Any, int], area: Any) -> bytes | None:
        """Have Blinka compose a cell, and keep its bytes if it is opaque."""
        size, colorspace = area.size(), self._screen.display._core.colorspace
        mask, buffer = (memoryview(bytearray(4 * size)).cast("I") for _ in range(2))
        if not key[0]._fill_area(colorspace, area, mask, buffer):
            return None
        self._pixels[key] = pixels = buffer.tobytes()[: 2 * size]
        return pixels

    def _from_the_top(self, layer: Any) -> Iterator[Any]:
        if layer is None or layer.hidden:
            return
        if isinstance(layer, self._group_class):
            for child in reversed(layer._layers):
                yield from self._from_the_top(child)
        else:
            yield layer
