"""An analogue stick read as a cross pad."""

import analogio
from micropython import const

from hw.clock import elapsed
from hw.input.buttons import DOWN, LEFT, NOTHING, RIGHT, UP

if False:
    from microcontroller import Pin

_MIDDLE = const(32768)
_DRIFT = const(6000)  # further than this from the middle at start, a thumb is on it
_PRESS = const(15000)
_RELEASE = const(10000)
_TAKE_OVER = const(5000)  # how far the other axis must lead before it wins
_REST_MS = const(50)
_UP_MS = const(20)


def _centre(axis: analogio.AnalogIn) -> int:
    value = sum(axis.value for _ in range(8)) // 8
    return value if abs(value - _MIDDLE) <= _DRIFT else _MIDDLE


class Stick:
    """One direction at a time, with hysteresis.

    Up drops a piece, so it counts only from rest and when held near the vertical: neither a sweep
    from side to side nor the spring-back from down gives one.
    """

    def __init__(self, x_pin: "Pin", y_pin: "Pin") -> None:
        self._x = analogio.AnalogIn(x_pin)
        self._y = analogio.AnalogIn(y_pin)
        self._x_centre = _centre(self._x)
        self._y_centre = _centre(self._y)
        self._direction = NOTHING
        self._free = False  # it has been at the centre since power-on
        self._rested = False
        self._centred_at = self._raised_at = -1

    def direction(self, now: int) -> int:
        """LEFT, RIGHT, UP, DOWN or NOTHING."""
        x = self._x.value - self._x_centre
        y = self._y.value - self._y_centre
        across, along = abs(x), abs(y)
        if across < _RELEASE and along < _RELEASE:
            if self._centred_at < 0:
                self._centred_at = now
            elif elapsed(now, self._centred_at) >= _REST_MS:
                self._rested = True
            self._free = True
            self._direction = self._raised_at = NOTHING
            return NOTHING
        self._centred_at = -1
        was = self._direction
        if was >= 0:
            reach = -x if was == LEFT else x if was == RIGHT else -y if was == UP else y
            if reach >= _RELEASE and reach + _TAKE_OVER >= max(across, along):
                return was
        if y > -_PRESS or 7 * across > 4 * along:  # 4/7 is the tangent of 30 degrees
            self._raised_at = -1
        elif self._raised_at < 0:
            self._raised_at = now
        direction = NOTHING
        if self._raised_at >= 0:
            if self._rested and elapsed(now, self._raised_at) >= _UP_MS:
                direction = UP
        elif self._free and across >= _PRESS and across >= along:
            direction = LEFT if x < 0 else RIGHT
        elif self._free and y >= _PRESS:
            direction = DOWN
        if direction >= 0:
            self._rested = False
        self._direction = direction
        return direction
