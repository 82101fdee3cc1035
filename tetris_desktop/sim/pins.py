"""A board's pins, each of which can have one user, and the simple modules that use them."""

from functools import partial
from types import ModuleType, SimpleNamespace
from typing import Any

from tetris_desktop.sim.definitions import Definition
from tetris_desktop.sim.sandbox import module


class Pin:
    """`microcontroller.Pin`. `user` is whatever has claimed it."""

    def __init__(self, name: str, chip_name: str) -> None:
        self.name = name
        self.chip_name = chip_name
        self.user: Any = None
        self.analog = SimpleNamespace(value=0)  # a plain attribute: it is read very often

    def __repr__(self) -> str:
        return f"board.{self.name}"


class Pins:
    """`named` holds the pins by their names in `board`; `neopixels` the colours last sent."""

    def __init__(self, definition: Definition) -> None:
        by_chip_name: dict[str, Pin] = {}
        self.named = {
            name: by_chip_name.setdefault(chip_name, Pin(name, chip_name))
            for name, chip_name in definition.pins.items()
        }
        self.neopixels: list[tuple[int, int, int]] = []
        self._rp2 = definition.platform == "RP2040"

    def claim(self, *pins: Pin, user: object = True) -> None:
        """Take pins, unless one of them is taken."""
        for number, pin in enumerate(pins):
            if not isinstance(pin, Pin):
                raise TypeError(f"pin must be of type Pin, not {type(pin).__name__}")
            if pin.user or pin in pins[:number]:
                raise ValueError(f"{pin.name} in use")
        for pin in pins:
            pin.user = user

    def modules(self) -> list[ModuleType]:
        """The stand-ins that use these pins."""
        return [
            module("analogio", AnalogIn=self._analog_in),
            module("busio", SPI=self.spi, I2C=None),
            module("digitalio", DigitalInOut=partial(_DigitalInOut, self)),
            module("neopixel_write", neopixel_write=self._neopixel_write),
            module("pwmio", PWMOut=partial(_PWMOut, self)),
        ]

    def _analog_in(self, pin: Pin) -> SimpleNamespace:
        self.claim(pin)
        return pin.analog

    def spi(self, clock: Pin, MOSI: Pin) -> "_SPI":
        """`busio.SPI`, which on an RP2 needs both pins on one port."""
        spi = _SPI(self, clock, MOSI)
        if self._rp2 and _rp2_spi_port(clock, 2) + _rp2_spi_port(MOSI, 3) not in ("00", "11"):
            spi.deinit()
            raise ValueError("Invalid pins")
        return spi

    def _neopixel_write(self, output: "_DigitalInOut", grb: bytes) -> None:
        if not isinstance(output, _DigitalInOut):
            raise TypeError("digitalinout must be of type DigitalInOut")
        self.neopixels = list(zip(grb[1::3], grb[0::3], grb[2::3], strict=True))


def _rp2_spi_port(pin: Pin, function: int) -> str:
    number = pin.chip_name.removeprefix("GPIO")
    return str(int(number) // 8 % 2) if number.isdigit() and int(number) % 4 == function else ""


class _User:
    def __init__(self, pins: Pins, *claimed: Pin) -> None:
        pins.claim(*claimed, user=self)
        self._claimed = claimed

    def deinit(self) -> None:
        for pin in self._claimed:
            pin.user = None
        self._claimed = ()


class _DigitalInOut(_User):
    _output = _value = False

    def switch_to_output(self, value: bool = False) -> None:
        self._output = True
        self.value = value

    @property
    def value(self) -> bool:
        return self._value

    @value.setter
    def value(self, value: bool) -> None:
        if not self._claimed:
            raise ValueError("Object has been deinitialized and can no longer be used.")
        if not self._output:
            raise AttributeError("Cannot set value when direction is input.")
        self._value = bool(value)


class _PWMOut(_User):
    def __init__(self, pins: Pins, pin: Pin, *, duty_cycle: int = 0, frequency: int = 500) -> None:
        super().__init__(pins, pin)
        self.duty_cycle = duty_cycle
        self.frequency = frequency


class _SPI(_User):
    """`busio.SPI`. Whatever is on the bus replaces `write`."""

    _locked = False

    def try_lock(self) -> bool:
        was_free, self._locked = not self._locked, True
        return was_free

    def unlock(self) -> None:
        self._locked = False

    def configure(self, *, baudrate: int, polarity: int, phase: int) -> None:
        if not self._locked:
            raise RuntimeError("Function requires lock")

    def write(self, data: bytes) -> None:
        """With nothing on the bus, nobody hears."""
