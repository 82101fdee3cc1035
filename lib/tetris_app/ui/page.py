"""A screen with a heading above and a footer below. Headings and prose are Labels."""

from collections import namedtuple

import displayio
from adafruit_display_text.label import Label  # type: ignore[import-untyped]

from tetris_app.ui.screen import Screen
from tetris_app.ui.text import wrap
from tetris_app.ui.theme import ACCENT, BACK, BAND, FRAME

if False:
    from typing import Any

    from tetris_app.ui.text import Font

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
        self.prose_lines: list[str] = []
        size = 2 if self.letters >= 20 and app.height >= 120 else 1
        self.top = (9 if size == 1 else 19) * unit
        self.box(0, 0, app.width, self.top, BAND)
        if size > 1:
            self.box(0, self.top - unit, app.width, unit, FRAME)
        rgb = app.theme.rgb(ACCENT, BAND)
        app.painter.layers.append(self._label(heading, size * unit, rgb, size))
        self.bottom = self.footer()

    def prose(self, words: str, colour: int, rows: int = 0) -> None:
        """Draw centred lines at the top of the room that is left, and keep at least `rows`."""
        roomy = self.app.height >= 120 * self.unit
        self._prose = displayio.Group(y=self.top + (3 if roomy else 1) * self.unit)
        self._prose_pitch = (9 if roomy else 8) * self.unit
        self._prose_rgb = self.app.theme.rgb(colour, BACK)
        self.app.painter.layers.append(self._prose)
        self.rewrite_prose(words)
        self.top = self._prose.y + max(rows, len(self.prose_lines)) * self._prose_pitch

    def rewrite_prose(self, words: str) -> None:
        """Change the words, within the rows that `prose` kept for them."""
        lines = wrap(words, min(self.letters, 26))
        if lines != self.prose_lines:
            self.prose_lines = lines
            while len(self._prose):
                self._prose.pop()
            for row, line in enumerate(lines):
                self._prose.append(self._label(line, row * self._prose_pitch, self._prose_rgb, 1))
            self.app.painter.refresh()

    def _label(self, words: str, y: int, rgb: int, size: int) -> displayio.Group:
        app = self.app
        x = (app.width - (len(words) * app.font.width - self.unit) * size) // 2
        group = displayio.Group(scale=size, x=x, y=y)
        font = _LabelFont(app.font)
        group.append(Label(font, text=words, color=rgb, base_alignment=True, y=font.ascent))
        return group
