"""Brings the terminal up to date with a picture, sending only the characters that differ."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from blessed import Terminal

from tetris_desktop import streams
from tetris_desktop.errors import UserError
from tetris_desktop.terminal import keyboard
from tetris_desktop.terminal.canvas import HEIGHT, PLAIN_SYMBOLS, SYMBOLS, WIDTH, Picture
from tetris_desktop.terminal.picture import too_small

_BLANK = " ", ""
_NO_CURSOR = ("dumb", "unknown")  # blessed would take these for an xterm


class Screen:
    """The terminal, and what it is showing. One that cannot show the game is refused."""

    def __init__(self) -> None:
        if not streams.on_terminal():
            raise UserError("--terminal needs a terminal: run it with no pipe or redirection.")
        self._stream = sys.stdout
        # blessed takes NO_COLOR to forbid cursor movement too, so it must not see it.
        no_color = os.environ.pop("NO_COLOR", None)
        # Given a stream that is not Python's own, it asks the terminal nothing, and so never waits.
        self._terminal = Terminal(stream=self._stream)
        if no_color is not None:
            os.environ["NO_COLOR"] = no_color
        if os.environ.get("TERM") in _NO_CURSOR or not self._terminal.move_xy(0, 0):
            raise UserError("This terminal cannot move its cursor: set TERM, for example to xterm.")
        self._colour = not no_color
        unicode = self._stream.encoding.lower() == "utf-8"
        self._symbols = {} if unicode else str.maketrans(SYMBOLS, PLAIN_SYMBOLS)
        self._size = 0, 0
        self._shown: Picture = {}
        if not self.fits():
            width, height = self._measure()
            raise UserError(
                f"This terminal is too small: it is {width}x{height}, "
                f"and the game needs {WIDTH}x{HEIGHT}."
            )

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        """Use the whole terminal, and hand it back as it was."""
        terminal = self._terminal
        self._size = 0, 0
        with terminal.fullscreen(), terminal.hidden_cursor():
            try:
                self._send(keyboard.REPORTS_ON)
                yield
            finally:
                self._send(keyboard.REPORTS_OFF + terminal.move_xy(0, self._size[1]))

    def fits(self) -> bool:
        """Whether there is room for the game."""
        width, height = self._measure()
        return width >= WIDTH and height >= HEIGHT

    def show(self, picture: Picture) -> None:
        """Show the picture in the middle, or say that it does not fit."""
        terminal = self._terminal
        out: list[str] = []
        width, height = size = self._measure()
        if size != self._size:
            self._size, self._shown = size, {}
            out.append(terminal.clear)
        left, top = (width - WIDTH) // 2, (height - HEIGHT) // 2
        if min(left, top) < 0:
            picture, left, top = too_small(width, height), 0, 0

        changed = {place for place, _ in picture.items() ^ self._shown.items()}
        cursor, pen = None, ""
        for x, y in sorted(changed, key=lambda place: place[::-1]):
            character, style = picture.get((x, y), _BLANK)
            if cursor != (x, y):
                out.append(terminal.move_xy(left + x, top + y))
            if self._colour and style != pen:
                out.append(terminal.normal + (getattr(terminal, style) if style else ""))
                pen = style
            out.append(character)
            cursor = x + 1, y
        if pen:
            out.append(terminal.normal)
        self._shown = picture
        if out:  # in one write, so that no half-drawn frame is seen
            self._send("".join(out).translate(self._symbols))

    def _measure(self) -> tuple[int, int]:
        """A serial line does not know its size."""
        return self._terminal.width or 80, self._terminal.height or 24

    def _send(self, text: str) -> None:
        self._stream.write(text)
        self._stream.flush()
