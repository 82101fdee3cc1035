"""Loads a screen when it is first shown. Nothing else unloads modules.

Compiling a `.py` file takes several times the memory that it keeps. So on a small heap the loader
makes room, and a module that was unloaded is compiled again when it is next needed.
"""

import gc
import sys

from micropython import const

if False:
    from typing import Any

# Free at start.
_FOR_EVERYTHING_BYTES = const(180_000)
_FOR_LABELS_BYTES = const(160_000)
_FOR_PLAY_AND_MENUS_BYTES = const(130_000)
# Free between two screens: for any screen, and for play if its parts must be compiled first.
_SCREEN_BYTES = const(30_000)
_STAGE_BYTES = const(45_000)

LABEL = "adafruit_display_text.label"

# Module names, in which a leading dot stands for this package.
_STAGE = ".well .counters .stage"  # the largest first, while there is most room to compile
_ahead = (".screens.start .controls " + _STAGE + " .screens.play .menu").split()
# What to unload, by how the names begin. Modules that stay import these only inside functions.
_START_UP = "hw.boards hw.setup hw.nvm hw.speaker_ .start_up"
_SELDOM = ".screens. .logo .save_ tetris_core.snapshot tetris_core.player"
_OFTEN = (
    ".art .call_outs .chord .classic_ .controls .counters .layout .menu .page .previews .records"
    " .stage .well tetris_core.finesse tetris_core.handling tetris_core.modes"
)


def _free() -> int:
    if not hasattr(gc, "mem_free"):  # Blinka
        return 1 << 29
    gc.collect()
    return gc.mem_free()


_free_at_start = _free()


def kept(name: str) -> bool:
    """Whether `screen_class` is sure to have this screen without compiling it."""
    return _free_at_start >= _FOR_EVERYTHING_BYTES and _full(".screens." + name) in sys.modules


def screen_class(name: str) -> "Any":
    """The class of the screen in `screens/<name>.py`. Let go of the last screen first."""
    playing = name in ("play", "demo")
    size = _STAGE_BYTES if playing and "tetris_app.stage" not in sys.modules else _SCREEN_BYTES
    for group in _SELDOM, _OFTEN:
        if _free_at_start >= _FOR_EVERYTHING_BYTES or _free() >= size:  # counting takes 20 ms
            break
        _unload(group)
    if name == "start" and _free_at_start < _FOR_PLAY_AND_MENUS_BYTES:
        _unload("tetris_core.classic")  # the last game is over, so its rules can go
    if not playing and name not in ("check", "start", "title"):
        load(".menu")  # now, not from within the screen's import, whose garbage would be in the way
    return load(".screens." + name).SCREEN


def with_room(function: "Any", *arguments: "Any") -> "Any":
    """Call something that imports. If memory runs out, unload all that can be and try again."""
    try:
        return function(*arguments)
    except MemoryError:
        _unload(_SELDOM + " " + _OFTEN)
    gc.collect()
    return function(*arguments)


def load(name: str) -> "Any":
    name = _full(name)
    if name not in sys.modules:
        with_room(__import__, name)
    return sys.modules[name]


def stage_class() -> "Any":
    """`Stage`. Ask for it after loading anything larger than its parts."""
    for name in _STAGE.split():
        module = load(name)
    return module.Stage


def label_class() -> "Any":
    """`Label`, or None if the heap cannot spare the 18 KB that the library costs."""
    return load(LABEL).Label if _free_at_start >= _FOR_LABELS_BYTES else None


def load_ahead() -> bool:
    """Load one more module while the player looks at the title. False when none is left."""
    if _ahead and _free_at_start >= _FOR_PLAY_AND_MENUS_BYTES:
        load(_ahead.pop(0))
        if not _ahead:
            label_class()
        return True
    return False


def unload_start_up() -> None:
    """Give back the memory of the modules that only power-on needs."""
    _unload(_START_UP + " .save_")


def unload_app() -> None:
    """Give back all the memory that can be had, so that even a MemoryError can be reported."""
    _unload(". adafruit_display_text")


def _full(name: str) -> str:
    return "tetris_app" + name if name[0] == "." else name


def _unload(group: str) -> None:
    for start in group.split():
        start = _full(start)
        for name in list(sys.modules):
            if name.startswith(start):
                del sys.modules[name]
                package, _, module = name.rpartition(".")
                if hasattr(sys.modules.get(package), module):
                    delattr(sys.modules[package], module)
