"""A simulated board with a person at it: it keeps to real time, and is put down at the end."""

import time
from collections.abc import Callable

from tetris_desktop.hands import Hands
from tetris_desktop.sim import Simulator

_FRAME_S = 1 / 60
_MOST_OWED_MS = 100  # A longer stall, as when a window is dragged, is not made up.
_MOST_AHEAD_MS = 20  # The board may run this far ahead, to answer a key in the same frame.
_LAST_KEYS_MS = 100
_FRAME_MS = 40  # time enough for a frame, on any screen

ASLEEP = "Asleep. Press Enter."


class Session:
    """`run(ms)` advances `sim` and returns its sound. What shows it stops once it is `closed`."""

    def __init__(self, sim: Simulator, hands: Hands, run: Callable[[int], bytes]) -> None:
        self.sim = sim
        self.hands = hands
        self.closed = False
        self._run = run
        self._power_on_s = time.monotonic() - sim.now / 1000

    @property
    def asleep(self) -> bool:
        """Whether the game has turned its screen off, after minutes with no press."""
        return not (self.sim.lit or self.sim.stopped)

    def close(self) -> None:
        """Set `closed`. This is safe at any moment, as from a signal's handler."""
        self.closed = True

    def until_frame_s(self) -> float:
        """How long to wait for a key before the next frame is due."""
        return _FRAME_S - (time.monotonic() - self._power_on_s) % _FRAME_S

    def catch_up(self) -> bytes:
        """Run the board up to the present, and return its sound."""
        owed_ms = self._owed_ms()
        if owed_ms > _MOST_OWED_MS:
            self._power_on_s += (owed_ms - _MOST_OWED_MS) / 1000
        return self._run(max(0, min(owed_ms, _MOST_OWED_MS)))

    def answer(self) -> bytes:
        """Run until the game has acted on the latest keys, and return its sound."""
        sound = b""
        for _ in range(_MOST_AHEAD_MS + min(0, self._owed_ms())):
            if self.hands.busy:
                sound += self._run(1)
        return sound

    def put_down(self) -> bool:
        """Have the game save all that it would lose. Returns whether it kept an unfinished game."""
        app = self.sim.app
        if not app or self.sim.stopped:
            return False
        for _ in range(_LAST_KEYS_MS):  # a key typed just before the end still counts
            if self.hands.busy:
                self._run(1)
        if not self.asleep:  # A board that is asleep has no frames, but has saved.
            # Outside a frame of its own, the game may be halfway through anything.
            app.each_tick = app.put_down
            self._run(_FRAME_MS)
        unfinished = self.hands.in_play or app.paused
        return unfinished and not (app.warning or app.game.rules.needs_cable)

    def _owed_ms(self) -> int:
        return int((time.monotonic() - self._power_on_s) * 1000) - self.sim.now
