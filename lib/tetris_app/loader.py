"""Loads each screen when it is first shown, and unloads when memory runs short."""

import gc
import sys

from micropython import const

if False:
    from collections.abc import Callable
    from typing import Any

_ROOM_BYTES = const(12_000)  # for what a screen allocates once it is up, such as a save

# What the title's first press leads to, each after those it imports, so that no load is long.
_PLAY = (
    "tetris_app.play",
    "tetris_app.play.chord",
    "tetris_core.figures",
    "tetris_core.mode",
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
)
_AHEAD = _PLAY + (
    "tetris_app.screens.start",
    "tetris_app.screens.play",
    "adafruit_display_text",
    "adafruit_display_text.label",
    "tetris_app.ui.page",
    "tetris_app.ui.menu",
)

COMPILED = __file__.endswith(".mpy")


def load(name: str) -> "Any":
    """The module of this name."""
    __import__(name)
    return sys.modules[name]


def unload(*packages: str) -> None:
    """Forget these modules and all within them. What is still in use lives on."""
    for package in packages:
        _forget([name for name in sys.modules if (name + ".").startswith(package + ".")])


def _forget(names: "list[str]") -> None:
    for name in names:
        del sys.modules[name]
        package, _, module = name.rpartition(".")
        if hasattr(sys.modules.get(package), module):
            delattr(sys.modules[package], module)


def _short_of_room() -> bool:
    if not hasattr(gc, "mem_free") or gc.mem_free() >= _ROOM_BYTES:  # Blinka cannot tell
        return False
    gc.collect()
    return gc.mem_free() < _ROOM_BYTES


class Loader:
    """What is loaded when it is made stays. All else can go, and what play needs goes last."""

    def __init__(self) -> None:
        self._staying = tuple(sys.modules)
        self._loaded_ahead = 0

    def load_ahead(self) -> bool:
        """Load one more module while the player looks at the title. False when none is left."""
        if self._loaded_ahead == len(_AHEAD):
            return False
        self.with_room(lambda: load(_AHEAD[self._loaded_ahead]))
        self._loaded_ahead += 1
        return True

    def with_room(self, job: "Callable[[], Any]") -> "Any":
        """Do a job that loads modules. If memory runs out, unload and do it again."""
        for keep_play in True, False:
            try:
                result = job()
                break
            except MemoryError:
                self._unload(keep_play)
        else:
            result = job()
        if _short_of_room():
            self._unload(True)
        return result

    def _unload(self, keep_play: bool) -> None:
        names = [name for name in sys.modules if name not in self._staying]
        _forget([name for name in names if not (keep_play and name in _PLAY)])
        gc.collect()
