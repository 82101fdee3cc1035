"""Runs on the emulated board, as the witness, to watch the game each time it reads its buttons.

It answers each expression typed on the console. Three pins change: at each read, at each tick, and
when the piece moves by a column.
"""

import gc
import sys

import board
import digitalio
import supervisor

if False:
    from typing import Any

app: "Any" = None
allocated = 0  # by the game, between the last answer and this question
_after_answer = 0
# Room for compiling a question when the game's heap is in splinters. It is the lowest in the heap,
# so it is also what is taken back afterwards.
_scratch: "list[bytearray | None]" = [None] * 8
_outputs = [
    digitalio.DigitalInOut(getattr(board, pin))
    for pin in (("GP12", "GP13", "GP14") if hasattr(board, "GP12") else ("D12", "D13", "D11"))
]


def largest_block() -> int:
    """The most bytes that can be allocated in one piece, to within 64."""
    low, high = 0, 1 << 18
    while high - low > 64:
        middle = (low + high) // 2
        gc.collect()
        try:
            bytearray(middle)
            low = middle
        except MemoryError:
            high = middle
    return low


def heap() -> "tuple[int, int]":
    """The bytes in use and free after a collection, as they are between questions."""
    gc.collect()
    lent = 256 * _scratch.count(None)
    return gc.mem_alloc() + lent, gc.mem_free() - lent  # type: ignore[attr-defined]


def _lend_scratch() -> None:
    for i in range(len(_scratch)):
        _scratch[i] = None


def _take_scratch() -> None:
    gc.collect()
    try:
        for i in range(len(_scratch)):
            _scratch[i] = _scratch[i] or bytearray(240)
    except MemoryError:
        pass  # It is tried again after the next question.


def _evaluate() -> None:
    try:
        bytearray(2048)  # Neither reading a line nor evaluating it can be tried again.
    except MemoryError:
        _lend_scratch()
    line = sys.stdin.readline()
    try:
        code = compile(line, "", "eval")
    except MemoryError:
        _lend_scratch()
        code = compile(line, "", "eval")
    print("probe:", repr(eval(code)))


def _answer() -> None:
    global allocated, _after_answer
    allocated = gc.mem_alloc() - _after_answer  # type: ignore[attr-defined]
    try:
        _evaluate()
    except MemoryError as error:  # which the game would take for its own
        print("The probe has no room:", error)
    if not _scratch[-1]:
        _take_scratch()
    _after_answer = gc.mem_alloc()  # type: ignore[attr-defined]


def _watch() -> None:
    poll, runtime = app.buttons.poll, supervisor.runtime
    reads, ticks, moves = _outputs
    for output in _outputs:
        output.switch_to_output()
    odd = False

    def watched_poll(now: int) -> int:
        nonlocal odd
        reads.value = odd = not odd
        if app.screen.name in ("play", "demo"):
            game = app.screen.game
            ticks.value = game.ticks & 1
            moves.value = game.x & 1
        if runtime.serial_bytes_available:
            _answer()
        return poll(now)

    app.buttons.poll = watched_poll


def attach() -> None:
    """Wait for the loader's first unloading after the app is made, which is just before it runs."""
    from tetris_app import loader

    unload = loader.unload

    def unload_and_watch(unwanted: "Any") -> None:
        global app
        app = getattr(sys.modules.get("tetris_app.app"), "running", None)
        unload(unwanted)
        if app:
            loader.unload = unload
            _watch()

    loader.unload = unload_and_watch


_take_scratch()
