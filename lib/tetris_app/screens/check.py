"""For finding a wiring fault: the panel's edges, its colours by name, and each button's state."""

import displayio
from micropython import const

from tetris_app.audio import cues
from tetris_app.ui.screen import Screen, rectangle
from tetris_app.ui.text import CENTRE, wrap
from tetris_app.ui.theme import ACCENT, BACK, DIM, TEXT

if False:
    from typing import Any

    from tetris_app.app import App

_LEAVE_TICKS = const(120)
_COLOURS = (("RED", 0xFF0000), ("GREEN", 0x00FF00), ("BLUE", 0x0000FF))
_LEAVE = "Hold one to leave"
_LAMP_LETTERS = const(6)


class Check(Screen):
    """Each press beeps, which checks the speaker. `then` is the next screen and its argument."""

    def __init__(self, app: "App", then: "Any") -> None:
        super().__init__(app)
        self._then = then
        self._ticks = self._pressed = 0
        width, height, unit, font = app.width, app.height, self.unit, app.font
        self._swatch(0xFFFFFF, 0, 0, width, height)
        self.box(1, 1, width - 2, height - 2, BACK)
        letters = (width - 2) // font.width
        roomy = min(width, height) >= 120 * unit
        pitch = (12 if roomy else 8) * unit
        y = 3 * unit
        for words in wrap(f"TOP {width}x{height}", letters) + ["4 white edges?"] * roomy:
            self.text(words, width // 2, y, TEXT, CENTRE)
            y += pitch
        if not app.theme.one_bit:
            y = self._colours(y, roomy)
        across = min(3, (width - 2) // (_LAMP_LETTERS * font.width))
        slot = (width - 2) // across
        self._lamps = {}
        for index, button in enumerate(sorted(app.labels)):
            label = app.labels[button]
            x = 1 + index % across * slot + (slot - len(label) * font.width) // 2
            self._lamps[button] = self.line(len(label), x, y + index // across * pitch, DIM)
            self._lamps[button].write(label)
            self._light(button)
        columns = min(20, letters)
        rows = 1 if columns == 20 else 2 if columns > 11 else 3
        for row in range(rows):
            y = height - (8 * (rows - row) + 1 + roomy) * unit
            x = (width - columns * font.width) // 2
            self.footer_lines.append(self.line(columns, x, y, DIM, CENTRE))
        self.say(_LEAVE)

    def press(self, button: int) -> None:
        # Only a fresh press counts towards leaving, so a stuck button stays on show.
        self._pressed, self._ticks = 1 << button, 0
        self._light(button)
        self.app.sound.play(cues.COUNT, button)

    def release(self, button: int) -> None:
        self._light(button)

    def tick(self) -> None:
        self._ticks = self._ticks + 1 if self.app.buttons.held & self._pressed else 0
        if self._ticks == _LEAVE_TICKS:
            self.app.go(*self._then)

    def unplugged(self, part: str) -> None:
        if part:
            super().unplugged(part)
        else:
            self.say(_LEAVE)

    def _colours(self, y: int, roomy: bool) -> int:
        """Draw a swatch and a name for each colour, and return where they end."""
        unit = self.unit
        third = (self.app.width - 4 * unit) // 3
        high = (14 if roomy else 4) * unit
        for index, (name, colour) in enumerate(_COLOURS):
            x = 2 * unit + index * third
            self._swatch(colour, x + unit, y, third - 2 * unit, high)
            name = name if third >= 30 * unit else name[0]
            self.text(name, x + third // 2, y + high + unit, TEXT, CENTRE)
        return y + high + (15 if roomy else 10) * unit

    def _light(self, button: int) -> None:
        ink = self.app.theme.ink
        down = self.app.buttons.held >> button & 1
        self._lamps[button].recolour(ink(BACK, ACCENT) if down else ink(DIM))

    def _swatch(self, colour: int, x: int, y: int, width: int, height: int) -> None:
        palette = displayio.Palette(1)
        palette[0] = colour
        self.app.painter.layers.append(rectangle(palette, 0, x, y, width, height))


SCREEN = Check
