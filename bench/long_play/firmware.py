"""Boards for long play on real CircuitPython, where a cut can come in the middle of a save."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any

from bench.long_play.inspector import Inspector
from bench.long_play.seat import Seat
from rig import Cable, Flash
from rig.flash import TEARS
from rig.handheld import OTHER_CLOCK_MS, SMALL_STACK, Handheld
from tetris_desktop.script import Edge

_BETWEEN_SAVES_MS = 120  # The operations of one save are closer together than this.


class _EmulatedSeat(Handheld, Seat):
    tap_ms = 30, 30

    def __init__(self, drive: Path, **options: Any) -> None:
        super().__init__(drive, probe=True, **options)
        self._drive, self._board_name = drive, options["board"]
        self.left: Flash | None = None  # by the last cut
        self.started_ms = 0.0

    def press_from_now(self, edges: Iterable[Edge]) -> None:
        self.schedule(edge._replace(ms=self.now + edge.ms) for edge in edges)

    @contextmanager
    def rival(self) -> Iterator[None]:
        settings = {"TETRIS_MODE": "link"}
        with Handheld(
            self._drive, board=self._board_name, settings=settings, wrap_in_ms=OTHER_CLOCK_MS
        ) as other:
            other.first_screen()
            Cable(self, other)
            yield
            other.check_console()
        self.cable = None

    def cut_power(self, random: Random) -> list[bytes]:
        """Half the time, go back to a moment in the last save, if there was one."""
        times = [each.ms for each in self.operations]
        self.left = self.flash
        if not times or times[-1] < self.started_ms or random.random() < 0.5:
            return [self.nvm]
        first = len(times) - 1
        while first and times[first] - times[first - 1] < _BETWEEN_SAVES_MS:
            first -= 1
        self.left = self.cut(random.randrange(first, len(times)), random.choice(TEARS))
        return [self.cut(first).nvm, self.nvm]


class EmulatedBoard:
    """A `SwitchOn` for a board of the rig. Close it after use."""

    def __init__(self, drive: Path, board: str, heap_kb: float | None) -> None:
        settings = SMALL_STACK if heap_kb else None
        self._rig = _EmulatedSeat(drive, board=board, heap_kb=heap_kb, settings=settings)

    def close(self) -> None:
        self._rig.close()

    @contextmanager
    def __call__(self, random: Random, inspector: Inspector) -> Iterator[Seat]:
        rig = self._rig
        if rig.left:
            rig.power_cycle(rig.left)
        rig.started_ms = rig.first_screen()
        yield rig
