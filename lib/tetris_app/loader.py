"""Loads modules when they are first needed, and unloads them when memory runs short."""

import gc
import sys

from micropython import const

if False:
    from collections.abc import Callable
    from typing import Any

_ROOM_BYTES = const(3000)  # for what a screen allocates once it is up
_SPARE_BYTES = const(512)  # for unloading, which takes some memory too
_PLAY = "tetris_app.play"

COMPILED = __file__.endswith(".mpy")


def load(name: str) -> "Any":
    """The module of this name."""
    __import__(name)
    return sys.modules[name]


def unload(unwanted: "Callable[[str], bool]") -> None:
    """Forget the modules whose names are `unwanted`. What is still in use lives on."""
    for name in list(sys.modules):
        if unwanted(name):
            del sys.modules[name]
            package, _, module = name.rpartition(".")
            if hasattr(sys.modules.get(package), module):
                delattr(sys.modules[package], module)


def has_room() -> bool:
    """Whether a screen that is up now could go on working."""
    if not hasattr(gc, "mem_free") or gc.mem_free() >= _ROOM_BYTES:  # Blinka cannot tell
        return True
    gc.collect()
    return gc.mem_free() >= _ROOM_BYTES


class Loader:
    """What is loaded when it is made stays for good. The app can let its save and its sound go."""

    def __init__(self, close_save: "Callable[[], None]", close_sound: "Callable[[], None]") -> None:
        self._close_save = close_save
        self._close_sound = close_sound
        self._spare: bytearray | None = None
        self._staying = tuple(sys.modules)

    def with_room(
        self, job: "Callable[[], object]", undo: "Callable[[], None] | None" = None
    ) -> None:
        """Do a job. If memory runs out, unload and try again: all but play, then play, then sound.

        A job that has an `undo` is also tried again if it leaves little room.
        """
        for tries in 1, 2, 3:
            try:
                self._spare = bytearray(_SPARE_BYTES)
                job()
                if not undo or has_room():
                    return
            except MemoryError:
                pass
            finally:
                self._spare = None
            if undo:
                undo()
            self._close_save()
            if tries == 3:
                self._close_sound()
            self._unload(tries == 1)
        job()

    def _unload(self, keep_play: bool) -> None:
        unload(lambda name: not (name in self._staying or keep_play and name.startswith(_PLAY)))
        gc.collect()
