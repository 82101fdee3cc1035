"""Runs on the emulated board before code.py, and reports each screen and, when asked, the heap.

After a byte from the console, the next change of screen goes to the demo, and the heap is measured
on the way: with no screen, no game, and none of the modules that the loader may unload.
"""

import gc
import os
import sys

import supervisor

from tetris_app import loader

if False:
    from typing import Any

_unload_start_up = loader.unload_start_up
_warm = False


def _attach() -> None:
    _unload_start_up()
    app = sys.modules["tetris_app.app"].running
    go, clear = app.go, app.painter.clear

    def go_and_tell(name: str, argument: "Any" = None) -> None:
        if supervisor.runtime.serial_bytes_available:
            name, argument = "demo", None
        app.going_to = name
        print("screen", name)
        go(name, argument)

    def clear_and_measure() -> None:
        clear()
        if app.going_to == "demo" and supervisor.runtime.serial_bytes_available:
            sys.stdin.read(1)
            _measure(app)

    app.going_to = ""
    app.go, app.painter.clear = go_and_tell, clear_and_measure


def _measure(app: "Any") -> None:
    global _warm
    app.game = None
    if not _warm:
        # A module's names stay in memory from its first import on. That is not growth.
        _warm = True
        for file in os.listdir("/lib/tetris_app/screens"):
            if file != "__init__.py":
                loader.screen_class(file[:-3])
        for name in "classic_controls save_write".split():
            _unload()
            loader.load("tetris_app." + name)
        for name in "classic modes player snapshot".split():
            _unload()
            loader.load("tetris_core." + name)
        loader.label_class()
    _unload()
    save = app.save
    kept = len(save.stored) + len(save.packed_records) + len(save.suspended)
    print("heap", gc.mem_alloc() - kept)  # type: ignore[attr-defined]


def _unload() -> None:
    loader._unload(loader._SELDOM + " " + loader._OFTEN)
    gc.collect()


loader.unload_start_up = _attach
