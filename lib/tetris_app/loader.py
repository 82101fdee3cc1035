"""Loads a screen when it is first shown. Nothing else unloads modules."""

import gc
import sys

from micropython import const

if False:
    from typing import Any

_ROOMY_BYTES = const(50_000)  # with this much free, any screen can be compiled and built
_SCREENS = "tetris_app.screens."
_START_UP = (
    "hw.boards",
    "hw.config",
    "hw.home",
    "hw.keys",
    "hw.nvm",
    "hw.panel",
    "hw.speaker_open",
    "hw.wiring",
    "tetris_app.save_read",
    "tetris_app.start_up",
)
# Loaded for one job or one kind of game. Whoever needs one imports it inside a function.
_OCCASIONAL = (
    "tetris_app.logo",
    "tetris_app.save_read",
    "tetris_app.save_write",
    "tetris_core.snapshot",
    "tetris_core.player",
)


def screen_class(name: str) -> "Any":
    """The class of the screen in `screens/<name>.py`. Let go of the last screen first."""
    module = _SCREENS + name
    gc.collect()
    if hasattr(gc, "mem_free") and gc.mem_free() < _ROOMY_BYTES:
        spare = [other for other in sys.modules if other.startswith(_SCREENS) and other != module]
        _unload(spare + list(_OCCASIONAL))
    if module not in sys.modules:
        __import__(module)
    return sys.modules[module].SCREEN


def unload_start_up() -> None:
    """Give back the memory of the modules that only power-on needs."""
    _unload(_START_UP)


def unload_app() -> None:
    """Give back all the memory that can be had, so that even a MemoryError can be reported."""
    _unload([name for name in sys.modules if name.startswith(("tetris_app.", "adafruit_display"))])


def _unload(names: "list[str] | tuple[str, ...]") -> None:
    for name in names:
        if sys.modules.pop(name, None):
            package, _, child = name.rpartition(".")
            if hasattr(sys.modules.get(package), child):
                delattr(sys.modules[package], child)
