"""Brings the terminal up to date with a picture, sending only the characters that differ."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from blessed import Terminal

from tetris_desktop.terminal.picture import HEIGHT, WIDTH, Picture, too_small

_BLANK = " ", ""


class Screen:
    """The terminal, and what it is showing."""

    def __init__(self) -> None:
        # blessed takes NO_COLOR to forbid cursor movement too, so it must not see it.
        no_color = os.environ.pop("NO_COLOR", None)
        self.terminal = Terminal()
        if no_color is not None:
            os.environ["NO_COLOR"] = no_color
        self._colour = not no_color
        self._size = 0, 0
        self._shown: Picture = {}

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        """Use the whole terminal, and hand it back as it was."""
        terminal = self.terminal
        self._size = 0, 0
        with terminal.fullscreen(), terminal.hidden_cursor(), terminal.cbreak():
            yield

    def fits(self) -> bool:
        """Whether there is room for the game."""
        return self.terminal.width >= WIDTH and self.terminal.height >= HEIGHT

    def show(self, picture: Picture) -> None:
        """Show the picture in the middle, or say that it does not fit."""
        terminal = self.terminal
        out: list[str] = []
        width, height = size = terminal.width, terminal.height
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
            print("".join(out), end="", flush=True)
