"""What every screen has: the events that the main loop sends, and ways to draw."""

import displayio

from tetris_app.ui.text import CENTRE, START, Text, write_wrapped
from tetris_app.ui.theme import BACK, BAND, TEXT

try:
    from vectorio import Rectangle
except ImportError:  # some M4 boards
    Rectangle = None  # type: ignore[assignment, misc]

if False:
    from typing import Any


def rectangle(
    palette: displayio.Palette, colour: int, x: int, y: int, width: int, height: int
) -> "Any":
    """A layer of one of the palette's colours."""
    if Rectangle is not None:  # a quarter quicker to draw than tiles
        shape = Rectangle(pixel_shader=palette, width=width, height=height, x=x, y=y)
        shape.color_index = colour
        return shape
    ink = displayio.Palette(1)
    ink[0] = palette[colour] or 0
    row = displayio.Bitmap(width, 1, 1)
    return displayio.TileGrid(row, pixel_shader=ink, height=height, x=x, y=y)


class Screen:
    """Positions are in screen pixels; `unit` of them make one pixel of the font."""

    name = ""
    nap_s = 0.008  # how long the loop sleeps when there is nothing to do

    def __init__(self, app: "Any") -> None:
        self.app = app
        self.unit = app.font.scale
        self.letters = app.width // app.font.width  # that fit across the panel
        self.footer_lines: list[Text] = []
        if not app.theme.one_bit:  # where nothing is drawn, the panel is dark
            self.box(0, 0, app.width, app.height, BACK)

    def press(self, button: int) -> None:
        """A button went down."""

    def release(self, button: int) -> None:
        """A button came up."""

    def tick(self) -> None:
        """A 60 Hz frame has passed."""

    def after_tick(self) -> None:
        """Show what that frame changed. The buttons have been read in between."""

    def work(self, now: int) -> bool:
        """Do what cannot wait for a frame, such as a repeat. Returns whether there was any."""
        return False

    def think(self) -> bool:
        """Do a slice of a long job, when there is nothing to paint. False if none is left."""
        return False

    def unplugged(self, part: str) -> None:
        """A part has stopped answering, or with "" is back."""
        self.say(part + " is gone" if part else "")

    def box(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        """Draw a filled rectangle."""
        app = self.app
        app.painter.layers.append(rectangle(app.theme.palette, colour, x, y, width, height))

    def line(
        self, columns: int, x: int, y: int, colour: int, align: int = START, paper: int = BACK
    ) -> Text:
        """Add an empty line whose text can change."""
        text = Text(self.app.font, self.app.theme.ink(colour, paper), columns, x, y, align)
        self.app.painter.add(text)
        return text

    def text(self, words: str, x: int, y: int, colour: int, align: int = START) -> Text:
        """Draw fixed words, which start at `x`, are centred on it or end at it."""
        x -= len(words) * self.app.font.width * align // 2
        text = self.line(len(words), x, y, colour)
        text.write(words)
        return text

    def footer(self) -> int:
        """Draw the band at the bottom of a page, for `say`. Returns where it begins."""
        app, unit = self.app, self.unit
        columns = min(20, self.letters)
        rows = 1 if columns == 20 else 2 if columns > 14 else 3
        padding = 2 if app.height >= 96 else 1
        top = app.height - (8 * rows + 2 * padding - 1) * unit
        self.box(0, top, app.width, app.height - top, BAND)
        x = (app.width - columns * app.font.width) // 2
        for row in range(rows):
            y = top + (padding + 8 * row) * unit
            self.footer_lines.append(self.line(columns, x, y, TEXT, CENTRE, BAND))
        return top

    def say(self, words: str) -> bool:
        """Put up to twenty letters in the footer. Returns False if there is no footer."""
        if self.footer_lines:
            write_wrapped(self.footer_lines, words)
        return bool(self.footer_lines)
