"""`busio`: SPI, I2C and UART, on the pins that the chip has them on."""

import errno
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any, Protocol

from tetris_desktop.sim.cable import Socket
from tetris_desktop.sim.definitions import Definition
from tetris_desktop.sim.pins import Pin, Pins, PinUser
from tetris_desktop.sim.sandbox import module


class Device(Protocol):
    """Something on an I2C bus. `part` is the name by which it can be unplugged."""

    part: str

    def write(self, data: bytes) -> None:
        """Take one transfer."""

    def read(self, count: int) -> bytes:
        """Give one transfer."""


class Buses:
    """`devices` holds what is wired to I2C, by SDA pin, SCL pin and address."""

    def __init__(self, pins: Pins, definition: Definition, socket: Socket, loose: set[str]) -> None:
        self.pins = pins
        self.platform = definition.platform
        self.socket = socket
        self.loose = loose
        self.devices: dict[tuple[Pin, Pin, int], Device] = {}

    def module(self) -> ModuleType:
        """The stand-in."""
        return module(
            "busio", SPI=partial(SPI, self.pins), I2C=partial(_I2C, self), UART=partial(_UART, self)
        )


class _Lockable(PinUser):
    _locked = False

    def try_lock(self) -> bool:
        self.check_open()
        was_free, self._locked = not self._locked, True
        return was_free

    def unlock(self) -> None:
        self._locked = False

    def _check_lock(self) -> None:
        if not self._locked:
            raise RuntimeError("Function requires lock")


class SPI(_Lockable):
    """`busio.SPI`. Whatever is on the bus replaces `write`."""

    def __init__(self, pins: Pins, clock: Pin, MOSI: Pin) -> None:
        pins.check_free(clock, MOSI)
        one_port = clock.number // 8 % 2 == MOSI.number // 8 % 2
        if pins.rp2 and not (one_port and clock.number % 4 == 2 and MOSI.number % 4 == 3):
            raise ValueError("Invalid pins")
        super().__init__(pins, clock, MOSI)
        self.write: Callable[[bytes], Any] = lambda data: None
        self.baudrate = self.mode = 0

    def configure(self, *, baudrate: int, polarity: int, phase: int) -> None:
        self._check_lock()
        self.baudrate, self.mode = baudrate, 2 * polarity + phase


class _I2C(_Lockable):
    def __init__(self, buses: Buses, scl: Pin, sda: Pin, *, frequency: int = 100_000) -> None:
        pins = buses.pins
        pins.check_free(scl, sda)
        self._buses, self._sda, self._scl = buses, sda, scl
        self.frequency = frequency
        self.port = sda.number // 2 % 2
        if pins.rp2 and (sda.number % 2 or not scl.number % 2 or scl.number // 2 % 2 != self.port):
            raise ValueError("Invalid pins")
        others = [pin.user for pin in pins.named.values() if isinstance(pin.user, _I2C)]
        if pins.rp2 and any(other.port == self.port for other in others):
            raise ValueError("I2C peripheral in use")
        if not any(self.device(address) for _, _, address in buses.devices):
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        super().__init__(pins, scl, sda)

    def device(self, address: int) -> Any:
        """What answers at this address, or None. The firmware has no such method."""
        found = self._buses.devices.get((self._sda, self._scl, address))
        return found if found and found.part not in self._buses.loose else None

    def writeto(self, address: int, buffer: bytes) -> None:
        self._answering(address).write(bytes(buffer))

    def readfrom_into(self, address: int, buffer: bytearray) -> None:
        buffer[:] = self._answering(address).read(len(buffer))

    def _answering(self, address: int) -> Device:
        self._check_lock()
        device = self.device(address)
        if device is None:
            raise OSError(errno.ENODEV, "No such device")
        return device


class _UART(PinUser):
    def __init__(
        self,
        buses: Buses,
        tx: Pin,
        rx: Pin,
        *,
        baudrate: int = 9600,
        timeout: float = 1,
        receiver_buffer_size: int = 64,
    ) -> None:
        platform = buses.platform
        if platform == "linux":
            raise RuntimeError("busio.UART not supported on this platform. Use pyserial.")
        buses.pins.check_free(tx, rx)
        step = 2 if platform == "RP2350" else 4
        one_port = (tx.number + 4) // 8 % 2 == (rx.number + 4) // 8 % 2
        if buses.pins.rp2 and not (one_port and tx.number % step == 0 and rx.number % step == 1):
            raise ValueError("Invalid pins")
        if "SAM" in platform and receiver_buffer_size & (receiver_buffer_size - 1):
            raise ValueError("receiver_buffer_size must be power of 2")
        if timeout:
            raise NotImplementedError("the simulator's UART cannot wait: use timeout=0")
        super().__init__(buses.pins, tx, rx)
        self.baudrate = baudrate
        self._socket = buses.socket
        self._socket.listen(receiver_buffer_size, keep_newest="SAM" in platform)

    @property
    def in_waiting(self) -> int:
        self.check_open()
        return len(self._socket.received)

    def readinto(self, buffer: bytearray) -> int | None:
        self.check_open()
        data = self._socket.take(len(buffer))
        buffer[: len(data)] = data
        return len(data) or None

    def write(self, buffer: bytes, count: int | None = None) -> int:
        self.check_open()
        data = bytes(buffer[:count])
        self._socket.send(data)
        return len(data)

    def deinit(self) -> None:
        if self._open:
            self._socket.listen(0)
        super().deinit()
