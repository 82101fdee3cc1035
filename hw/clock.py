"""Millisecond time that survives the wrap of `ticks_ms`, and a 60 Hz frame clock built on it."""

from micropython import const

_MASK = const((1 << 29) - 1)
_HALF = const(1 << 28)
_MOST_OWED = const(5 * 50)  # after a stall, or a jump of the clock, only this much is made up

try:
    from supervisor import ticks_ms
except ImportError:  # Blinka
    import time

    def ticks_ms() -> int:
        """Milliseconds, wrapping as they do on a board."""
        return time.monotonic_ns() // 1_000_000 & _MASK


def elapsed(now: int, then: int) -> int:
    """Milliseconds from `then` to `now`; negative if `then` is still to come."""
    return ((now - then + _HALF) & _MASK) - _HALF


class FrameClock:
    """Hands out 60 frames a second. It counts in thirds of a millisecond, so it never drifts."""

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        """Forget the frames owed, as after a wait that the game should not make up."""
        self.last = ticks_ms()
        self._owed = 0

    def due(self, now: int) -> bool:
        """Whether a frame is due. Each True uses one up."""
        if now == self.last and self._owed < 50:
            return False
        owed = min(self._owed + 3 * min(now - self.last & _MASK, _MOST_OWED), _MOST_OWED)
        self.last = now
        self._owed = owed - 50 if owed >= 50 else owed
        return owed >= 50
