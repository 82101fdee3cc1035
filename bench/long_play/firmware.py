"""Long play on real CircuitPython: one boot of the rig, with the demo and the masher by turns."""

import re
import tempfile
from itertools import cycle
from pathlib import Path
from random import Random

from bench.long_play import masher
from rig import BOARDS, Rig
from rig.handheld import bundle
from tetris_desktop.script import Edge

_MOST_GROWTH_BYTES = 1024  # Changed settings, and a palette for each colour of text, are kept.
_ROUND_MS = 120_000  # a third of it demo, and the rest masher
_PATIENCE_MS = 180_000
_BUTTONS = {"left": 2, "right": 3, "a": 4, "down": 5}
# Buttons and how long to hold them. Over and over, these leave any screen.
_WAYS_OUT = [("left right", 400), ("a", 2200), ("down", 40)]
_SETTINGS = {"TETRIS_SPEAKER": "GP22"}
_REPORT = re.compile(r"screen \w+|heap \d+|")


def run(ms: int, seed: int, heap_kb: int | None, board: str = "pico") -> str:
    """Play for at least `ms`, and describe it. Raises AssertionError if a check fails."""
    probe = Path(__file__).with_name("probe.py").read_text()
    with tempfile.TemporaryDirectory() as folder:
        drive = bundle(Path(folder))
        buttons, settings = (None, None) if BOARDS[board].built_in else (_BUTTONS, _SETTINGS)
        with Rig(
            drive, board=board, buttons=buttons, settings=settings, heap_kb=heap_kb, prelude=probe
        ) as rig:
            _play(rig, Random(seed), ms)
    heaps = [int(size) - rig.heap_used for size in _reported(rig, "heap")]
    screens = _reported(rig, "screen")
    summary = (
        f"firmware: {rig.now / 60_000:.1f} min, {len(screens)} changes of screen, "
        f"{rig.programs} flash writes, {rig.pwm_changes:,} sound samples; "
        f"heap at each demo: {', '.join(f'{size:,}' for size in heaps)} B; "
        f"screens: {' '.join(sorted(set(screens)))}"
    )
    assert rig.pwm_changes, f"there was no sound. {summary}"
    # The collector can mistake a stale word for a pointer, which only ever makes a reading high.
    early, late = min(heaps[: len(heaps) // 2]), min(heaps[len(heaps) // 2 :])
    assert late - early <= _MOST_GROWTH_BYTES, f"the heap grew by {late - early} B. {summary}"
    return summary


def _play(rig: Rig, random: Random, ms: int) -> None:
    _start_demo(rig, [])  # The idle title starts the first by itself.
    rounds = -(-ms // _ROUND_MS)
    for _ in range(rounds):
        _run(rig, ms / rounds / 3)
        end = rig.now + ms / rounds * 2 / 3
        for _ in range(2):  # to the title, and into a game
            rig.tap("a", then_ms=1500)
        while rig.now < end:
            _mash(rig, random)
        _start_demo(rig, _WAYS_OUT)


def _start_demo(rig: Rig, gestures: list[tuple[str, int]]) -> None:
    """Ask the probe for a measurement and a demo, and bring about a change of screen."""
    _run(rig, 2000)  # A screen may be loading, with presses waiting for it.
    measured, end = len(_reported(rig, "heap")), rig.now + _PATIENCE_MS
    rig.type("?")
    for buttons, hold_ms in cycle(gestures or [("", 0)]):
        if len(_reported(rig, "heap")) > measured:
            return
        assert rig.now < end, "the screen has stopped changing"
        for button in buttons.split():
            rig.schedule([Edge(rig.now, button, True), Edge(rig.now + hold_ms, button, False)])
        _run(rig, hold_ms + 1000)


def _mash(rig: Rig, random: Random) -> None:
    edges = masher.burst(random, list(_BUTTONS))
    rig.schedule(edge._replace(ms=rig.now + edge.ms) for edge in edges)
    _run(rig, edges[-1].ms + 30)


def _run(rig: Rig, ms: float) -> None:
    end = rig.now + ms
    while rig.now < end:
        rig.run(min(1000, end - rig.now + 1))
        rig.writes.clear()  # Ten minutes of them are not worth their memory.
        if not all(_REPORT.fullmatch(line.text) for line in rig.lines):
            rig.run(1000)  # for the rest of a traceback
            raise AssertionError(f"the game failed at {rig.now:.0f} ms:\n{rig.console[-3000:]}")


def _reported(rig: Rig, what: str) -> list[str]:
    return re.findall(rf"^{what} (\w+)\n", rig.console, re.MULTILINE)
