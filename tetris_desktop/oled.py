"""A 128x64 one-bit panel, SSD1306 or SH1106: bytes in, picture out."""

from collections.abc import Callable

from PIL import Image

WIDTH, HEIGHT = 128, 64
CONTROLLERS = ("ssd1306", "sh1106")
_SET_MODE, _SET_COLUMNS, _SET_PAGES = 0x20, 0x21, 0x22  # the SSD1306 alone has these
_BY_PAGE = 2
_OFF, _ON = 0xAE, 0xAF
_ARGUMENTS = dict.fromkeys(b"\x81\x8d\xa8\xad\xd3\xd5\xd9\xda\xdb", 1)
_SSD1306_ARGUMENTS = _ARGUMENTS | {_SET_MODE: 1, _SET_COLUMNS: 2, _SET_PAGES: 2}


class Oled:
    """Takes the place of a `Panel`. Each `write` of data is one whole transfer on the bus.

    The glass is taken to be mounted as the driver assumes. The SH1106's begins at column 2.
    """

    def __init__(self, controller: str, rotation: int = 0) -> None:
        self.pixels = 0
        self.on_window: Callable[[int, int, int, int], None] | None = None
        self.on = False
        self.turn(rotation)
        self._arguments = _SSD1306_ARGUMENTS if controller == "ssd1306" else _ARGUMENTS
        self._first_column = 0 if controller == "ssd1306" else 2
        self._memory = bytearray(WIDTH * HEIGHT // 8)
        self._command = b""
        self._mode = _BY_PAGE
        self._columns, self._pages = (0, WIDTH - 1), (0, 7)
        self._column = self._page = 0

    @property
    def asleep(self) -> bool:
        """Whether it has been told to save power, which on an OLED is to be off."""
        return not self.on

    def turn(self, rotation: int) -> None:
        """Look at it from another side."""
        self._rotation = rotation
        self.width, self.height = (HEIGHT, WIDTH) if rotation % 180 else (WIDTH, HEIGHT)

    @staticmethod
    def aims(command: bytes) -> bool:
        """Whether these commands choose where pixels go, as against setting the panel up."""
        return command[0] < 0x20 or command[0] in (_SET_COLUMNS, _SET_PAGES, *range(0xB0, 0xB8))

    def write(self, data: bytes, is_data: bool) -> None:
        """Take commands, or columns of eight pixels."""
        if is_data:
            self._paint(data)
            return
        for byte in data:
            self._command += bytes([byte])
            if len(self._command) > self._arguments.get(self._command[0], 0):
                self._obey(*self._command)
                self._command = b""

    def image(self) -> Image.Image:
        """The picture as the player sees it, in white on black."""
        pages = HEIGHT // 8
        by_column = b"".join(self._memory[x::WIDTH] for x in range(WIDTH))
        image = Image.frombytes("1", (8 * pages, WIDTH), by_column, "raw", "1;R")
        image = image.transpose(Image.Transpose.TRANSPOSE).convert("RGB")
        return image.rotate(self._rotation, expand=True)

    def _obey(self, command: int, *arguments: int) -> None:
        if command == _SET_MODE and arguments:
            self._mode = arguments[0] & 3
        elif command == _SET_COLUMNS and arguments:
            self._columns, self._column = (arguments[0], arguments[1]), arguments[0]
        elif command == _SET_PAGES and arguments:
            self._pages, self._page = (arguments[0], arguments[1]), arguments[0]
        elif command in (_OFF, _ON):
            self.on = command == _ON
        elif command < 0x10:
            self._column = self._column & 0xF0 | command
        elif command < 0x20:
            self._column = self._column & 0x0F | (command & 0x0F) << 4
        elif 0xB0 <= command < 0xB8:
            self._page = command & 7

    def _paint(self, data: bytes) -> None:
        places = []
        for byte in data:
            x = self._column - self._first_column
            if 0 <= x < WIDTH:
                self._memory[self._page * WIDTH + x] = byte
                places.append((x, self._page))
            self._column += 1
            if self._mode != _BY_PAGE and self._column > self._columns[1]:
                self._column = self._columns[0]
                self._page = self._page + 1 if self._page < self._pages[1] else self._pages[0]
        self.pixels += 8 * len(data)
        if places and self.on_window:
            xs, pages = zip(*places, strict=True)
            left, top, right, bottom = min(xs), 8 * min(pages), max(xs) + 1, 8 * max(pages) + 8
            columns, rows = WIDTH, HEIGHT
            for _ in range(self._rotation // 90):
                left, top, right, bottom = top, columns - right, bottom, columns - left
                columns, rows = rows, columns
            self.on_window(left, top, right - left, bottom - top)
