"""A board's pins, each of which can have one user, and the simple modules that use them."""

from collections.abc import Callable
from functools import partial
from types import ModuleType, SimpleNamespace
from typing import Any

from tetris_desktop.sim.definitions import Definition
from tetris_desktop.sim.sandbox import module

_PULL = SimpleNamespace(UP="up", DOWN="down")
_RP2_ANALOG = {*range(26, 30), *range(40, 48)}  # the latter on an RP2350B
_SAMD_DACS = ("PA02", "PA05")
_SAMD_WITHOUT_TIMER = ("PA02", "PA03", "PC05")  # of the pins that matter on the game's boards


class Pin:
    """`microcontroller.Pin`. `user` is whatever has claimed it, and `level` is its output."""

    def __init__(self, name: str, chip_name: str) -> None:
        self.name = name
        self.chip_name = chip_name
        digits = chip_name.removeprefix("GPIO")
        self.number = int(digits) if digits.isdigit() else -1
        self.user: Any = None
        self.level = False
        self.analog = SimpleNamespace(value=0)  # a plain attribute: it is read very often

    def __repr__(self) -> str:
        return f"board.{self.name}"


class _NoPwm(ValueError, NotImplementedError):
    """The second base makes Blinka fall back to a switched backlight, as the firmware does."""


class Pins:
    """`named` holds the pins by their names in `board`; `neopixels` the colours last sent.

    With `pull_downs_stick`, an input that has been high stays so, as on an early RP2350 that has
    no resistors of its own.
    """

    def __init__(self, definition: Definition) -> None:
        self._by_chip_name: dict[str, Pin] = {}
        self.named = {
            name: self._by_chip_name.setdefault(chip_name, Pin(name, chip_name))
            for name, chip_name in definition.pins.items()
        }
        self.neopixels: list[tuple[int, int, int]] = []
        self.rp2 = definition.platform.startswith("RP2")
        self.pull_downs_stick = definition.platform == "RP2350"
        self.buzzer: Pin | None = None
        self.buzz: Callable[[int, int], None] = lambda hertz, duty_cycle: None
        self._samd = "SAM" in definition.platform
        self._pwm_users: list[_PWMOut] = []

    def on_chip(self, chip_name: str) -> Pin:
        """A pin of `microcontroller.pin`, whether or not `board` has a name for it."""
        return self._by_chip_name.setdefault(chip_name, Pin(chip_name, chip_name))

    def claim(self, *pins: Pin, user: object = True) -> None:
        """Take pins, unless one of them is taken."""
        self.check_free(*pins)
        for pin in pins:
            pin.user = user

    def check_free(self, *pins: Pin) -> None:
        """Raise what the firmware does for a pin that cannot be taken."""
        for number, pin in enumerate(pins):
            if not isinstance(pin, Pin):
                raise TypeError(f"pin must be of type Pin, not {type(pin).__name__}")
            if pin.user or pin in pins[:number]:
                raise ValueError(f"{pin.name} in use")

    def modules(self) -> list[ModuleType]:
        """The stand-ins that use these pins."""
        return [
            module("analogio", AnalogIn=self._analog_in),
            module("digitalio", DigitalInOut=partial(_DigitalInOut, self), Pull=_PULL),
            module("neopixel_write", neopixel_write=self._neopixel_write),
            module("pwmio", PWMOut=partial(_PWMOut, self)),
        ]

    def guard_audio(self, modules: dict[str, Any]) -> None:
        """Make the audio outputs refuse the pins that the chip does, and give theirs back."""
        for name, output, check in (
            ("audioio", "AudioOut", self._check_dac),
            ("audiopwmio", "PWMAudioOut", self._take_slice),
            ("audiobusio", "I2SOut", self._check_i2s),
        ):
            guarded = partial(self._open_audio, getattr(modules[name], output), check)
            setattr(modules[name], output, guarded)

    def _open_audio(self, make: Any, check: Any, *args: Pin, **options: Pin | None) -> Any:
        pins = [*args, *filter(None, options.values())]
        self.check_free(*pins)
        pwm = check(*pins)
        output = make(*args, **options)
        stop = output.deinit

        def deinit() -> None:
            stop()
            if pwm in self._pwm_users:
                self._pwm_users.remove(pwm)
            while pins:
                pins.pop().user = None

        output.deinit = deinit
        return output

    def _check_dac(self, *pins: Pin) -> None:
        if self._samd and any(pin.chip_name not in _SAMD_DACS for pin in pins):
            raise ValueError("Invalid left_channel pin")

    def _take_slice(self, pin: Pin) -> "_PWMOut":
        try:
            pwm = _PWMOut(self, pin, variable_frequency=True)
        except _NoPwm:
            raise RuntimeError("All timers in use") from None
        pin.user = None  # The output claims it.
        return pwm

    def _check_i2s(self, bit_clock: Pin, word_select: Pin, data: Pin) -> None:
        if self.rp2 and abs(bit_clock.number - word_select.number) != 1:
            raise ValueError("Bit clock and word select must be sequential GPIO pins")

    def _check_pwm(self, pin: Pin, frequency: int, variable: bool) -> None:
        if self._samd and pin.chip_name in _SAMD_WITHOUT_TIMER:
            raise _NoPwm("Invalid pin")
        for other in self._pwm_users if self.rp2 else ():
            if _slice(other.pin) == _slice(pin) and (
                other.pin.number % 2 == pin.number % 2
                or variable
                or other.variable
                or other.frequency != frequency
            ):
                raise _NoPwm("Internal resource(s) in use")

    def _analog_in(self, pin: Pin) -> SimpleNamespace:
        if self.rp2 and pin.number not in _RP2_ANALOG:
            raise ValueError("Invalid pin")
        self.claim(pin)
        return pin.analog

    def _neopixel_write(self, output: "_DigitalInOut", grb: bytes) -> None:
        if not isinstance(output, _DigitalInOut):
            raise TypeError("digitalinout must be of type DigitalInOut")
        self.neopixels = list(zip(grb[1::3], grb[0::3], grb[2::3], strict=True))


