"""The pins and what is on them: the buttons' shift register, the stick and the NeoPixels."""

import bisect
from collections.abc import Collection
from functools import partial

from rig.pygamer.cpu import NEVER, Bits, Cpu, Device, Source
from tetris_desktop.errors import UserError

_A, _B = 0, 1
# The header's D pins as (group, bit). There is no D14, so that number stands for D11.
_HEADER = {2: (_B, 3), 3: (_B, 2), 5: (_A, 16), 6: (_A, 18), 9: (_A, 19), 10: (_A, 20),
           11: (_A, 21), 12: (_A, 22), 13: (_A, 23), 14: (_A, 21)}  # fmt: skip
_LATCH, _SHIFTED_OUT, _CLOCK = 1 << 0, 1 << 30, 1 << 31  # in group B
_PANEL_DATA, _PANEL_UNSELECTED = 1 << 5, 1 << 12  # in group B
_NEOPIXELS = 1 << 15  # in group A
_LIGHT_BYTES = 15
_LONG_PULSE_S, _LIGHTS_RESET_S = 0.45e-6, 50e-6
_STICK_CHANNELS = {9: 0, 8: 1}


class Buttons(Source):
    """Inputs 0 to 3 are the bits of `held`. Inputs 4 to 7 push `stick` left, right, up and down."""

    def __init__(self, cpu: Cpu) -> None:
        self.held = 0
        self.stick = [0.0, 0.0]
        self._pushed = [False] * 4
        self._edges: list[tuple[float, int, bool]] = []
        cpu.sources.append(self)

    def arrange(self, when: float, number: int, pressed: bool) -> None:
        """Arrange for an input to change."""
        bisect.insort(self._edges, (when, number, pressed), key=lambda edge: edge[0])
        self.due = self._edges[0][0]

    def fire(self) -> None:
        """Make the next change."""
        _, number, pressed = self._edges.pop(0)
        self.due = self._edges[0][0] if self._edges else NEVER
        if number < 4:
            self.held = self.held & ~(1 << number) | pressed << number
        else:
            self._pushed[number - 4] = pressed
            axis = (number - 4) // 2
            self.stick[axis] = self._pushed[2 * axis + 1] - self._pushed[2 * axis]


class Adc(Device):
    """ADC1, which reads the stick."""

    def __init__(self, cpu: Cpu, buttons: Buttons) -> None:
        super().__init__(cpu, 0x43002000, {0x2E: 1})
        self._buttons = buttons
        self.on_read[0x40] = self._result

    def _result(self) -> int:
        prescaler = 2 << (self.data[1] & 7)
        self.cpu.stall(13 * prescaler / 48e6)
        axis = _STICK_CHANNELS.get(self.data[4] & 31)
        return round(2047.5 * (1 + (0 if axis is None else self._buttons.stick[axis])))


class Port(Device):
    """The two groups of pins. Edges are logged for the D pins whose numbers are in `watch`."""

    def __init__(self, cpu: Cpu, buttons: Buttons, watch: Collection[int]) -> None:
        super().__init__(cpu, 0x41008000)
        if not set(watch) <= set(_HEADER):
            raise UserError(f"The PyGamer's pins that can be watched are {list(_HEADER)}.")
        self._buttons = buttons
        self._watch = [(number, *_HEADER[number]) for number in watch]
        self._out = [0, 0]
        self._shift = 0
        self._pulses, self._rose = "", 0.0
        for group in _A, _B:
            at = 0x80 * group
            self.on_read[at] = Bits(self, at + 4, at + 8).get  # which are outputs
            self.on_read[at + 0x10] = self.on_read[at + 0x20] = partial(self._levels, group)
            self.on_write[at + 0x14] = partial(self._drive, group, False)
            self.on_write[at + 0x18] = partial(self._drive, group, True)
            self.on_write[at + 0x28] = partial(self._configure, at)

    def panel_lines(self) -> tuple[bool, bool]:
        """Whether the panel is selected, and whether it is to take data."""
        return not self._out[_B] & _PANEL_UNSELECTED, bool(self._out[_B] & _PANEL_DATA)

    def _levels(self, group: int) -> int:
        if group == _A:
            return self._out[_A]
        return self._out[_B] & ~_SHIFTED_OUT | (self._shift & 1) * _SHIFTED_OUT

    def _configure(self, at: int, value: int) -> None:
        """WRCONFIG sets many PINCFGs at once. They are how the firmware knows a pin is in use."""
        for pin in range(16):
            if value >> pin & 1 and value & 1 << 30:
                self.data[at + 0x40 + 16 * (value >> 31) + pin] = value >> 16 & 0x47

    def _drive(self, group: int, high: bool, bits: int) -> None:
        old = self._out[group]
        self._out[group] = new = old | bits if high else old & ~bits
        changed = old ^ new
        if group == _A:
            if changed & _NEOPIXELS:
                self._pulse(high)
        elif not old & _LATCH:  # The register loads for as long as the latch is low.
            self._shift = self._buttons.held
        elif changed & new & _CLOCK:
            self._shift >>= 1
        for number, its_group, bit in self._watch:
            if its_group == group and changed >> bit & 1:
                self.cpu.log.pins.append((self.cpu.nanoseconds(), number, high))

    def _pulse(self, rising: bool) -> None:
        now = self.cpu.now()
        if rising:
            if now - self._rose > _LIGHTS_RESET_S:
                self._pulses = ""
            self._rose = now
            return
        self._pulses += "1" if now - self._rose > _LONG_PULSE_S else "0"
        if len(self._pulses) == 8 * _LIGHT_BYTES:
            self.cpu.log.lights.append((now * 1e9, int(self._pulses, 2).to_bytes(_LIGHT_BYTES)))
