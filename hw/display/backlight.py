"""The display's backlight, on boards that can set it."""

if False:
    from busdisplay import BusDisplay

_LEVELS = (0.08, 0.2, 0.4, 0.7, 1.0)  # steps that look about equal


class Backlight:
    """Five levels, and a quarter of each when dimmed. `adjustable` is False where it is fixed."""

    def __init__(self, display: "BusDisplay") -> None:
        self._display = display
        self.level = 1.0
        self.dimmed = False
        try:
            display.brightness = 1.0
            self.adjustable = True
        except RuntimeError:
            self.adjustable = False

    def set_level(self, level: int) -> None:
        """Set the brightness, from 1 to 5."""
        self.level = _LEVELS[level - 1]
        self._apply()

    def dim(self, dimmed: bool) -> None:
        if dimmed != self.dimmed:
            self.dimmed = dimmed
            self._apply()

    def _apply(self) -> None:
        if self.adjustable:
            self._display.brightness = self.level / 4 if self.dimmed else self.level
