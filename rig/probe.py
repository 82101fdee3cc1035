"""Runs on the emulated board, as the prelude, to watch the game each time it reads its buttons.

It answers each expression typed on the console, and shows reads, ticks and locks on three pins.
"""

import gc
import sys

import board
import digitalio
import supervisor

from tetris_app import loader

if False:
    from typing import Any

_PINS = ("GP12", "GP13", "GP14") if hasattr(board, "GP12") else ("D12", "D13", "D11")

app: "Any" = None
allocated = 0  # by the game, between the last answer and this question
_after_answer = 0
_unload_start_up = loader.unload_start_up


def largest_block() -> int:
    """The most bytes that can be allocated in one piece, to within 64."""
    low, high = 0, gc.mem_free()  # type: ignore[attr-defined]
    while high - low > 64:
        middle = (low + high) // 2
        gc.collect()
        try:
            bytearray(middle)
            low = middle
        except MemoryError:
            high = middle
    return low


def _output(pin: str) -> digitalio.DigitalInOut:
    output = digitalio.DigitalInOut(getattr(board, pin))
    output.switch_to_output()
    return output


def _answer() -> None:
    global allocated, _after_answer
    allocated = gc.mem_alloc() - _after_answer  # type: ignore[attr-defined]
    print("probe:", repr(eval(sys.stdin.readline())))
    gc.collect()
    _after_answer = gc.mem_alloc()  # type: ignore[attr-defined]


def _attach() -> None:
    global app
    _unload_start_up()
    app = sys.modules["tetris_app.app"].running
    poll, runtime = app.buttons.poll, supervisor.runtime
    reads, ticks, locks = map(_output, _PINS)
    odd = False

    def watched_poll(now: int) -> int:
        nonlocal odd
        reads.value = odd = not odd
        game = app.screen.game if app.screen.name == "demo" else app.game
        if game:
            ticks.value = game.ticks & 1
            locks.value = game.pieces & 1
        if runtime.serial_bytes_available:
            _answer()
        return poll(now)

    app.buttons.poll = watched_poll


loader.unload_start_up = _attach
