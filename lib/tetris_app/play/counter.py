"""One of a mode's figures, kept up to date beside the well."""

from struct import pack_into

from micropython import const

from tetris_app.ui.text import Text
from tetris_app.ui.theme import BACK, DIM, TEXT, WELL
from tetris_core.figures import AHEAD, CLOCK, HUNDREDTHS, NO_VALUE, WORD

if False:
    from typing import Any

    from tetris_app.play.layout import Box
    from tetris_app.ui.screen import Screen
    from tetris_core.figures import Figure

_ZERO = const(48)
_COLON = const(58)
_POINT = const(46)
_PLUS = const(43)
_MINUS = const(45)
_THOUSANDS = const(75)  # K
_MILLIONS = const(77)  # M


class Counter(Text):
    """A value that outgrows its room loses its least digits: 12:34.5 is 12:34, and 123456 123K."""

    def __init__(self, screen: "Screen", box: "Box", figure: "Figure", game: "Any") -> None:
        app, unit = screen.app, screen.unit
        self.figure = figure
        self._game = game
        self._caption = b""  # on the number's own line, where it gives way to a long one
        x, y, paper = box.x, box.y, BACK
        if box.height == app.font.height:
            self._caption = figure.name.encode()
        else:
            app.painter.fix(screen.text(figure.name, x + box.width % app.font.width, y, DIM))
            y = box.y + box.height - app.font.height
        if box.width % app.font.width:
            screen.box(x, y - 2 * unit, box.width, 10 * unit, WELL)
            x, y, paper = x + unit, y - unit // 2, WELL
        super().__init__(app.font, app.theme.ink(TEXT, paper), box.width // app.font.width, x, y)
        app.painter.add(self)
        self._limit = 10 ** min(9, self.columns)
        self._ticks = 6 if figure.style in (CLOCK, AHEAD) else 1  # to the least digit
        self._value = NO_VALUE - 1
        self.tick()

    def tick(self) -> None:
        value = self.figure.read(self._game)
        if value != NO_VALUE:
            value //= self._ticks
        if value != self._value:
            self._value = value
            pack_into(self._format, self.wanted, 0, self._caption)
            self.dirty = 1
            at = self._write(value, self.columns - 1)
            for index in range(at + 1 if at < len(self._caption) else 0):
                self.wanted[index] = 0

    def _write(self, value: int, at: int) -> int:
        """Each of these writes leftwards from `at`, and returns the next place."""
        style, limit = self.figure.style, self._limit
        if value == NO_VALUE:
            return self._sign(_MINUS, at)
        if style == WORD and value < len(self.figure.words):
            word = self.figure.words[value]
            for index in range(len(word)):
                at = self._sign(word[-1 - index], at)
            return at
        if style == CLOCK:
            if value // 600 < limit // 100_000 > 1:
                at = self._sign(_POINT, self._digits(value % 10, at, 1))
            at = self._sign(_COLON, self._digits(value // 10 % 60, at, 2))
            return self._digits(min(value // 600, limit // 1000 - 1), at, 1)
        if style == AHEAD:
            tenths = min(abs(value), limit // 100 - 1)
            at = self._sign(_POINT, self._digits(tenths % 10, at, 1))
            return self._sign(_MINUS if value < 0 else _PLUS, self._digits(tenths // 10, at, 1))
        if style == HUNDREDTHS:
            at = self._sign(_POINT, self._digits(value % 100, at, 2))
            return self._digits(min(value // 100, limit // 1000 - 1), at, 1)
        if value < limit:
            return self._digits(value, at, 1)
        if value // 100 < limit:
            return self._digits(value // 1000, self._sign(_THOUSANDS, at), 1)
        return self._digits(value // 1_000_000, self._sign(_MILLIONS, at), 1)

    def _sign(self, code: int, at: int) -> int:
        self.wanted[at] = code
        return at - 1

    def _digits(self, number: int, at: int, at_least: int) -> int:
        while number > 0 or at_least > 0:
            self.wanted[at] = _ZERO + number % 10
            number //= 10
            at_least -= 1
            at -= 1
        return at
