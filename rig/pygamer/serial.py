"""The two SERCOMs in use: SPI to the panel, and the UART on TX and RX."""

from collections import deque

from rig.pygamer.cpu import NEVER, Bits, Cpu, Device
from rig.pygamer.pins import Port

_CLOCK_HZ = 48e6
_BAUD, _FLAGS, _DATA = 0x0C, 0x18, 0x28
_ROOM, _SENT, _RECEIVED = 1, 2, 4
_UART_IRQ = 66


class Spi(Device):
    """SERCOM4."""

    def __init__(self, cpu: Cpu, port: Port) -> None:
        super().__init__(cpu, 0x43000000)
        self._port = port
        self._received = 0
        self.on_read.update({_FLAGS: lambda: _ROOM | _SENT | self._received, _DATA: self._take})
        self.on_write[_DATA] = lambda value: self.send(bytes([value & 255]))

    def send(self, data: bytes) -> None:
        """Clock bytes out, while the core waits."""
        self.cpu.stall(len(data) * 8 * 2 * (self.data[_BAUD] + 1) / _CLOCK_HZ)
        self._received = _RECEIVED
        selected, is_data = self._port.panel_lines()
        if selected:
            self.cpu.log.panel.append((self.cpu.nanoseconds(), is_data, data))

    def _take(self) -> int:
        self._received = 0
        return 0


class Uart(Device):
    """SERCOM5. It holds one byte besides the one being sent, and any number received."""

    def __init__(self, cpu: Cpu) -> None:
        super().__init__(cpu, 0x43000400, {0x1A: 0})  # no errors
        self._enabled = Bits(self, 0x14, 0x16)
        self._coming: deque[tuple[float, int]] = deque()
        self._received: deque[int] = deque()
        self._room_at = self._idle_at = 0.0
        self.on_read.update({_FLAGS: self._flags, _DATA: self._take})
        self.on_write.update({0: self._control, _DATA: self._send})
        cpu.sources.append(self)

    def baud(self) -> float:
        """Bits a second, or 0 while it is off."""
        on = self.data[0] & 2
        return _CLOCK_HZ / 16 * (1 - self.get(_BAUD, 2) / 65536) if on else 0

    def arrange(self, when: float, byte: int) -> None:
        """Arrange for a byte to arrive, after any others."""
        self._coming.append((when, byte))
        self.due = min(self.due, when)

    def fire(self) -> None:
        """Take in what has arrived, and wake again when a flag next changes."""
        now = self.cpu.now()
        while self._coming and self._coming[0][0] <= now:
            _, byte = self._coming.popleft()
            if self.baud():
                self._received.append(byte)
        arrival = self._coming[0][0] if self._coming else NEVER
        self.due = min(when for when in (arrival, self._room_at, self._idle_at) if when > now)

    def irq(self) -> int | None:
        """Its interrupt, while an enabled flag is up."""
        return _UART_IRQ if self._enabled.value and self._enabled.value & self._flags() else None

    def _flags(self) -> int:
        now = self.cpu.now()
        sending = _ROOM * (now >= self._room_at) | _SENT * (now >= self._idle_at)
        return sending | _RECEIVED * bool(self._received)

    def _control(self, value: int) -> None:
        if value & 1:
            self.data[:] = bytes(len(self.data))
            self._enabled.value = 0
            self._received.clear()

    def _take(self) -> int:
        return self._received.popleft() if self._received else 0

    def _send(self, value: int) -> None:
        self._room_at = max(self.cpu.now(), self._idle_at)
        self._idle_at = self._room_at + 10 / self.baud()
        self.cpu.log.uart.append((self._idle_at * 1e9, value & 255))
        self.due = min(self.due, self._room_at)
        self.cpu.stop_by(self.due)
