"""A screen with a heading above and a footer below. A heading is a Label."""

import gc
from collections import namedtuple

import displayio

from tetris_app.ui.screen import Screen
from tetris_app.ui.text import CENTRE, Text, wrap, write_wrapped
from tetris_app.ui.theme import ACCENT, BAND, FRAME

_LIBRARY_BYTES = 12_000  # that the text library keeps

try:
    from adafruit_display_text.label import Label  # type: ignore[import-untyped]
except MemoryError:
    if __file__.endswith(".mpy") and gc.mem_free() < _LIBRARY_BYTES:  # type: ignore[attr-defined]
        raise  # and the loader makes room
    # It needs 1.2 KB in one piece, or 38 KB to compile, which the heap may never have again.
    Label = None

if False:
    from typing import Any

    from tetris_app.ui.text import Font

_PROSE_LETTERS = 26

# As fontio's, which some builds lack.
_Glyph = namedtuple(
    "_Glyph", ("bitmap", "tile_index", "width", "height", "dx", "dy", "shift_x", "shift_y")
)


class _LabelFont:
    """The pixel font, in the form that a Label takes."""

    def __init__(self, font: "Font") -> None:
        self._font = font
        self.ascent = font.height
        self.descent = 0

    def get_bounding_box(self) -> "tuple[int, int]":
        return self._font.width, self._font.height

    def get_glyph(self, code: int) -> _Glyph:
        font = self._font
        width = 0 if code == 32 else font.width  # a Label makes no layer for an empty glyph
        return _Glyph(font.sheet, code, width, font.height, 0, 0, font.width, 0)


class Page(Screen):
    """The `heading` has up to ten letters. The room that is left runs from `top` to `bottom`."""

    def __init__(self, app: "Any", heading: str) -> None:
        super().__init__(app)
        unit = self.unit
        self.heading = heading
        self.prose_lines: list[Text] = []
        size = 2 if self.letters >= 20 and app.height >= 120 else 1
        self.top = (9 if size == 1 else 19) * unit
        self.box(0, 0, app.width, self.top, BAND)
        if size > 1:
            self.box(0, self.top - unit, app.width, unit, FRAME)
        x = (app.width - (len(heading) * app.font.width - unit) * size) // 2
        group = displayio.Group(scale=size, x=x, y=size * unit)
        if Label:
            font, rgb = _LabelFont(app.font), app.theme.rgb(ACCENT, BAND)
            group.append(Label(font, text=heading, color=rgb, base_alignment=True, y=font.ascent))
        else:
            letters = Text(app.font, app.theme.ink(ACCENT, BAND), len(heading), 0, 0)
            letters.write(heading)
            app.painter.add(letters, group=group)
        app.painter.layers.append(group)
        self.bottom = self.footer()

    def prose(self, words: str, colour: int, rows: int = 0) -> None:
        """Draw centred lines at the top of the room that is left, and keep at least `rows`."""
        app, unit = self.app, self.unit
        roomy = app.height >= 120 * unit
        columns = min(self.letters, _PROSE_LETTERS)
        x = (app.width - columns * app.font.width) // 2
        self.top += (3 if roomy else 1) * unit
        for _ in range(max(rows, self.rows_for(words))):
            self.prose_lines.append(self.line(columns, x, self.top, colour, CENTRE))
            self.top += (9 if roomy else 8) * unit
        self.rewrite_prose(words)

    def rows_for(self, words: str) -> int:
        """How many rows they take as prose."""
        return len(wrap(words, min(self.letters, _PROSE_LETTERS)))

    def rewrite_prose(self, words: str) -> None:
        """Change the words, within the rows that `prose` kept for them."""
        write_wrapped(self.prose_lines, words)
