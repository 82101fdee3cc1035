"""The DMA controller, and the event system through which it asks for more sound."""

import struct
from functools import partial
from operator import ne

from rig.pygamer.cpu import NEVER, Cpu, Device
from rig.pygamer.serial import Spi

_DESCRIPTOR = struct.Struct("<HHIII")  # control, count, the source's end, target, next descriptor
_DESCRIPTORS, _WRITE_BACK = 0x34, 0x38
_PANEL_TRIGGER, _TIMER_TRIGGERS = 0x0D, range(44, 62)
_EVENT_CHANNELS, _FIRST_DMA_EVENT, _FIRST_EVENT_IRQ = 12, 34, 36
_PRESCALERS = 1, 2, 4, 8, 16, 64, 256, 1024


class Dma(Device):
    """Sends blocks to the panel, and double-buffered sound to the DAC at a timer's pace."""

    def __init__(self, cpu: Cpu, spi: Spi, timers: list[Device]) -> None:
        super().__init__(cpu, 0x4100A000)
        self._spi, self._timers, self._timer = spi, timers, timers[0]
        self._events = Device(cpu, 0x4100E000)
        self._sound_channel: int | None = None
        self._raised: int | None = None
        self._descriptor = 0
        self._playing = False
        for n in range(32):
            self.on_write[0x40 + 16 * n] = partial(self._control, n)
            self.on_read[0x4E + 16 * n] = partial(self._channel_flags, n)
        for n in range(_EVENT_CHANNELS):
            self._events.on_read[0x26 + 8 * n] = partial(self._event_flags, n)
            self._events.on_write[0x26 + 8 * n] = self._clear_event
        cpu.sources.append(self)

    def fire(self) -> None:
        """Begin the next buffer of sound, and ask for the last to be filled again."""
        assert self._sound_channel is not None
        cpu = self.cpu
        descriptor = cpu.read(self._descriptor, _DESCRIPTOR.size)
        control, frames, end, _, self._descriptor = _DESCRIPTOR.unpack(descriptor)
        cpu.write(self.get(_WRITE_BACK) + 16 * self._sound_channel, descriptor)
        if self._playing:
            generators = self._events.data[0x20 : 0x20 + 8 * _EVENT_CHANNELS : 8]
            event = _FIRST_DMA_EVENT + self._sound_channel
            self._raised = generators.index(event) if event in generators else None
        self._playing = True
        width = 1 << (control >> 8 & 3)
        samples = memoryview(cpu.read(end - frames * width, frames * width))
        levels = samples.cast("B" if width == 1 else "H" if width == 2 else "I")
        cpu.log.pwm += sum(map(ne, levels, levels[1:]))
        rate = 48e6 / _PRESCALERS[self._timer.data[1] & 7] / (self._timer.get(0x1C, 2) + 1)
        self.due = self.due + max(1, frames) / rate if self._descriptor else NEVER

    def irq(self) -> int | None:
        """The event system's interrupt, while a buffer wants filling."""
        return None if self._raised is None else _FIRST_EVENT_IRQ + min(self._raised, 4)

    def _channel_flags(self, n: int) -> int:
        return 0 if n == self._sound_channel and self.due < NEVER else 2  # 2 is "done"

    def _event_flags(self, n: int) -> int:
        return 2 if n == self._raised else 0

    def _clear_event(self, _: int) -> None:
        self._raised = None

    def _control(self, n: int, value: int) -> None:
        at, descriptor = 0x40 + 16 * n, self.get(_DESCRIPTORS) + 16 * n
        trigger = self.data[at + 1]
        if value & 1:
            self.data[at : at + 16] = bytes(16)
        if not value & 2:
            if n == self._sound_channel:
                self.due, self._sound_channel = NEVER, None
        elif trigger == _PANEL_TRIGGER:
            _, count, end, _, _ = _DESCRIPTOR.unpack(self.cpu.read(descriptor, _DESCRIPTOR.size))
            self._spi.send(self.cpu.read(end - count, count))
            self.data[at] &= ~2
        elif n != self._sound_channel and trigger in _TIMER_TRIGGERS:
            self._timer = self._timers[_TIMER_TRIGGERS.index(trigger) // 3]
            self._sound_channel, self._descriptor, self._playing = n, descriptor, False
            self.due = self.cpu.now() + 1e-4  # by when the firmware has set the timer
            self.cpu.stop_by(self.due)
