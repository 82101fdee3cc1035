"""Virtual time. It passes only while the board's program sleeps."""

from collections.abc import Callable

from greenlet import greenlet

from tetris_desktop.sim.keys import Controls

TICKS_MASK = (1 << 29) - 1
FIRST_TICKS = TICKS_MASK + 1 - 65536  # as on a board, where the first wrap comes after a minute


class Clock:
    """Runs a program as a coroutine, which gives control back when a sleep passes the run's end.

    `now` is whole milliseconds since power-on.
    """

    def __init__(
        self, program: Callable[[], None], controls: Controls, ticks_ms: int, stride_ms: int
    ) -> None:
        self.now = 0
        self._program = greenlet(program)
        self._controls = controls
        self._first_ticks = ticks_ms
        self._stride = stride_ms
        self._end = 0
        self._alarm = 0.0  # a sleep that ends before this has nothing to attend to

    @property
    def finished(self) -> bool:
        """Whether the program has ended."""
        return self._program.dead

    @property
    def next_change(self) -> int:
        """The first time at which a button may have moved."""
        return int(self._alarm)

    def ticks_ms(self) -> int:
        """`supervisor.ticks_ms`."""
        return (self._first_ticks + self.now) & TICKS_MASK

    def sleep(self, seconds: float) -> None:
        """`time.sleep`."""
        if seconds < 0.0005:
            if seconds < 0:
                raise ValueError("sleep length must be non-negative")
            return
        wake = self.now + int(seconds * 1000 + 0.5)
        if self._stride and wake < self.now + self._stride:
            wake = max(wake, int(min(self.now + self._stride, self._end, self._controls.due)))
        if wake < self._alarm:
            self.now = wake
        elif self._program:  # What the firmware does before the program starts takes no time.
            while wake > self._end:
                self._advance(self._end)
                self._program.parent.switch()  # type: ignore[union-attr]
            self._advance(wake)

    def run(self, ms: int) -> None:
        """Let `ms` pass. An exception that ends the program is raised here."""
        self._end = self.now + ms
        self._advance(self.now)
        if not self.finished:
            self._program.switch()
        self._advance(self._end)

    def stop(self) -> None:
        """End the program, wherever it sleeps."""
        # Its `finally` blocks run, and may sleep again.
        while self._program:
            self._program.throw()

    def _advance(self, to: int) -> None:
        controls = self._controls
        while controls.due <= to:
            self.now = int(controls.due)
            controls.scan(self.now, self.ticks_ms())
        self.now = to
        self._alarm = min(self._end + 1, controls.due)
