"""Runs on the emulated board, as `rig_start`, just before code.py."""

import gc
import time

import supervisor

ballast: "list[bytearray]" = []


def _fill_heap(leave: int) -> None:
    def spare() -> int:
        gc.collect()
        return gc.mem_free() - leave  # type: ignore[attr-defined]

    while spare() > 0:
        ballast.append(bytearray(2048))
    # Too far, perhaps by several KB, since the heap's own tables grow in steps.
    while spare() < 64 and ballast:
        ballast.pop(0)
    ballast.append(bytearray(max(0, spare() - 32)))
    gc.collect()


def prepare(heap: "int | None", wrap_in_ms: "int | None") -> None:
    """Wait for the console, set the heap and the clock up, and tell the rig."""
    supervisor.status_bar.console = False
    # What is printed before USB is up is lost.
    while not supervisor.runtime.serial_connected:
        time.sleep(0.01)
    print()  # the first output pauses for 50 ms
    gc.collect()
    if heap is not None:
        _fill_heap(heap)
    free, used = gc.mem_free(), gc.mem_alloc()  # type: ignore[attr-defined]
    if wrap_in_ms is not None:
        # In steps, since one long sleep overshoots.
        while (early_ms := (1 << 29) - supervisor.ticks_ms() - wrap_in_ms) > 0:
            time.sleep(min(early_ms, 1000) / 1000)
    print("rig: starting", free, used)
