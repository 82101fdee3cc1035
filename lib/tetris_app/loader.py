"""Loads a screen when it is first shown. Nothing else unloads modules.

Compiling a `.py` file takes several times the memory that it keeps. So on a small heap the loader
makes room first, and a screen that was unloaded is compiled again when it is next shown.
"""

import gc
import sys

from micropython import const

if False:
    from typing import Any

_TO_COMPILE_BYTES = const(32_000)
_TO_BUILD_BYTES = const(20_000)
_ROOMY_BYTES = const(125_000)

LABEL = "adafruit_display_text.label"
_PLAY = "tetris_app.screens.play"

# Modules by how their names begin. Those that stay loaded import these only inside functions.
_START_UP = "hw.boards hw.config hw.home hw.keys hw.nvm hw.panel hw.speaker_ hw.wiring .start_up"
_SELDOM = ".screens. .logo .save_ tetris_core.snapshot tetris_core.player"
_OFTEN = ".screens. .art .call_outs .chord .classic_ .controls .counters .layout .menu"
_OFTEN += " .previews .records .stage .well tetris_core.finesse tetris_core.handling"


def _free() -> int:
    gc.collect()
    return gc.mem_free() if hasattr(gc, "mem_free") else 1 << 29


# Whether there is room for all of the game at once. Taken at start, before much is loaded.
roomy = _free() >= _ROOMY_BYTES
_ahead = [LABEL, _PLAY, "tetris_app.stage", "tetris_app.well", "tetris_app.controls", "tetris_core"]


def screen_class(name: str) -> "Any":
    """The class of the screen in `screens/<name>.py`. Let go of the last screen first."""
    module = "tetris_app.screens." + name
    for group, spared in ((_SELDOM, _PLAY), (_OFTEN, "")):
        if _free() >= (_TO_BUILD_BYTES if module in sys.modules else _TO_COMPILE_BYTES):
            break
        _unload(group, spared)
    return load(module).SCREEN


def load(module: str) -> "Any":
    if module not in sys.modules:
        __import__(module)
    return sys.modules[module]


def load_ahead() -> bool:
    """Load one more part of play while the player looks at the title. False when none is left."""
    if roomy and _ahead:
        load(_ahead.pop())
        return True
    return False


def unload_start_up() -> None:
    """Give back the memory of the modules that only power-on needs."""
    _unload(_START_UP + " .save_")


def unload_app() -> None:
    """Give back all the memory that can be had, so that even a MemoryError can be reported."""
    _unload(". adafruit_display_text")


def _unload(group: str, spared: str = "") -> None:
    for start in group.split():
        start = "tetris_app" + start if start[0] == "." else start
        for name in list(sys.modules):
            if name.startswith(start) and name != spared:
                del sys.modules[name]
                package, _, child = name.rpartition(".")
                if hasattr(sys.modules.get(package), child):
                    delattr(sys.modules[package], child)
