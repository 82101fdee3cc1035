"""Pausing: Start, or on a board without one, two buttons pressed together and held."""

from micropython import const

from hw.clock import elapsed
from hw.input.buttons import LEFT, RIGHT, START, UP, A, B

if False:
    from hw.input.buttons import Buttons

_TOGETHER_MS = const(50)
_HOLD_MS = const(300)


def pause_buttons(labels: "dict[int, str]") -> "tuple[int, ...]":
    """The buttons that pause on a board that has these. A cross pad cannot press left and right."""
    if START in labels:
        return (START,)
    return (A, B) if UP in labels and B in labels else (LEFT, RIGHT)


class Chord:
    """`forming` is true from when all its buttons are down until one comes up."""

    def __init__(self, buttons: "Buttons", labels: "dict[int, str]") -> None:
        self._buttons = buttons
        self.mask = sum(1 << button for button in pause_buttons(labels))
        self.single = START in labels
        self._first_at = self._formed_at = -1
        self.forming = False

    def press(self, button: int) -> None:
        if self.mask >> button & 1:
            when = self._buttons.when
            if self.single:
                self.forming = True
            elif self._buttons.held & self.mask != self.mask:
                self._first_at = when
            elif self._first_at >= 0 and elapsed(when, self._first_at) <= _TOGETHER_MS:
                self.forming = True
                self._formed_at = when

    def release(self, button: int) -> None:
        if self.mask >> button & 1 and not self.single:
            self.forming = False
            self._first_at = -1

    def complete(self, now: int) -> bool:
        """Whether a chord that is forming has been held long enough."""
        return self.single or elapsed(now, self._formed_at) >= _HOLD_MS