def _slice(pin: Pin) -> int:
    return pin.number // 2 % 8 if pin.number < 32 else 8 + pin.number // 2 % 4


class PinUser:
    """Holds pins until `deinit`."""

    def __init__(self, pins: Pins, *claimed: Pin) -> None:
        pins.claim(*claimed, user=self)
        self._pins = pins
        self._claimed = claimed
        self._open = True

    def deinit(self) -> None:
        for pin in self._claimed:
            pin.user, pin.level = None, False
        self._claimed, self._open = (), False

    def check_open(self) -> None:
        if not self._open:
            raise ValueError("Object has been deinitialized and can no longer be used.")


class _DigitalInOut(PinUser):
    _output = _value = False

    def switch_to_output(self, value: bool = False) -> None:
        self._output = True
        self.value = value

    def switch_to_input(self, pull: str | None = None) -> None:
        self._output = False
        self._value = pull == _PULL.UP or (self._value and self._pins.pull_downs_stick)

    @property
    def value(self) -> bool:
        return self._value

    @value.setter
    def value(self, value: bool) -> None:
        self.check_open()
        if not self._output:
            raise AttributeError("Cannot set value when direction is input.")
        self._value = self._claimed[0].level = bool(value)


class _PWMOut(PinUser):
    def __init__(
        self,
        pins: Pins,
        pin: Pin,
        *,
        duty_cycle: int = 0,
        frequency: int = 500,
        variable_frequency: bool = False,
    ) -> None:
        pins.check_free(pin)
        pins._check_pwm(pin, frequency, variable_frequency)
        super().__init__(pins, pin)
        pins._pwm_users.append(self)
        self.pin = pin
        self.variable = variable_frequency
        self._frequency = frequency
        self._duty_cycle = 0
        self.duty_cycle = duty_cycle

    @property
    def duty_cycle(self) -> int:
        return self._duty_cycle

    @duty_cycle.setter
    def duty_cycle(self, duty_cycle: int) -> None:
        if not 0 <= duty_cycle <= 0xFFFF:
            raise ValueError("duty_cycle must be 0-65535")
        self._change(self._frequency, int(duty_cycle))

    @property
    def frequency(self) -> int:
        return self._frequency

    @frequency.setter
    def frequency(self, frequency: int) -> None:
        if not self.variable:
            raise AttributeError("Invalid variable_frequency")
        if not isinstance(frequency, int) or frequency < 1:
            raise ValueError("Invalid frequency")
        self._change(frequency, self._duty_cycle)

    def deinit(self) -> None:
        if self._open:
            self.duty_cycle = 0
            self._pins._pwm_users.remove(self)
        super().deinit()

    def _change(self, frequency: int, duty_cycle: int) -> None:
        self.check_open()
        if self.pin is self._pins.buzzer and (duty_cycle or self._duty_cycle):
            self._pins.buzz(frequency, duty_cycle)
        self._frequency, self._duty_cycle = frequency, duty_cycle
        self.pin.level = duty_cycle > 0
