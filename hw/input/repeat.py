"""Auto-repeat for whichever of a set of buttons was pressed last."""

from hw.clock import elapsed
from hw.input.buttons import NOTHING

NEVER = 0xFFFF


class Repeat:
    """Repeats `button` after `delay_ms` (or NEVER), then once every `interval_ms`."""

    def __init__(self, delay_ms: int, interval_ms: int) -> None:
        self.button = NOTHING
        self.interval_ms = interval_ms
        self.delay_ms = delay_ms
        self._since = self._wait_ms = 0

    def start(self, button: int, now: int) -> None:
        """Begin the delay for `button`; NOTHING stops the repeats."""
        self.button = NOTHING if self.delay_ms == NEVER else button
        self._since = now
        self._wait_ms = max(self.delay_ms, self.interval_ms)

    def due(self, now: int) -> bool:
        """Whether a repeat is due. Each True uses one up."""
        if self.button < 0:
            return False
        late_ms = elapsed(now, self._since) - self._wait_ms
        if late_ms < 0:
            return False
        # Keep the beat when a little late, but never make up a stall with a burst.
        self._since = now - late_ms if late_ms < self.interval_ms else now
        self._wait_ms = self.interval_ms
        return True
