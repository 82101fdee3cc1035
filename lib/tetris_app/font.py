"""The pixel font, as tile sheets and as a font for `adafruit_display_text`."""

import bitmaptools
import displayio
from fontio import Glyph

FIRST = 16  # font.txt holds codes 16 to 127: ten symbols, then ASCII
CURSOR, UP, DOWN, LEFT, RIGHT, FULL, EMPTY, LESS, MORE = "\x10\x12\x13\x14\x15\x16\x17\x18\x19"


def load_sheet(name: str, width: int, height: int, scale: int) -> displayio.Bitmap:
    """A picture drawn with `#` and `.` in a file beside this one, enlarged `scale` times."""
    sheet = displayio.Bitmap(width * scale, height * scale, 2)
    strip = displayio.Bitmap(sheet.width, scale, 2)  # Blinka's arrayblit is wrong at an offset
    with open(__file__[: __file__.rindex("font.")] + name, "rb") as file:
        row = file.readline()
        stride = len(row)  # the rest are read by length, which is ten times as quick
        for y in range(0, sheet.height, scale):
            row = row[:width]
            if scale > 1:
                row = row.replace(b"#", b"#" * scale).replace(b".", b"." * scale) * scale
            # A one-bit bitmap takes the lowest bit of each byte: "#" is odd and "." is even.
            bitmaptools.arrayblit(strip, row, 0, 0, strip.width, scale)
            bitmaptools.blit(sheet, strip, 0, y)
            row = file.read(stride)
    return sheet


def scale_for(width: int, height: int) -> int:
    """Screen pixels to one pixel of the font. Every screen is then at least 120 of those square."""
    return 2 if min(width, height) >= 240 else 1


class Font:
    """Glyphs of 6 x 8, enlarged `scale` times."""

    def __init__(self, scale: int) -> None:
        self.sheet = load_sheet("font.txt", 96, 56, scale)
        self.width = 6 * scale
        self.height = self.ascent = 8 * scale
        self.descent = 0

    def get_bounding_box(self) -> "tuple[int, int]":
        return self.width, self.height

    def get_glyph(self, code: int) -> Glyph:
        width = 0 if code == 32 else self.width  # a Label makes no layer for an empty glyph
        return Glyph(self.sheet, code - FIRST, width, self.height, 0, 0, self.width, 0)
