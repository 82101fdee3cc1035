"""A seesaw gamepad, as it is seen from I2C."""

from collections.abc import Callable
from typing import Any

from tetris_desktop.sim.keys import Controls

_GPIO, _ADC = 0x01, 0x09
_READ_ALL, _SET_HIGH, _ENABLE_PULLS = 0x04, 0x05, 0x0B
_FIRST_CHANNEL = 0x07


class Seesaw:
    """`model` is a row of the game's PADS. A button with no pull-up reads as pressed."""

    part = "pad"

    def __init__(self, model: dict[str, Any], controls: Controls, now: Callable[[], int]) -> None:
        self._model, self._controls, self._now = model, controls, now
        self.power_on()

    def power_on(self) -> None:
        """Forget its set-up."""
        self._masks = {_SET_HIGH: 0, _ENABLE_PULLS: 0}
        self._register = b""
        self._asked_at = 0

    def write(self, data: bytes) -> None:
        self._register, self._asked_at = data[:2], self._now()
        if len(data) == 6 and data[0] == _GPIO and data[1] in self._masks:
            self._masks[data[1]] |= int.from_bytes(data[2:], "big")

    def read(self, count: int) -> bytes:
        if self._now() == self._asked_at or len(self._register) < 2:
            return b"\xff" * count  # It needs a moment to answer.
        base, function = self._register
        if (base, function) == (_GPIO, _READ_ALL):
            keys, held = self._model["keys"], self._controls.held
            pressed = sum(1 << pin for role, pin in keys.items() if role in held)
            high = self._masks[_SET_HIGH] & self._masks[_ENABLE_PULLS]
            return (high & ~pressed).to_bytes(4, "big")[:count]
        if base == _ADC and function - _FIRST_CHANNEL in self._model["axes"]:
            axis = self._model["axes"].index(function - _FIRST_CHANNEL)
            return (self._controls.reading(axis, self._model["flip"]) >> 6).to_bytes(2, "big")
        return bytes(count)
