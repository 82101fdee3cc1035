"""An analogue stick read as a cross pad."""

from micropython import const

from hw.clock import elapsed
from hw.input.buttons import DOWN, LEFT, RIGHT, UP

if False:
    from typing import Any

_MIDDLE = const(32768)
_DRIFT = const(6000)  # further than this from the middle at start, a thumb is on it
_PRESS = const(15000)
_RELEASE = const(10000)
_TAKE_OVER = const(5000)  # how far the other axis must lead before it wins
_REST_MS = const(50)
_UP_MS = const(20)
_BLIND_MS = const(40)  # after this long without a look, one look must do
_ADRIFT_MS = const(4000)
_NEVER = const(-1)
_LEFT, _RIGHT, _UP, _DOWN = 1 << LEFT, 1 << RIGHT, 1 << UP, 1 << DOWN


def _centre(axis: "Any") -> int:
    value = sum(axis.value for _ in range(8)) // 8
    return value if abs(value - _MIDDLE) <= _DRIFT else _MIDDLE


class Stick:
    """One direction at a time, with hysteresis.

    Up drops a piece, so it counts only from rest and when held near the vertical: neither a sweep
    from side to side nor the spring-back from down gives one.

    Each axis has a `value` from 0 (left, up) to 65535, unless `flip` is "x", "y" or "both". Loose
    pins drift to one side together, so a `wired` stick that stays in a corner is `unplugged`.
    """

    def __init__(self, x: "Any", y: "Any", flip: "str | None" = None, wired: bool = False) -> None:
        self.unplugged = ""
        self._x, self._y, self._wired = x, y, wired
        self._x_sign = -1 if flip in ("x", "both") else 1
        self._y_sign = -1 if flip in ("y", "both") else 1
        self._x_centre, self._y_centre = _centre(x), _centre(y)
        self._direction = 0
        # It does nothing until it has been at the centre.
        self._free = max(abs(x.value - self._x_centre), abs(y.value - self._y_centre)) < _RELEASE
        self._rested = self._free
        self._centred_at = self._raised_at = self._cornered_at = _NEVER
        self._read_at = 0

    def read(self, now: int) -> int:
        """The bit of LEFT, RIGHT, UP or DOWN, or 0."""
        x = self._x.value - self._x_centre
        y = self._y.value - self._y_centre
        read_at, self._read_at = self._read_at, now
        if not self._rested and self._centred_at != _NEVER:
            self._rested = elapsed(now, self._centred_at) >= _REST_MS
        if -_RELEASE < x < _RELEASE and -_RELEASE < y < _RELEASE:
            if self._centred_at == _NEVER:
                self._centred_at = now
                self._raised_at = self._cornered_at = _NEVER
                self._free = True
                self._direction = 0
                self.unplugged = ""
            return 0
        self._centred_at = _NEVER
        if self._wired:
            self._check_plugged(x, y, now)
        blind = not 0 <= elapsed(now, read_at) < _BLIND_MS
        self._direction = self._tilt(x * self._x_sign, y * self._y_sign, now, blind)
        if self._direction:
            self._rested = False
        return self._direction

    def _tilt(self, x: int, y: int, now: int, blind: bool) -> int:
        if not self._free:
            return 0
        across, along = abs(x), abs(y)
        was = self._direction
        if was:
            reach = -x if was == _LEFT else x if was == _RIGHT else -y if was == _UP else y
            if reach >= _RELEASE and reach + _TAKE_OVER >= max(across, along):
                return was
        if y <= -_PRESS and 7 * across <= 4 * along:  # 4/7 is the tangent of 30 degrees
            if self._raised_at == _NEVER:
                self._raised_at = now
            return _UP if self._rested and (blind or elapsed(now, self._raised_at) >= _UP_MS) else 0
        self._raised_at = _NEVER
        if across >= _PRESS and across >= along:
            return _LEFT if x < 0 else _RIGHT
        return _DOWN if y >= _PRESS else 0

    def _check_plugged(self, x: int, y: int, now: int) -> None:
        if self._free and min(x, y) < _RELEASE and max(x, y) > -_RELEASE:
            self._cornered_at = _NEVER
        elif self._cornered_at == _NEVER:
            self._cornered_at = now
        elif elapsed(now, self._cornered_at) >= _ADRIFT_MS:
            self.unplugged = "STICK"
            self._free = False
