"""The two flash memories: nvm inside the chip, and the drive's on QSPI.

Their times are assumed typical ones. The data sheets' worst cases are several times longer.
"""

from rig.boards import PYGAMER
from rig.pygamer.cpu import FLASH_BYTES, Cpu, Device

_NVM_AT = FLASH_BYTES - PYGAMER.nvm_bytes
_ERASE_BLOCK, _WRITE_PAGE = 1, 3  # NVMCTRL's commands
_READ, _PROGRAM, _ERASE_SECTOR, _STATUS = 0x6B, 0x02, 0x20, 0x05  # the GD25Q64C's
_REPLIES = {0x9F: b"\xc8\x40\x17", 0x35: b"\2"}  # its identity, and that quad mode is on
_SECTOR_BYTES = 4096
_SECONDS = {
    ("nvm", "erase"): 0.050,
    ("nvm", "program"): 0.0015,
    ("drive", "erase"): 0.050,
    ("drive", "program"): 0.0006,
}
_READ_BLOCK_S = 30e-6
_POLL_S = 2e-4  # a wait passes in steps of this, between which interrupts are taken


class _Memory(Device):
    name = ""
    _ready_at = 0.0

    def _begin(self, kind: str, address: int, data: bytes) -> None:
        self.cpu.log.flash.append((self.cpu.nanoseconds(), self.name, kind, address, data))
        self._ready_at = self.cpu.now() + _SECONDS[self.name, kind]

    def _busy(self) -> bool:
        wait = self._ready_at - self.cpu.now()
        if wait > 0:
            self.cpu.stall(min(wait, _POLL_S))
        return wait > 0


class Nvm(_Memory):
    """NVMCTRL. The firmware writes a page to its place, and then gives the command."""

    name = "nvm"

    def __init__(self, cpu: Cpu, contents: bytes) -> None:
        super().__init__(cpu, 0x41004000, {8: 0x60400, 0x18: 0xFFFFFFFF})  # its size; no locks
        cpu.write(_NVM_AT, contents)
        self.on_read[0x12] = lambda: not self._busy()
        self.on_write.update({0: lambda _: None, 4: self._command})

    def _command(self, value: int) -> None:
        command, address = value & 0x7F, self.get(0x14)
        if command in (_ERASE_BLOCK, _WRITE_PAGE) and address < _NVM_AT:
            raise RuntimeError(f"The firmware wrote over itself, at {address:#x}.")
        if command == _ERASE_BLOCK:
            blank = b"\xff" * PYGAMER.nvm_bytes
            self.cpu.write(_NVM_AT, blank)
            self._begin("erase", 0, blank)
        elif command == _WRITE_PAGE:
            page = self.cpu.read(address, PYGAMER.page_bytes["nvm"])
            self._begin("program", address - _NVM_AT, page)


class Qspi(_Memory):
    """The drive's flash is plain memory to read, with any reply laid over it for a moment."""

    name = "drive"

    def __init__(self, cpu: Cpu, image: bytes) -> None:
        super().__init__(cpu, 0x42003400, {0x1C: 1 << 10})  # every instruction ends at once
        self._memory = bytearray(image)
        self._covered = b""
        self._written: dict[int, int] = {}
        cpu.map_read_only(0x04000000, self._memory, self._on_write)
        self.on_write.update({0: self._end_instruction, 0x38: self._start_instruction})

    def _on_write(self, address: int, data: bytes) -> None:
        self._written.update(enumerate(data, address))

    def _start_instruction(self, _: int) -> None:
        instruction = self.data[0x34]
        self._written = {}
        if instruction not in (_READ, _PROGRAM, _ERASE_SECTOR):
            busy = instruction == _STATUS and self._busy()
            self._covered = bytes(self._memory[:3])
            self._memory[:3] = _REPLIES.get(instruction, bytes([busy])).ljust(3, b"\0")

    def _end_instruction(self, control: int) -> None:
        if not control & 1 << 24:
            return
        self._memory[: len(self._covered)] = self._covered
        self._covered = b""
        instruction = self.data[0x34]
        if instruction == _READ:
            self.cpu.stall(_READ_BLOCK_S)
        elif instruction == _ERASE_SECTOR:
            address, blank = self.get(0x30) & -_SECTOR_BYTES, b"\xff" * _SECTOR_BYTES
            self._memory[address : address + _SECTOR_BYTES] = blank
            self._begin("erase", address, blank)
        elif instruction == _PROGRAM and self._written:
            addresses = sorted(self._written)
            for address in addresses:
                self._memory[address] &= self._written[address]
            self._begin("program", addresses[0], bytes(self._written[a] for a in addresses))
