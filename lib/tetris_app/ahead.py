"""Loads what the next press will need, while the player looks at a screen that is idle."""

import sys

from tetris_app import loader

# Each comes after those that it imports, so that no step is long.
_MODULES = (
    "tetris_core.handling",
    "tetris_core.finesse",
    "tetris_app.play.controls",
    "tetris_app.play.layout",
    "tetris_app.play.art",
    "tetris_app.play.well",
    "tetris_app.play.walls",
    "tetris_app.play.previews",
    "tetris_app.play.counter",
    "tetris_app.play.call_outs",
    "tetris_app.play.stage",
    "tetris_app.screens.start",
    "tetris_app.screens.play",
    "adafruit_display_text",
    "adafruit_display_text.label",
    "tetris_app.ui.page",
    "tetris_app.ui.menu",
)


class Ahead:
    """It stops for good when memory runs short, since it unloads nothing."""

    def __init__(self) -> None:
        self._left = [name for name in _MODULES if name not in sys.modules]

    def step(self) -> bool:
        """Load one more module. Returns False when that is over."""
        try:
            if self._left and loader.has_room():
                loader.load(self._left.pop(0))
                return True
        except MemoryError:
            pass
        self._left.clear()
        return False
