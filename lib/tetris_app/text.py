"""A line of text as tiles, so that changing it costs only the letters that differ."""

from micropython import const

from hw.display.painter import Grid
from tetris_app.font import FIRST

if False:
    from displayio import Palette

    from tetris_app.font import Font

_SPACE = const(16)

# Alignments: how many halves of the spare room go before the text.
START, CENTRE, END = 0, 1, 2


class Text(Grid):
    """Room for `columns` letters."""

    def __init__(
        self, font: "Font", ink: "Palette", columns: int, x: int, y: int, align: int = START
    ) -> None:
        super().__init__(font.sheet, ink, (font.width, font.height), (columns, 1), x, y, _SPACE)
        self.align = align

    def write(self, text: "str | bytes | bytearray") -> None:
        """Replace the line. Only a `str` allocates."""
        if isinstance(text, str):
            text = text.encode()
        length = len(text)
        if length > self.columns:
            raise ValueError("text too long for its line: " + repr(text))
        wanted = self.wanted
        for index in range(self.columns):
            wanted[index] = _SPACE
        index = (self.columns - length) * self.align // 2
        for code in text:
            wanted[index] = code - FIRST
            index += 1
        self.dirty = 1
