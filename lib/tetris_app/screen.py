"""What every screen has: the events that the main loop sends, and ways to draw."""

import vectorio

from tetris_app.text import CENTRE, END, START, Text
from tetris_app.theme import BACK, BAND, TEXT

if False:
    from tetris_app.app import App


class Screen:
    """Positions are in screen pixels; `unit` of them make one pixel of the font."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.name = ""
        self.nap_s = 0.008  # how long the loop sleeps when there is nothing to do
        self.unit = app.scale
        # Lines of a page are `columns` letters long and begin at `left`.
        self.columns = min(22, app.width // app.font.width - 1)
        self.left = (app.width - self.columns * app.font.width) // 2
        self.box(0, 0, app.width, app.height, BACK)

    def shown(self) -> None:
        """The screen has just appeared on the panel."""

    def press(self, button: int) -> None:
        """A button went down."""

    def release(self, button: int) -> None:
        """A button came up."""

    def tick(self) -> None:
        """A 60 Hz frame has passed."""

    def work(self, now: int) -> bool:
        """Do what cannot wait for a frame. Returns True to keep the loop from sleeping."""
        return False

    def box(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        """Draw a filled rectangle."""
        palette = self.app.theme.palette
        shape = vectorio.Rectangle(pixel_shader=palette, width=width, height=height, x=x, y=y)
        shape.color_index = colour
        self.app.painter.layers.append(shape)

    def line(
        self, columns: int, x: int, y: int, colour: int, align: int = START, paper: int = BACK
    ) -> Text:
        """Add an empty line whose text can change."""
        text = Text(self.app.font, self.app.theme.ink(colour, paper), columns, x, y, align)
        self.app.painter.add(text)
        return text

    def text(self, words: str, x: int, y: int, colour: int, align: int = START) -> None:
        """Draw fixed words, which start at `x`, are centred on it or end at it."""
        x -= len(words) * self.app.font.width * align // 2
        self.line(len(words), x, y, colour).write(words)

    def pair(self, name: str, value: str, y: int, colour: int, ink: int) -> None:
        """Draw one row of a table: a name on the left of the page and a value on its right."""
        self.text(name, self.left + self.unit, y, colour)
        self.text(value, self.app.width - self.left, y, ink, END)

    def footer(self) -> int:
        """Draw the band at the bottom of a page, for `say`. Returns where it begins."""
        app, unit = self.app, self.unit
        top = app.height - 11 * unit
        self.box(0, top, app.width, 11 * unit, BAND)
        x = (app.width - 20 * app.font.width) // 2
        self._footer = self.line(20, x, top + 2 * unit, TEXT, CENTRE, BAND)
        return top

    def say(self, words: str) -> None:
        """Put up to twenty letters in the footer."""
        self._footer.write(words)
