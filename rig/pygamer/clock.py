"""The real-time counter, from which CircuitPython takes all its times, and the profiler's timer."""

from collections.abc import Callable
from functools import partial

from rig.pygamer.cpu import INSTRUCTION_S, NEVER, Bits, Cpu, Device, Source

_COUNT_HZ, _TICK_HZ = 16384, 1024
_TICK, _FIRST_COMPARE = 1 << 2, 1 << 8
_IRQ = 11
_READING_S = 24 * INSTRUCTION_S  # from reading the count until the firmware has stored it
_HURRY_S = 1e-3


class Rtc(Device):
    """The counter, with its tick and its two compares. `alarm` uses the second.

    The firmware's `_get_count` takes a count lower than the last for an overflow, and adds three
    days. An interrupt that reads the count in the middle of that function can cause this, so none
    is taken there. `step_back` causes it on purpose.
    """

    def __init__(self, cpu: Cpu, booting: Callable[[], bool]) -> None:
        super().__init__(cpu, 0x40002400)
        self.step_back = False
        self.due = self._tick = 1 / _TICK_HZ
        self._compares = [NEVER, NEVER]
        self._booting = booting
        self._last_read = 0
        self._enabled, self._flags = Bits(self, 0x08, 0x0A), Bits(self, 0x0C)
        self.on_read[0x18] = self._count
        for number in 0, 1:
            self.on_write[0x20 + 4 * number] = partial(self._set_compare, number)
        cpu.sources.append(self)

    def fire(self) -> None:
        """Raise whichever flag is due."""
        if self.due in self._compares:
            number = self._compares.index(self.due)
            self._flags.value |= _FIRST_COMPARE << number
            self._compares[number] = NEVER
        else:
            self._flags.value |= _TICK
            self._tick += 1 / _TICK_HZ
        self.due = min(self._tick, *self._compares)

    def irq(self) -> int | None:
        """Its interrupt, while an enabled flag is up."""
        return _IRQ if self._flags.value & self._enabled.value else None

    def _count(self) -> int:
        if self._booting():  # The firmware spins for over a second, which would be slow to run.
            self.cpu.stall(_HURRY_S)
        now = self.cpu.now()
        self.cpu.undisturbed_until = now + _READING_S
        self._last_read = self._last_read - 1 if self.step_back else int(now * _COUNT_HZ)
        self.step_back = False
        return self._last_read

    def _set_compare(self, number: int, count: int) -> None:
        self._compares[number] = (count + 1) / _COUNT_HZ
        self.due = min(self._tick, *self._compares)
        self.cpu.stop_by(self.due)


class Sampler(Source):
    """Logs the program counter at a steady rate, unless the core is asleep."""

    def __init__(self, cpu: Cpu) -> None:
        self._cpu = cpu
        self._period = 0.0
        cpu.sources.append(self)

    def set_period(self, seconds: float) -> None:
        """Sample this often, or not at all if 0."""
        if seconds != self._period:
            self._period = seconds
            self.due = self._cpu.now() + seconds if seconds else NEVER

    def fire(self) -> None:
        """Take one sample."""
        if not self._cpu.asleep:
            self._cpu.log.samples.append(self._cpu.program_counter())
        self.due += self._period
