"""The main loop as the probe sees it: button reads, the game clock, the heap, and the computer."""

from collections.abc import Iterator
from itertools import pairwise

from bench.firmware.case import Case, asleep, check_music
from bench.firmware.figures import Figure, at_least, at_most
from rig.driver import GameError
from rig.handheld import READS, TICKS, Handheld
from rig.situations import deal
from rig.well import clear_four_rows

_FRAME_MS = 1000 / 60
_CATCH_UP_MS = 60  # by when the frames that an answer held up have been run


class Stretch:
    """Play in which the probe is asked nothing. `end` sets the bytes that were `allocated`."""

    def __init__(self, rig: Handheld) -> None:
        self._rig = rig
        rig.ask("0")
        rig.run(_CATCH_UP_MS)
        self._began = self._ended = rig.now
        self.allocated = 0

    def end(self) -> None:
        self._ended = self._rig.now
        self.allocated = abs(self._rig.ask("allocated"))  # negative after a collection

    def times(self, pin: int) -> list[float]:
        return [ms for ms, _ in self._rig.edges[pin] if self._began <= ms <= self._ended]

    def longest_gap(self) -> float:
        return max(later - earlier for earlier, later in pairwise(self.times(READS)))


def busy_play(case: Case, rig: Handheld) -> Stretch:
    """Two four-line clears, then holds, turns, repeats and drops. In a match, garbage rises too."""
    combo, classic = case.mode == "combo", case.mode == "classic"
    deal(rig, "I" * 12 if combo else "IITSLJZOTSLJ", case.stack())
    if case.mode == "puzzle":
        rig.put("app.game.rules", count=99)  # lines, so that it is not solved
    if case.mode in ("versus", "link"):
        rig.ask("app.game.receive(13)")
    stretch = Stretch(rig)
    for _ in range(0 if combo else 2):
        clear_four_rows(rig, classic)
    for side in ("left", "right") * (2 if combo else 1):
        for button in ("select", "b", "a"):
            rig.tap(button, 30, 40)
        rig.tap(side, 300, 20)
        rig.tap("down", 1300 if classic else 100, 20)
        rig.tap("up", 30, 500)
    stretch.end()
    lines, over = rig.ask("app.game.lines, app.game.over")
    if lines < (4 if combo else 8) or over:
        raise GameError(f"The presses cleared only {lines} lines; game over: {over}.")
    return stretch


def play(case: Case) -> Iterator[Figure]:
    """About five seconds of busy play."""
    with case.playing() as rig:
        check_music(rig)
        used, free = rig.heap()
        stretch = busy_play(case, rig)
        rig.run(_CATCH_UP_MS)
        share = asleep(rig, 500)
    yield _gap(case, stretch.longest_gap())
    yield at_most("allocated, B", stretch.allocated, 0, 0)
    yield at_most("heap in use, B", used, None, 0)
    yield at_most("free, B", free, None, 0)
    # A tick is never early, so the promptest ones mark the beat.
    ticks = stretch.times(TICKS)
    behind = [ms - number * _FRAME_MS for number, ms in enumerate(ticks)]
    drift = (min(behind[-60:]) - min(behind[:60])) / (ticks[-30] - ticks[30])
    yield at_most("clock error, %", abs(100 * drift), 0.1, 2)
    yield at_most("latest tick, ms", max(behind) - min(behind), round(_FRAME_MS, 1))
    yield at_most("asleep, %", share, None, 0)


def rival(case: Case) -> Iterator[Figure]:
    """The strongest opponent, against a player who never locks a piece."""
    stretches = []
    with case._replace(mode="versus").playing() as rig:
        check_music(rig)
        counts = "app.game.rules.opponent.attack, app.game.rules.opponent.pieces"
        before, began = rig.ask(counts), rig.answered_ms
        while (left := began + 1000 * case.seconds - rig.now) > 500:
            deal(rig, "T")
            stretches.append(Stretch(rig))
            rig.run(min(left, 10_000))
            stretches[-1].end()
        after, seconds = rig.ask(counts), (rig.answered_ms - began) / 1000
    yield at_least(
        f"rows a minute, over {case.seconds} s", (after[0] - before[0]) * 60 / seconds, 45
    )
    yield at_most("pieces a second", (after[1] - before[1]) / seconds, 2.5, 2)
    yield _gap(case, max(stretch.longest_gap() for stretch in stretches))
    yield at_most("allocated, B", sum(stretch.allocated for stretch in stretches), 0, 0)


def demo(case: Case) -> Iterator[Figure]:
    """Five seconds of the computer player behind an idle title."""
    with case.switch_on() as rig:
        rig.first_screen()
        rig.ask("app.go('demo')")
        rig.run(300)  # The speaker takes its buffers at its first tick.
        stretch = Stretch(rig)
        rig.run(5000)
        stretch.end()
        pieces, ticks = rig.ask("app.screen.game.pieces, app.screen.game.ticks")
    yield at_least("pieces a second", 60 * pieces / ticks, 2, 1)
    yield _gap(case, stretch.longest_gap())
    yield at_most("allocated, B", stretch.allocated, 0, 0)


def _gap(case: Case, ms: float) -> Figure:
    return at_most("longest read gap, ms", ms, None if case.large() or case.on_i2c() else 8)
