"""A seesaw gamepad on I2C.

Adafruit's library sleeps 8 ms and allocates in each read. Here one call asks and a later one
fetches the answer: the buttons, x, the buttons again, then y.
"""

import time

from micropython import const

from hw.clock import elapsed, ticks_ms
from hw.input.stick import Stick

if False:
    from busio import I2C

_ANSWER_MS = const(2)  # on a clock of whole milliseconds, this makes sure of one
_OPEN_MS = const(14)  # how long a contact must stay open, which outlasts its bounce
_RETRY_MS = const(250)
_MOST_FAILURES = const(3)  # in a row; fewer are noise
_GPIO = const(0x01)
_AS_INPUTS = const(0x03)
_READ_ALL = const(0x04)
_SET_HIGH = const(0x05)
_ENABLE_PULLS = const(0x0B)
_ADC = const(0x09)
_FIRST_CHANNEL = const(0x07)


class _Axis:
    value = 32768


class Pad:
    """`keys` pairs each button's number with its seesaw pin; `channels` are the stick's x and y."""

    def __init__(
        self,
        i2c: "I2C",
        address: int,
        keys: "list[tuple[int, int]]",
        channels: "tuple[int, int]",
        flip: str,
    ) -> None:
        self.unplugged = ""
        self._i2c, self._address, self._keys, self._flip = i2c, address, keys, flip
        mask = sum(1 << pin for _, pin in keys).to_bytes(4, "big")
        self._set_up = [
            bytes((_GPIO, step)) + mask for step in (_AS_INPUTS, _ENABLE_PULLS, _SET_HIGH)
        ]
        buttons = bytes((_GPIO, _READ_ALL))
        x, y = (bytes((_ADC, _FIRST_CHANNEL + channel)) for channel in channels)
        self._questions = (buttons, x, buttons, y)
        self._levels, self._reading = bytearray(4), bytearray(2)
        self._x, self._y = _Axis(), _Axis()
        self._stick = Stick(self._x, self._y, flip)
        self._step = self._failures = self._down = self._asked_at = 0
        self._asked = False
        self._closed_at = [0] * len(keys)

    def connect(self) -> bool:
        """Wait for a first reading of everything. Returns whether the pad gave one."""
        self._failures = 1  # so that it is set up
        for _ in range(len(self._questions) + 1):
            self._exchange(ticks_ms())
            time.sleep(_ANSWER_MS / 1000)
        self._stick = Stick(self._x, self._y, self._flip)  # now that its centre can be measured
        return not self._failures

    def read(self, now: int) -> int:
        """A bit for each button and direction that is down."""
        wait_ms = _RETRY_MS if self.unplugged else _ANSWER_MS
        if not 0 <= elapsed(now, self._asked_at) < wait_ms:
            self._exchange(now)
        return 0 if self.unplugged else self._down | self._stick.read(now)

    def _exchange(self, now: int) -> None:
        i2c = self._i2c
        if not i2c.try_lock():
            return
        self._asked_at = now
        try:
            if self._failures:  # It may have lost power, and its pull-ups with that.
                for message in self._set_up:
                    i2c.writeto(self._address, message)
            elif self._asked:
                self._fetch(now)
                self._step = (self._step + 1) & 3
            i2c.writeto(self._address, self._questions[self._step])
            self._asked = True
            self._failures = 0
            self.unplugged = ""
        except OSError:
            self._failures = min(self._failures + 1, _MOST_FAILURES)
            if self._failures == _MOST_FAILURES:
                self.unplugged = "GAMEPAD"
                self._down = 0
                self._x.value = self._y.value = _Axis.value
        finally:
            i2c.unlock()

    def _fetch(self, now: int) -> None:
        if self._step & 1:
            reading = self._reading
            self._i2c.readfrom_into(self._address, reading)
            if reading[0] < 4:  # A pad that was not ready sends 0xFF.
                axis = self._x if self._step == 1 else self._y
                axis.value = (reading[0] << 8 | reading[1]) << 6
            return
        levels = self._levels
        self._i2c.readfrom_into(self._address, levels)
        for index in range(len(self._keys)):
            button, pin = self._keys[index]
            if not levels[3 - (pin >> 3)] >> (pin & 7) & 1:
                self._down |= 1 << button
                self._closed_at[index] = now
            elif self._down >> button & 1 and elapsed(now, self._closed_at[index]) > _OPEN_MS:
                self._down ^= 1 << button
