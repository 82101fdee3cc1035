"""A PyGamer: its SAMD51 under Unicorn, as far as CircuitPython uses it."""

import random

from rig.flash import Flash
from rig.machine import Log, Request, Wiring
from rig.pygamer.clock import Rtc, Sampler
from rig.pygamer.cpu import Cpu, Device
from rig.pygamer.dma import Dma
from rig.pygamer.memories import Nvm, Qspi
from rig.pygamer.pins import Adc, Buttons, Port
from rig.pygamer.serial import Spi, Uart
from rig.pygamer.usb import Computer, Usb
from tetris_desktop.errors import UserError

# Plain memory will do for the fuses, the backup RAM, the clocks, the debug unit and the cache.
_PLAIN = {
    0x00800000: 0x8000,
    0x47000000: 0x2000,
    0x40000000: 0x2400,
    0x41002000: 0x400,
    0x41006000: 0x400,
}
_TIMERS = 0x40003800, 0x40003C00, 0x4101A000, 0x4101C000, 0x42001400, 0x42001800
# EIC, the other SERCOMs, the TCCs, ADC0 and I2S, which keep what is written and do nothing.
_IDLE = (0x40002800, 0x40003000, 0x40003400, 0x41012000, 0x41014000, 0x41016000, 0x41018000,
         0x42000C00, 0x42001000, 0x43001000, 0x43001C00, 0x43002800)  # fmt: skip


class PyGamer:
    """A `Machine`. Its inputs are those of `Buttons`, and its watched pins those of `Port`."""

    def __init__(self, firmware: bytes, flash: Flash, wiring: Wiring) -> None:
        if not set(wiring.inputs) <= set(range(8)):
            raise UserError("The PyGamer's buttons are numbered from 0 to 7.")
        self._cpu = cpu = Cpu(firmware)
        for base, size in _PLAIN.items():
            cpu.uc.mem_map(base, size)
        cpu.write(0x40000C00, b"\1")  # RSTC: a power-on reset
        cpu.write(0x40001040, b"\3")  # OSCCTRL: the PLL is locked
        for base in _IDLE:
            Device(cpu, base)
        Device(cpu, 0x4100E800)  # event channel 255, which a looped sample has in place of none
        Device(cpu, 0x43002400, {7: 3})  # the DAC, always ready
        noise = random.Random(1)
        Device(cpu, 0x42002800, {0x0A: 1}).on_read[0x20] = lambda: noise.getrandbits(32)
        Nvm(cpu, flash.nvm)
        Qspi(cpu, flash.drive)
        self._buttons = Buttons(cpu)
        Adc(cpu, self._buttons)
        port = Port(cpu, self._buttons, wiring.watch)
        Dma(cpu, Spi(cpu, port), [Device(cpu, base) for base in _TIMERS])
        self._uart = Uart(cpu)
        usb = Usb(cpu)
        self._computer = Computer(cpu, usb, wiring.disk_command)
        self._rtc = Rtc(cpu, booting=lambda: not usb.enabled())
        self._sampler = Sampler(cpu)

    def run(self, request: Request) -> Log:
        """Let time pass."""
        cpu = self._cpu
        cpu.log = log = Log()
        for at, number, pressed in request.edges:
            self._buttons.arrange(at / 1e9, number, pressed)
        for at, byte in request.uart:
            self._uart.arrange(at / 1e9, byte)
        self._computer.type(bytes(request.typed))
        self._sampler.set_period(request.sample_every / 1e9)
        cpu.run(request.stop / 1e9, request.stop_on_console)
        log.now, log.baud = cpu.nanoseconds(), self._uart.baud()
        return log

    def close(self) -> None:
        """Switch off. There is no process to end."""

    def tilt(self, x: float, y: float) -> None:
        """Hold the stick here, until it is next pressed or released as a button."""
        if not (-1 <= x <= 1 and -1 <= y <= 1):
            raise ValueError("the stick goes from -1 to 1")
        self._buttons.stick = [x, y]

    def jump(self) -> None:
        """See `Rtc`."""
        self._rtc.step_back = True
