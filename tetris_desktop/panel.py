"""A colour display's controller: bytes in, picture out."""

from collections.abc import Callable

from PIL import Image

_SET_COLUMNS = 0x2A
_SET_ROWS = 0x2B
_WRITE_PIXELS = 0x2C
_SLEEP, _WAKE, _OFF, _ON = 0x10, 0x11, 0x28, 0x29
# The SSD1351 has commands of its own. All the others share those above.
_SSD1351 = {0x15: _SET_COLUMNS, 0x75: _SET_ROWS, 0x5C: _WRITE_PIXELS, 0xAE: _OFF, 0xAF: _ON}
_SSD1351 |= dict.fromkeys((_SLEEP, _WAKE, _OFF, _ON), 0)


class Panel:
    """The glass of one display, given the arguments that its driver is given.

    The glass is taken to be mounted, and its colours ordered, as the driver's set-up assumes.
    `pixels` counts every pixel received. `on_window(x, y, width, height)`, if set, is called
    with the player's coordinates when the last pixel of a window arrives. `asleep` is whether it
    has been told to save power.
    """

    def __init__(
        self,
        width: int = 160,
        height: int = 128,
        rotation: int = 0,
        colstart: int = 0,
        rowstart: int = 0,
        ssd1351: bool = False,
    ) -> None:
        self.asleep = not ssd1351
        self._switched_on = False
        self._dialect = _SSD1351 if ssd1351 else {}
        self.width = width
        self.height = height
        self.pixels = 0
        self.on_window: Callable[[int, int, int, int], None] | None = None
        self._rotation = rotation
        self._colstart = colstart
        self._rowstart = rowstart
        self._columns, self._rows = (height, width) if rotation % 180 else (width, height)
        self._memory = bytearray(width * height * 2)
        # Windows not yet copied to memory, oldest first. Most are overwritten before anyone looks.
        self._windows: dict[tuple[int, int, int, int], bytes] = {}
        self._command = 0
        self._data = b""
        self._left = self._top = 0
        self._right, self._bottom = self._columns, self._rows

    @property
    def on(self) -> bool:
        """Whether it is showing its memory."""
        return self._switched_on and not self.asleep

    def turn(self, rotation: int) -> None:
        """Look at it from another side."""
        if (rotation - self._rotation) % 180:
            self.width, self.height = self.height, self.width
        self._rotation = rotation

    def write(self, data: bytes, is_data: bool) -> None:
        """Take bytes from the bus, in chunks of any size. `is_data` is the D/C line's level."""
        if not is_data:
            if data:
                self._command = command = self._dialect.get(data[-1], data[-1])
                self._data = b""
                if command in (_SLEEP, _WAKE):
                    self.asleep = command == _SLEEP
                elif command in (_OFF, _ON):
                    self._switched_on = command == _ON
            return
        before = len(self._data)
        self._data = data = self._data + data
        if self._command == _WRITE_PIXELS:
            self.pixels += len(data) // 2 - before // 2
            if before < (self._right - self._left) * (self._bottom - self._top) * 2 <= len(data):
                self._fill_window(data)
        elif len(data) == 4 or (len(data) == 2 and self._dialect):
            half = len(data) // 2
            first, end = int.from_bytes(data[:half]), int.from_bytes(data[half:]) + 1
            if self._command == _SET_COLUMNS:
                self._left, self._right = first - self._colstart, end - self._colstart
            elif self._command == _SET_ROWS:
                self._top, self._bottom = first - self._rowstart, end - self._rowstart

    def image(self) -> Image.Image:
        """The picture as the player sees it, of every window that has arrived whole."""
        for (left, top, right, bottom), data in self._windows.items():
            span, at = (right - left) * 2, (top * self._columns + left) * 2
            for start in range(0, span * (bottom - top), span):
                self._memory[at : at + span] = data[start : start + span]
                at += self._columns * 2
        self._windows.clear()
        swapped = bytearray(len(self._memory))
        swapped[0::2], swapped[1::2] = self._memory[1::2], self._memory[0::2]
        image = Image.frombytes("RGB", (self._columns, self._rows), swapped, "raw", "BGR;16")
        return image.rotate(self._rotation, expand=True)

    def _fill_window(self, data: bytes) -> None:
        left, top, right, bottom = self._left, self._top, self._right, self._bottom
        columns, rows = self._columns, self._rows
        if left < 0 or top < 0 or right > columns or bottom > rows:
            raise ValueError(
                f"columns {left} to {right - 1}, rows {top} to {bottom - 1} "
                f"lie off a panel of {columns} by {rows}"
            )
        window = left, top, right, bottom
        self._windows.pop(window, None)
        self._windows[window] = data
        if self.on_window:
            for _ in range(self._rotation // 90):
                left, top, right, bottom = top, columns - right, bottom, columns - left
                columns, rows = rows, columns
            self.on_window(left, top, right - left, bottom - top)
