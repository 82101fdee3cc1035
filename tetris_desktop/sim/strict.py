"""Makes Blinka's displayio and bitmaptools refuse what the firmware refuses.

The classes are changed in place, because Blinka takes its quick paths only for its own types.
"""

from typing import Any

_MOST_TILES = 256  # in CircuitPython 9


def tighten_displayio(displayio: Any) -> None:
    """Check tile indices, pixel positions and pixel values."""
    bitmap, grid, palette = displayio.Bitmap, displayio.TileGrid, displayio.Palette
    get_pixel, set_pixel, fill = bitmap.__getitem__, bitmap.__setitem__, bitmap.fill
    make_grid, set_colour = grid.__init__, palette.__setitem__

    def checked_get_pixel(self: Any, index: Any) -> int:
        return get_pixel(self, _position(index, self._bmp_width, self._bmp_height))

    def checked_set_pixel(self: Any, index: Any, value: int) -> None:
        _check("value", value, 0, self._bitmask)
        set_pixel(self, _position(index, self._bmp_width, self._bmp_height), value)

    def checked_fill(self: Any, value: int) -> None:
        _check("value", value, 0, self._bitmask)
        fill(self, value)

    def checked_make_grid(self: Any, *args: Any, **options: Any) -> None:
        for name in options.keys() - {"pixel_shader", "bitmap"}:
            _check(name, options[name], -32768, 32767)
        make_grid(self, *args, **options)
        _check("tiles in a sheet", self._tiles_in_bitmap, 1, _MOST_TILES)
        _check("default_tile", options.get("default_tile", 0), 0, self._tiles_in_bitmap - 1)

    def checked_get_tile(self: Any, index: Any) -> int:
        x, y = _position(index, self._width_in_tiles, self._height_in_tiles)
        return self._tiles[y * self._width_in_tiles + x]

    def checked_set_tile(self: Any, index: Any, tile: int) -> None:
        x, y = _position(index, self._width_in_tiles, self._height_in_tiles)
        if not 0 <= tile < self._tiles_in_bitmap:
            raise ValueError("Tile index out of bounds")
        self._set_tile(x, y, tile)

    def checked_set_colour(self: Any, index: int, colour: Any) -> None:
        _check("index", index, 0, len(self) - 1, IndexError)
        set_colour(self, index, colour)

    bitmap.__getitem__, bitmap.__setitem__ = checked_get_pixel, checked_set_pixel
    bitmap.fill = checked_fill
    grid.__init__ = checked_make_grid
    grid.__getitem__, grid.__setitem__ = checked_get_tile, checked_set_tile
    palette.__setitem__ = checked_set_colour


def tighten_bitmaptools(tools: Any) -> None:
    """Check rectangles and values."""
    fill_region, blit = tools.fill_region, tools.blit

    def checked_fill_region(bitmap: Any, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
        _check("value", value, 0, bitmap._bitmask)
        _check_rectangle(bitmap, x1, y1, x2, y2)
        fill_region(bitmap, x1, y1, x2, y2, value)

    def checked_blit(target: Any, source: Any, x: int, y: int, **options: Any) -> None:
        _check("x", x, 0, target.width)
        _check("y", y, 0, target.height)
        whole = {"x1": 0, "y1": 0, "x2": source.width, "y2": source.height}
        _check_rectangle(source, *(options.get(name, whole[name]) for name in whole))
        if target._bits_per_value < source._bits_per_value:
            raise ValueError("source palette too large")
        blit(target, source, x, y, **options)

    tools.fill_region, tools.blit = checked_fill_region, checked_blit


def _check(name: str, value: int, low: int, high: int, error: type[Exception] = ValueError) -> None:
    if not isinstance(value, int):
        raise TypeError(f"can't convert {type(value).__name__} to int")
    if not low <= value <= high:
        raise error(f"{name} must be {low}-{high}")


def _check_rectangle(bitmap: Any, x1: int, y1: int, x2: int, y2: int) -> None:
    _check("x1", x1, 0, bitmap.width)
    _check("y1", y1, 0, bitmap.height)
    _check("x2", x2, x1, bitmap.width)
    _check("y2", y2, y1, bitmap.height)


def _position(index: Any, width: int, height: int) -> tuple[int, int]:
    if type(index) is int and 0 <= index < width * height:
        return index % width, index // width
    x, y = (index % width, index // width) if isinstance(index, int) else index
    _check("x", x, 0, width - 1, IndexError)
    _check("y", y, 0, height - 1, IndexError)
    return x, y
