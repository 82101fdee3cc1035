"""Runs on the emulated board, as `rig_start`, just before code.py."""

import gc
import time

import supervisor

ballast: "list[bytearray]" = []


def prepare(heap_kb: "int | None", wrap_in_ms: "int | None") -> None:
    """Wait for the console, set the heap and the clock up, and tell the rig."""
    supervisor.status_bar.console = False
    # What is printed before USB is up is lost.
    while not supervisor.runtime.serial_connected:
        time.sleep(0.01)
    print()  # the first output pauses for 50 ms
    gc.collect()
    if heap_kb is not None:
        # A little short each time, since the heap's own tables grow with it.
        while (spare := gc.mem_free() - heap_kb * 1024) > 0:  # type: ignore[attr-defined]
            ballast.append(bytearray(spare * 19 // 20 + 1))
            gc.collect()
    free, used = gc.mem_free(), gc.mem_alloc()  # type: ignore[attr-defined]
    if wrap_in_ms is not None:
        # In steps, since one long sleep overshoots.
        while (early_ms := (1 << 29) - supervisor.ticks_ms() - wrap_in_ms) > 0:
            time.sleep(min(early_ms, 1000) / 1000)
    print("rig: starting", free, used)
