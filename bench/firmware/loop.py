"""The main loop as the probe sees it: button reads, the game clock, the heap, and the demo."""

from collections.abc import Iterator
from itertools import pairwise

from bench.firmware.figures import SMALL, Case, Figure, asleep, at_most, check_music
from rig.handheld import LOCKS, READS, TICKS, GameError, Handheld
from rig.situations import stacked_game, suspended
from rig.well import clear_four_rows, resume

_FRAME_MS = 1000 / 60
_DEMO_MS = 10_000


def play(case: Case) -> Iterator[Figure]:
    """Two four-line clears, then moves, holds, repeats and drops, for about ten seconds."""
    game = stacked_game(case.seed, case.level, "II")
    with Handheld(
        case.drive, board=case.board, size=case.size, nvm=suspended(game, case.board), probe=True
    ) as rig:
        resume(rig)
        rig.ask("0")
        began = rig.now + 100  # by when the frames that the answer held up have been run
        rig.run(100)
        for _ in range(2):
            clear_four_rows(rig)
        cleared = rig.now
        for side in ("left", "right") * 2:
            rig.tap("select", 30, 70)
            rig.tap("b", 30, 70)
            rig.tap(side, 300, 20)
            rig.tap("down", 200, 20)
            rig.tap("up", 30, 400)
        rig.run(1000)
        share = asleep(rig, 2000)
        check_music(rig)
        ended = rig.now
        allocated, quads, over = rig.ask("allocated, app.game.quads, app.game.over")
        if quads != 2 or over:
            raise GameError(f"The script made {quads} four-line clears of 2; game over: {over}.")
        heap = rig.heap_in_use()
    gap = _longest_gap(_times(rig, READS, began, cleared))
    target = 10 if case.size == SMALL else None
    yield at_most("Longest gap between button reads, four-line clears", gap, target, "ms")
    gap = _longest_gap(_times(rig, READS, cleared, ended))
    yield at_most("Longest gap between button reads, other play", gap, target, "ms")
    yield at_most(f"Allocated in {(ended - began) / 1000:.0f} s of play", abs(allocated), 0, "B", 0)
    yield Figure("Heap in use while playing, with the probe", f"{heap / 1024:.1f} KB")
    yield from _clock(_times(rig, TICKS, began, ended))
    yield Figure("Asleep, in play with no button down", f"{share:.0f} %")


def _clock(ticks: list[float]) -> Iterator[Figure]:
    # A tick is never early, so the promptest ones mark the beat.
    behind = [ms - number * _FRAME_MS for number, ms in enumerate(ticks)]
    drift = (min(behind[-60:]) - min(behind[:60])) / (ticks[-30] - ticks[30])
    yield at_most("Game clock: error from 60 Hz", abs(100 * drift), 0.1, "%", 3)
    yield at_most("Game clock: latest tick", max(behind) - min(behind), round(_FRAME_MS, 1), "ms")


def demo(case: Case) -> Iterator[Figure]:
    """The computer player behind an idle title."""
    settings = {"TETRIS_SEED": case.seed}
    with Handheld(
        case.drive, board=case.board, size=case.size, probe=True, settings=settings
    ) as rig:
        rig.repainted(rig.first_screen(), 30_000)
        rig.ask("0")
        began = rig.now
        rig.run(_DEMO_MS)
        ended = rig.now
        allocated, screen = rig.ask("allocated, app.screen.name")
        if screen != "demo":
            raise GameError(f"The idle title led to {screen}.")
    speed = len(_times(rig, LOCKS, began, ended)) * 1000 / _DEMO_MS
    yield Figure("Pieces a second", f"{speed:.1f}", "2 or more", speed >= 2)
    gap = _longest_gap(_times(rig, READS, began, ended))
    yield at_most("Longest gap between button reads", gap, 10, "ms")
    yield at_most(f"Allocated in {_DEMO_MS // 1000} s", abs(allocated), 0, "B", 0)


def _times(rig: Handheld, pin: int, began: float, ended: float) -> list[float]:
    return [ms for ms, _ in rig.edges[pin] if began <= ms <= ended]


def _longest_gap(times: list[float]) -> float:
    return max(later - earlier for earlier, later in pairwise(times))
