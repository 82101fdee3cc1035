"""The link cable: between two simulated boards, from one back to itself, or to a serial port."""

from collections.abc import Callable
from typing import Any

_MOST_PER_READ = 4096


class Socket:
    """A board's TX and RX. `sent` counts the bytes that its program has written."""

    def __init__(self) -> None:
        self.cable: Cable | None = None
        self.received = bytearray()
        self.sent = 0
        self._room = 0
        self._keep_newest = False

    def listen(self, room: int, keep_newest: bool = False) -> None:
        """Open the UART with a buffer of this many bytes; 0 closes it."""
        self.received.clear()
        self._room, self._keep_newest = room, keep_newest

    def send(self, data: bytes) -> None:
        """Put bytes on TX."""
        self.sent += len(data)
        if self.cable:
            self.cable.carry(self, data)

    def take(self, most: int) -> bytes:
        """Take bytes from the buffer."""
        if self.cable:
            self.cable.read_port()
        data = bytes(self.received[:most])
        del self.received[:most]
        return data

    def write(self, data: bytes) -> None:
        """Put bytes on RX. What the buffer has no room for is lost."""
        self.received += data
        if self._keep_newest:
            del self.received[: max(0, len(self.received) - self._room)]
        else:
            del self.received[self._room :]


class Cable:
    """Joins a Simulator to `other`, and is plugged in at once.

    `other` is a second Simulator, and then running either runs both, a millisecond at a time. Or it
    has `write(bytes)` and a `read(count)` that does not wait, as a pyserial port with `timeout=0`
    has. Without it, the board hears itself. `noise`, if set, may change each write, in either
    direction.
    """

    def __init__(self, sim: Any, other: Any = None) -> None:
        self.plugged = True
        self.noise: Callable[[bytes], bytes] | None = None
        self.boards = [sim, other] if hasattr(other, "socket") and hasattr(other, "run") else [sim]
        self._port = other if len(self.boards) == 1 else None
        self._ends = sim.socket, self._port or self.boards[-1].socket
        self._to_lose = self._to_damage = 0
        for board in self.boards:
            board.socket.cable = self

    def pull(self) -> None:
        """Carry nothing until `plug`. The boards still run together."""
        self.plugged = False

    def plug(self) -> None:
        """Carry bytes again."""
        self.plugged = True

    def lose(self, count: int) -> None:
        """Lose the next bytes that either end sends."""
        self._to_lose += count

    def damage(self, count: int) -> None:
        """Flip a bit in each of the next bytes that either end sends."""
        self._to_damage += count

    def carry(self, sender: object, data: bytes) -> None:
        """Take bytes from one end to the other."""
        if not self.plugged:
            return
        lost = min(self._to_lose, len(data))
        damaged = min(self._to_damage, len(data) - lost)
        self._to_lose -= lost
        self._to_damage -= damaged
        data = bytes(byte ^ 0x10 for byte in data[lost : lost + damaged]) + data[lost + damaged :]
        near, far = self._ends
        (far if sender is near else near).write(self.noise(data) if self.noise else data)

    def read_port(self) -> None:
        """Carry what a serial port has sent."""
        if self._port is not None:
            data = self._port.read(_MOST_PER_READ)
            if data:
                self.carry(self._port, data)
