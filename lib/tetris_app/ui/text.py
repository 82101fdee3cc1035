"""The pixel font, and a line of text as tiles, which costs only the letters that change."""

from struct import pack_into

import bitmaptools
import displayio

from hw.display.painter import Grid

# font.txt holds codes 16 to 127: these symbols and those of `Mode.note`, and then ASCII.
CURSOR, UP, DOWN, LEFT, RIGHT = "\x10", "\x12", "\x13", "\x14", "\x15"
FULL, EMPTY, LESS, MORE, TICK = "\x16", "\x17", "\x18", "\x19", "\x1e"

# Alignments: how many halves of the spare room go before the text.
START, CENTRE, END = 0, 1, 2


def scale_for(width: int, height: int) -> int:
    """Screen pixels to one pixel of the font."""
    return 2 if min(width, height) >= 240 else 1


def wrap(text: str, columns: int) -> "list[str]":
    """Break `text` into lines, between words where it can."""
    lines = []
    while len(text) > columns:
        cut = text.rfind(" ", 1, columns + 1)
        if cut < 0:
            cut = text.rfind("/", 0, columns) + 1 or columns
        lines.append(text[:cut].rstrip())
        text = text[cut:].lstrip()
    return lines + [text]


class Font:
    """Glyphs of 6 x 8, enlarged `scale` times. A letter's tile is its code, and tile 0 is blank."""

    def __init__(self, scale: int) -> None:
        self.scale = scale
        self.width = 6 * scale
        self.height = 8 * scale
        sheet = self.sheet = displayio.Bitmap(16 * self.width, 8 * self.height, 2)
        strip = displayio.Bitmap(sheet.width, scale, 2)  # Blinka's arrayblit is wrong at an offset
        with open(
            __file__[: __file__.rindex("tetris_app")] + "tetris_app/ui/font.txt", "rb"
        ) as file:
            row = file.readline()
            stride = len(row)  # the rest are read by length, which is ten times as quick
            for y in range(self.height, sheet.height, scale):
                row = row[:96]
                if scale > 1:
                    row = row.replace(b"#", b"#" * scale).replace(b".", b"." * scale) * scale
                # A one-bit bitmap takes the lowest bit of each byte: "#" is odd and "." is even.
                bitmaptools.arrayblit(strip, row, 0, 0, strip.width, scale)
                bitmaptools.blit(sheet, strip, 0, y)
                row = file.read(stride)


class Text(Grid):
    """Room for `columns` letters."""

    def __init__(
        self, font: Font, ink: displayio.Palette, columns: int, x: int, y: int, align: int = START
    ) -> None:
        super().__init__(font.sheet, ink, (font.width, font.height), (columns, 1), x, y)
        self._align = align
        self._format = f"{columns}s"

    def write(self, text: "str | bytes | bytearray") -> None:
        """Replace the line. Only a `str` allocates."""
        if isinstance(text, str):
            text = text.encode()
        index = (self.columns - len(text)) * self._align // 2
        if len(text) > self.columns:
            raise ValueError("text too long for its line: " + repr(text))
        wanted = self.wanted
        pack_into(self._format, wanted, 0, b"" if index else text)  # it pads with blanks
        if index:
            for code in text:
                wanted[index] = code
                index += 1
        self.dirty = 1


def write_wrapped(texts: "list[Text]", words: str) -> None:
    """Spread words over lines of one width. It is an IndexError if they need more."""
    lines = wrap(words, texts[0].columns)
    for row in range(max(len(lines), len(texts))):
        texts[row].write(lines[row] if row < len(lines) else "")
