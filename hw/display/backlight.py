"""Whether the picture shows, and how brightly. There is one display, so its state is kept here."""

if False:
    from typing import Any

    from busdisplay import BusDisplay

_LEVELS = (0.08, 0.2, 0.4, 0.7, 1.0)  # steps that look about equal
_LCD_OFF = 0x28  # The next command turns it on.
_OLED_OFF = 0xAE

revealed = False
off_command = 0  # none, for a controller that the game does not know
_concealed = False
_dims = True
_brightness = 1.0


def describe(oled: bool, dims: bool) -> None:
    """Say what kind of panel it is. One that does not dim goes dark below full brightness."""
    global off_command, _dims
    off_command, _dims = _OLED_OFF if oled else _LCD_OFF, dims


def conceal(display: "Any") -> None:
    """Turn the backlight and the panel off. It can still be drawn on."""
    global revealed, _concealed
    revealed, _concealed = False, True
    _apply(display)
    if off_command:
        display.bus.send(off_command, b"")


def reveal(display: "Any") -> None:
    """Show what has been drawn. It costs nothing if it shows already."""
    global revealed, _concealed
    if revealed:
        return
    revealed, _concealed = True, False
    if off_command:
        display.bus.send(off_command + 1, b"")
    _apply(display)


def _apply(display: "BusDisplay") -> bool:
    try:
        display.brightness = 0 if _concealed else _brightness if _dims else 1.0
    except RuntimeError:  # It is wired to the supply.
        return False
    return _dims


class Backlight:
    """Five levels, and a quarter of each when dimmed. `adjustable` is False where it is fixed."""

    def __init__(self, display: "BusDisplay") -> None:
        self._display = display
        self.level = 1.0
        self.dimmed = False
        self.adjustable = _apply(display)

    def reveal(self) -> None:
        """Show the first picture."""
        reveal(self._display)

    def set_level(self, level: int) -> None:
        """Set the brightness, from 1 to 5."""
        self.level = _LEVELS[level - 1]
        self._update()

    def dim(self, dimmed: bool) -> None:
        if dimmed != self.dimmed:
            self.dimmed = dimmed
            self._update()

    def _update(self) -> None:
        global _brightness
        _brightness = self.level / 4 if self.dimmed else self.level
        if self.adjustable:
            _apply(self._display)
