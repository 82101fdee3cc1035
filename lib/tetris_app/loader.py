"""Loads modules when they are first needed, and unloads them when memory runs short."""

import gc
import sys

from micropython import const

if False:
    from collections.abc import Callable
    from typing import Any

_ROOM_BYTES = const(1000)  # beside the spare, for what a screen allocates once it is up
_PLENTY_BYTES = const(22_000)  # for a game's stage, or for the menus
_SPARE_BYTES = const(1024)  # Two such blocks start a speaker, and are enough for unloading.

# What is worth keeping while there is room, by package.
PLAY: "tuple[str, ...]" = ("tetris_app.play", "tetris_app.screens.play", "tetris_app.screens.start")
MENUS: "tuple[str, ...]" = ("tetris_app.ui", "adafruit_display_text")
SAVE: "tuple[str, ...]" = ("tetris_app.store", "tetris_core.modes")
_NEEDED_ONCE = ("tetris_app.play.layout", "tetris_app.play.art")  # the app keeps their results
_MODES = "tetris_core.modes."  # which would pile up. A game keeps its own.

COMPILED = __file__.endswith(".mpy")
loaded_early: "list[str]" = []  # before the Loader is made, and yet not for good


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


def wipe_stack(depth: int = 12) -> None:
    """Write over what earlier calls left on the stack, or the collector takes it to be in use."""
    if depth:
        wipe_stack(depth - 1)


def free_bytes() -> int:
    return gc.mem_free() if hasattr(gc, "mem_free") else 1 << 29  # Blinka cannot tell


def has_plenty() -> bool:
    """Whether any screen could be built with nothing unloaded, going by the last collection."""
    return free_bytes() >= _PLENTY_BYTES


def _has_room() -> bool:
    if free_bytes() >= _ROOM_BYTES:
        return True
    gc.collect()
    return free_bytes() >= _ROOM_BYTES


class Loader:
    """What is loaded when it is made stays for good. The app can let its save and its sound go."""

    def __init__(self, close_save: "Callable[[], None]", close_sound: "Callable[[], None]") -> None:
        self._close_save = close_save
        self._close_sound = close_sound
        self._spare: object = None
        self._cramped = False
        self._first: tuple[str, ...] = ()
        self._staying = tuple([name for name in sys.modules if name not in loaded_early])

    def with_room(
        self,
        job: "Callable[[], object]",
        first: "tuple[str, ...]",
        second: "tuple[str, ...]",
        undo: "Callable[[], None] | None" = None,
    ) -> None:
        """Do a job. While memory runs out, keep less and try again, at last with no sound.

        It needs the packages of `first`, and those of `second` will be wanted next.
        """
        unloaded = self._cramped and first is not self._first
        if unloaded:  # at once, rather than after failing again
            self.keep_only(first + second)
        elif self._first is PLAY and first is not PLAY and not has_plenty():
            self.keep_only(PLAY + MENUS + SAVE)  # so that the way back into play may still fit
        self._first = first
        for keep in (first + second, first, (), None)[unloaded:]:
            if self.tries(job, undo):
                self._cramped = self._cramped and not (unloaded and has_plenty())
                return
            self._cramped = True
            if keep is None:
                self._close_sound()
            self.keep_only(keep or ())
        job()

    def tries(self, job: "Callable[[], object]", undo: "Callable[[], None] | None" = None) -> bool:
        """Whether there was room for a job. One that has an `undo` must also leave some."""
        try:
            self._spare = bytearray(_SPARE_BYTES), bytearray(_SPARE_BYTES)
            job()
            if not undo or _has_room():
                return True
        except MemoryError:
            pass
        finally:
            self._spare = None
        if undo:
            undo()
        return False

    def keep_only(self, packages: "tuple[str, ...]") -> None:
        if SAVE[0] not in packages:
            self._close_save()

        def unwanted(name: str) -> bool:
            kept = name in self._staying or name in packages or name.rpartition(".")[0] in packages
            return not kept or name in _NEEDED_ONCE or name.startswith(_MODES)

        unload(unwanted)
        wipe_stack()
        # What was read of an import that failed lingers in a free slot, until that is used again.
        modules: Any = sys.modules
        for slot in range(3 * len(modules)):
            modules[slot] = None
            del modules[slot]
