"""The USB controller, and a computer that opens the console through it."""

import struct
from collections.abc import Generator, Iterator

from rig.pygamer.cpu import NEVER, Bits, Cpu, Device, Source

_IRQ = 80
_END_OF_RESET = 1 << 3
_OUT_DONE, _IN_DONE, _SETUP_DONE = 1, 2, 16
_OUT_FULL, _IN_READY = 1 << 6, 1 << 7
_COUNT_BITS = 0x3FFF
_PACKET_BYTES = 64
_PACKET_S = 50e-6
_CONSOLE_CLASS, _DRIVE_CLASS = 10, 8


class _Endpoint:
    """One endpoint's registers. Its two buffers, out and in, are described in the RAM."""

    def __init__(self, usb: "Usb", number: int) -> None:
        at = 0x100 + 0x20 * number
        self._usb, self._number = usb, number
        self._status = Bits(usb, at + 4, at + 5)
        self._status.value = _OUT_FULL
        self.flags, self.enabled = Bits(usb, at + 7), Bits(usb, at + 8, at + 9)
        usb.on_read[at + 6] = self._status.get
        usb.on_write.update({at + 4: self._clear_status, at + 5: self._set_status})

    def give(self, data: bytes, flag: int = _OUT_DONE) -> bool:
        """Send the board a packet, if it is ready for one. It is always ready for a set-up."""
        if flag != _SETUP_DONE and self._status.value & _OUT_FULL:
            return False
        cpu, at = self._usb.cpu, self._buffers()
        if data:
            cpu.write(cpu.word(at), data)
        cpu.write(at + 4, struct.pack("<I", cpu.word(at + 4) & ~_COUNT_BITS | len(data)))
        self._status.value |= _OUT_FULL
        self.flags.value |= flag
        return True

    def take(self) -> bytes | None:
        """What the board has ready to send."""
        if not self._status.value & _IN_READY:
            return None
        cpu, at = self._usb.cpu, self._buffers() + 16
        self._status.clear(_IN_READY)
        self.flags.value |= _IN_DONE
        count = cpu.word(at + 4) & _COUNT_BITS
        return cpu.read(cpu.word(at), count) if count else b""

    def _buffers(self) -> int:
        return self._usb.get(0x24) + 32 * self._number

    def _clear_status(self, bits: int) -> None:
        self._status.clear(bits)
        self._usb.on_change()

    def _set_status(self, bits: int) -> None:
        self._status.value |= bits
        self._usb.on_change()


class Usb(Device):
    """The controller. `on_change` is called whenever the firmware may have readied something."""

    def __init__(self, cpu: Cpu) -> None:
        super().__init__(cpu, 0x41000000)
        self.on_change = lambda: None
        self.flags, self._enabled = Bits(self, 0x1C), Bits(self, 0x14, 0x18)
        self.endpoints = [_Endpoint(self, number) for number in range(8)]
        busy_once = iter([1])  # The firmware waits to see its reset under way.
        self.on_read.update({2: lambda: next(busy_once, 0), 0x20: self._summary})
        self.on_write[0] = lambda _: self.on_change()
        cpu.sources.append(self)

    def enabled(self) -> bool:
        """Whether the firmware has switched it on."""
        return bool(self.data[0] & 2)

    def irq(self) -> int | None:
        """Its interrupt, while an enabled flag is up."""
        return _IRQ if self.flags.value & self._enabled.value or self._summary() else None

    def _summary(self) -> int:
        summary = 0
        for number, endpoint in enumerate(self.endpoints):
            if endpoint.flags.value & endpoint.enabled.value:
                summary |= 1 << number
        return summary


class Computer(Source):
    """Sets the board up, sends `disk_command` to its drive, and then serves its console."""

    def __init__(self, cpu: Cpu, usb: Usb, disk_command: bytes) -> None:
        self._cpu, self._usb = cpu, usb
        self._typed = b""
        self._steps = self._serve(disk_command)
        usb.on_change = self._wake
        cpu.sources.append(self)

    def type(self, text: bytes) -> None:
        """Send this to the console."""
        if text:
            self._typed += text
            self._wake()

    def fire(self) -> None:
        """Do what can be done, and wait for the firmware."""
        self.due = NEVER
        next(self._steps)

    def _wake(self) -> None:
        self.due = min(self.due, self._cpu.now() + _PACKET_S)
        self._cpu.stop_by(self.due)

    def _serve(self, disk_command: bytes) -> Iterator[None]:
        while not self._usb.enabled():
            yield
        yield from self._pause()
        self._usb.flags.value |= _END_OF_RESET
        yield from self._control(0x00, 5, 1)  # the address
        descriptors = yield from self._control(0x80, 6, 0x200, 1023)
        yield from self._control(0x00, 9, 1)  # the configuration
        drive_out, drive_in = self._endpoints(descriptors, _DRIVE_CLASS)
        console_out, console_in = self._endpoints(descriptors, _CONSOLE_CLASS)
        while not drive_out.give(disk_command):
            yield
        while not (drive_in.take() or b"").startswith(b"USBS"):
            yield
        yield from self._control(0x21, 0x22, 3)  # the console's DTR and RTS
        while True:
            if printed := console_in.take():
                self._cpu.log.console.append((self._cpu.nanoseconds(), printed))
            if self._typed and console_out.give(self._typed[:_PACKET_BYTES]):
                self._typed = self._typed[_PACKET_BYTES:]
            yield

    def _pause(self) -> Iterator[None]:
        end = self._cpu.now() + 0.002
        while self._cpu.now() < end:
            self.due = end
            yield

    def _control(
        self, kind: int, request: int, value: int, length: int = 0
    ) -> Generator[None, None, bytes]:
        endpoint, reply = self._usb.endpoints[0], b""
        yield from self._pause()
        endpoint.give(struct.pack("<BBHHH", kind, request, value, 0, length), _SETUP_DONE)
        while (packet := endpoint.take()) is None or len(packet) == _PACKET_BYTES:
            reply += packet or b""
            yield
        if length:
            yield from self._pause()
            while not endpoint.give(b""):
                yield
        return reply + packet

    def _endpoints(self, descriptors: bytes, interface_class: int) -> tuple[_Endpoint, _Endpoint]:
        """The out and the in of the first interface of this class."""
        addresses: list[int] = []
        inside = False
        while descriptors and len(addresses) < 2:
            if descriptors[1] == 4:
                inside = descriptors[5] == interface_class
            elif descriptors[1] == 5 and inside:
                addresses.append(descriptors[2])
            descriptors = descriptors[descriptors[0] :]
        if len(addresses) < 2:
            raise RuntimeError("The rig needs the console and the drive to be on USB.")
        return self._usb.endpoints[min(addresses)], self._usb.endpoints[max(addresses) & 15]
