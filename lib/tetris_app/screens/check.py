"""For finding a wiring fault: the panel's edges, its colours by name, and each button's state."""

import displayio
import vectorio
from micropython import const

from tetris_app.screen import Screen
from tetris_app.text import CENTRE
from tetris_app.theme import ACCENT, BACK, DIM, TEXT

if False:
    from typing import Any

    from tetris_app.app import App

_LEAVE_TICKS = const(120)
_COLOURS = (("RED", 0xFF0000), ("GREEN", 0x00FF00), ("BLUE", 0x0000FF))


class Check(Screen):
    """`then` is the screen to go on to, and its argument."""

    def __init__(self, app: "App", then: "Any") -> None:
        super().__init__(app)
        self.then = then
        self.ticks = self.pressed = 0
        width, height, unit = app.width, app.height, self.unit
        self._swatch(0xFFFFFF, 0, 0, width, height)
        self.box(1, 1, width - 2, height - 2, BACK)
        self.text(f"TOP  {width}x{height}", width // 2, 4 * unit, TEXT, CENTRE)
        self.text("4 white edges?", width // 2, 13 * unit, DIM, CENTRE)
        third = (width - 4 * unit) // 3
        for index, (name, colour) in enumerate(_COLOURS):
            x = 2 * unit + index * third
            self._swatch(colour, x + unit, 24 * unit, third - 2 * unit, 14 * unit)
            self.text(name, x + third // 2, 40 * unit, TEXT, CENTRE)
        self.lamps = {}
        for index, button in enumerate(sorted(app.labels)):
            label = app.labels[button]
            x = 2 * unit + index % 3 * third + (third - len(label) * app.font.width) // 2
            self.lamps[button] = self.line(len(label), x, (57 + index // 3 * 13) * unit, DIM)
            self.lamps[button].write(label)
            self._light(button)
        self.text("To leave, hold any", width // 2, height - 21 * unit, DIM, CENTRE)
        self.text("button 2 seconds", width // 2, height - 12 * unit, DIM, CENTRE)

    def press(self, button: int) -> None:
        # Only a fresh press counts towards leaving, so a stuck button stays on show.
        self.pressed, self.ticks = 1 << button, 0
        self._light(button)

    def release(self, button: int) -> None:
        self._light(button)

    def tick(self) -> None:
        self.ticks = self.ticks + 1 if self.app.buttons.held & self.pressed else 0
        if self.ticks == _LEAVE_TICKS:
            self.app.go(*self.then)

    def _light(self, button: int) -> None:
        ink = self.app.theme.ink
        down = self.app.buttons.held >> button & 1
        self.lamps[button].recolour(ink(BACK, ACCENT) if down else ink(DIM))

    def _swatch(self, colour: int, x: int, y: int, width: int, height: int) -> None:
        palette = displayio.Palette(1)
        palette[0] = colour
        shape = vectorio.Rectangle(pixel_shader=palette, width=width, height=height, x=x, y=y)
        self.app.painter.layers.append(shape)


SCREEN = Check
