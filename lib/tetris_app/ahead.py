"""Loads what will soon be needed, in time that would be spent waiting."""

import sys

from tetris_app import loader

# Each comes after those that it imports, so that no step is long.
APP = (
    "hw.input.repeat",
    "hw.input.buttons",
    "hw.storage",
    "hw.display.painter",
    "tetris_app.store.settings",
    "tetris_app.ui.text",
    "tetris_app.ui.theme",
    "tetris_app.ui.screen",
    "tetris_app.director",
    "tetris_app.app",
    "tetris_core",
    "tetris_core.mode",
)
FIRST_SCREEN = (
    "tetris_app.store.games",
    "tetris_app.audio.sound",
    "hw.setup.keys",
    "tetris_app.screens.title",
)
PLAY_AND_MENUS = (
    "tetris_core.handling",
    "tetris_core.finesse",
    "tetris_app.play.controls",
    "tetris_app.play.layout",
    "tetris_app.play.art",
    "tetris_app.play.fit",
    "tetris_app.play.well",
    "tetris_app.play.walls",
    "tetris_app.play.previews",
    "tetris_app.play.counter",
    "tetris_app.play.call_outs",
    "tetris_app.play.stage",
    "tetris_app.screens.start",
    "tetris_app.screens.play",
    "tetris_app.audio.tune_file",
    "adafruit_display_text",
    "adafruit_display_text.label",
    "tetris_app.ui.page",
    "tetris_app.ui.menu",
)


class Ahead:
    """It stops for good when memory runs short, since it unloads nothing."""

    def __init__(self, names: "tuple[str, ...]") -> None:
        self._left = [name for name in names if name not in sys.modules]

    def step(self) -> bool:
        """Load one more module. Returns False when that is over."""
        try:
            if self._left and loader.has_plenty():
                loader.load(self._left.pop(0))
                return True
        except (ImportError, MemoryError):  # it is reported if the module is really needed
            pass
        self._left.clear()
        return False
