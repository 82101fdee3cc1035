"""A Cortex-M4 under Unicorn, with interrupts and a clock of counted instructions, in seconds."""

import ctypes
import functools
from collections.abc import Callable, Mapping
from typing import Any

from rig.boards import PYGAMER
from rig.machine import Log
from tetris_desktop.errors import UserError

try:
    import unicorn
    from unicorn import arm_const as arm
except ImportError:
    unicorn = None  # type: ignore[assignment]

NEVER = float("inf")
INSTRUCTION_S = 1.3 / 120e6  # an assumption: 120 MHz, and 1.3 cycles an instruction
FLASH_BYTES = 512 * 1024
_RAM, _RAM_BYTES = 0x20000000, 192 * 1024
_VECTORS = PYGAMER.firmware_at.start
_PARK = 0x100  # where the bootloader would be. An interrupt's handler returns to it.
_WFI_THEN_LOOP = b"\x30\xbf\xfe\xe7"
_EXCEPTION_FRAME_BYTES = 104
_MASKED_STEP = 40  # instructions, between looks at whether a waiting interrupt may be taken
_NEEDS_UNICORN = "The PyGamer needs Unicorn: `pip install unicorn==2.1.4`."


class Source:
    """Something that acts at a time of its own, `due`, or that raises an interrupt."""

    due = NEVER

    def fire(self) -> None:
        """Act, and move `due` on."""

    def irq(self) -> int | None:
        """The number of the interrupt that it is raising."""
        return None


class Cpu:
    """The core, its memory and its interrupt controller. Devices write to its `log`."""

    def __init__(self, firmware: bytes) -> None:
        if not unicorn:
            raise UserError(_NEEDS_UNICORN)
        mode = unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS
        self.uc: Any = unicorn.Uc(unicorn.UC_ARCH_ARM, mode)
        self.uc.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M4)
        self.uc.mem_map(0, FLASH_BYTES)
        self.uc.mem_map(_RAM, _RAM_BYTES, unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE)
        self.uc.hook_add(unicorn.UC_HOOK_MEM_UNMAPPED, self._on_unmapped)
        self.write(_PARK, _WFI_THEN_LOOP)
        self.write(_VECTORS, firmware)
        self.log = Log()
        self.sources: list[Source] = []
        self.asleep = False
        self.undisturbed_until = 0.0  # no interrupt is taken before this
        self._count, self._limit = self._find_counter()
        self._time = self._until = 0.0
        self._enabled = 0  # a bit for each interrupt
        self._why = ""
        self._map_controller()
        self.uc.reg_write(arm.UC_ARM_REG_SP, self.word(_VECTORS))
        self.uc.reg_write(arm.UC_ARM_REG_PC, self.word(_VECTORS + 4))

    def read(self, address: int, size: int) -> bytes:
        """Bytes of memory."""
        return bytes(self.uc.mem_read(address, size))

    def word(self, address: int) -> int:
        """Four bytes of memory."""
        return int.from_bytes(self.read(address, 4), "little")

    def write(self, address: int, data: bytes) -> None:
        """Change memory."""
        self.uc.mem_write(address, data)

    def map_read_only(
        self, address: int, memory: bytearray, on_write: Callable[[int, bytes], None]
    ) -> None:
        """Show `memory` at `address`. A write changes nothing, but calls `on_write(at, data)`."""

        def written(_uc: Any, _access: int, at: int, size: int, value: int, _: Any) -> bool:
            on_write(at - address, (value % (1 << 8 * size)).to_bytes(size, "little"))
            return True

        view = (ctypes.c_char * len(memory)).from_buffer(memory)
        self.uc.mem_map_ptr(address, len(memory), unicorn.UC_PROT_READ, view)
        end = address + len(memory) - 1
        self.uc.hook_add(unicorn.UC_HOOK_MEM_WRITE_PROT, written, view, address, end)

    def program_counter(self) -> int:
        """The address of the next instruction."""
        return self.uc.reg_read(arm.UC_ARM_REG_PC)

    def now(self) -> float:
        """Seconds since power-on."""
        return self._time + self._count.value * INSTRUCTION_S

    def nanoseconds(self) -> float:
        """The same, for the log."""
        return self.now() * 1e9

    def stall(self, seconds: float) -> None:
        """The firmware waits this long for a device."""
        self._time += seconds
        self.stop_by(self._until)

    def stop_by(self, when: float) -> None:
        """End the present run of instructions by `when`, so that an interrupt is on time."""
        self._until = min(self._until, when)
        self._limit.value = max(1, min(self._limit.value, self._instructions_left()))

    def run(self, end: float, stop_on_console: bool) -> None:
        """Run until the time `end`."""
        while self._time < end and not (stop_on_console and self.log.console):
            for source in self.sources:
                while source.due <= self._time:
                    source.fire()
            self._until = min(end, *[source.due for source in self.sources])
            irq = self._waiting_interrupt()
            if irq is not None:
                self.asleep = False
                if self._time < self.undisturbed_until or self.uc.reg_read(arm.UC_ARM_REG_PRIMASK):
                    self._execute(_MASKED_STEP)
                else:
                    self._interrupt(irq)
            elif self.asleep:
                self.log.slept += (self._until - self._time) * 1e9
                self._time = self._until
            else:
                self.asleep = self._execute(self._instructions_left())

    def _instructions_left(self) -> int:
        return int((self._until - self._time) / INSTRUCTION_S) + 1

    def _waiting_interrupt(self) -> int | None:
        for source in self.sources:
            irq = source.irq()
            if irq is not None and self._enabled >> irq & 1:
                return irq
        return None

    def _execute(self, count: int) -> bool:
        """Run up to `count` instructions. True if the last was a WFI."""
        try:
            self.uc.emu_start(self.program_counter() | 1, 0, count=max(1, count))
        except unicorn.UcError as error:
            at = self.program_counter()
            raise RuntimeError(f"The firmware crashed at {at:#x}: {error}{self._why}") from None
        halted = self._count.value <= self._limit.value
        self._time, self._count.value = self.now(), 0
        return halted

    def _interrupt(self, irq: int) -> None:
        uc = self.uc
        context = uc.context_save()
        stack = uc.reg_read(arm.UC_ARM_REG_SP)
        uc.reg_write(arm.UC_ARM_REG_SP, stack - _EXCEPTION_FRAME_BYTES & ~7)
        uc.reg_write(arm.UC_ARM_REG_LR, _PARK | 1)
        uc.reg_write(arm.UC_ARM_REG_PC, self.word(_VECTORS + 4 * (16 + irq)))
        self._until = give_up = self._time + 1
        while self.program_counter() != _PARK + 2:
            if self._time > give_up:
                raise RuntimeError(f"The firmware never left interrupt {irq}.")
            self._until = give_up
            self._execute(self._instructions_left())
        uc.context_restore(context)

    def _find_counter(self) -> tuple[ctypes.c_size_t, ctypes.c_size_t]:
        """Unicorn counts instructions but has no call to read the count. Find it in its struct."""
        self.uc.emu_start(_PARK + 3, 0, count=12345)
        words = (ctypes.c_size_t * 512).from_address(self.uc._uch.value)
        size = ctypes.sizeof(ctypes.c_size_t)
        for i in range(len(words) - 1):
            if (words[i], words[i + 1]) == (12346, 12345):
                words[i] = 0
                at = ctypes.addressof(words) + i * size
                return ctypes.c_size_t.from_address(at), ctypes.c_size_t.from_address(at + size)
        raise UserError(_NEEDS_UNICORN)

    def _map_controller(self) -> None:
        nvic = Device(self, 0xE000E000)
        for first in range(0, 160, 32):
            nvic.on_write[0x100 + first // 8] = functools.partial(self._enable, first)
            nvic.on_write[0x180 + first // 8] = functools.partial(self._disable, first)
        self.uc.mem_map(0xE000E400, 0x800)
        Device(self, 0xE000EC00).on_write[0x10C] = self._on_system_control

    def _enable(self, first: int, bits: int) -> None:
        self._enabled |= bits << first
        if self._waiting_interrupt() is not None:
            self.stop_by(0)

    def _disable(self, first: int, bits: int) -> None:
        self._enabled &= ~(bits << first)

    def _on_system_control(self, value: int) -> None:
        if value & 4:
            raise RuntimeError("The firmware reset the chip.")

    def _on_unmapped(self, _uc: Any, _access: int, address: int, *_: Any) -> None:
        self._why = f". Nothing is modelled at {address:#x}."


class Device(Source):
    """Registers that keep what is written. Bit 0 of the first is a reset, and clears them all.

    `on_read[offset]()` and `on_write[offset](value)` take the place of that. Those in `fixed`
    always read the same.
    """

    def __init__(self, cpu: Cpu, base: int, fixed: Mapping[int, int] | None = None) -> None:
        self.cpu = cpu
        self.data = bytearray(0x400)
        self.on_read: dict[int, Callable[[], int]] = {
            offset: functools.partial(int, value) for offset, value in (fixed or {}).items()
        }
        self.on_write: dict[int, Callable[[int], None]] = {}
        cpu.uc.mmio_map(base, len(self.data), self._read, None, self._write, None)

    def get(self, offset: int, size: int = 4) -> int:
        """What was last written to a register."""
        return int.from_bytes(self.data[offset : offset + size], "little")

    def _read(self, _uc: Any, offset: int, size: int, _: Any) -> int:
        return self.on_read[offset]() if offset in self.on_read else self.get(offset, size)

    def _write(self, _uc: Any, offset: int, size: int, value: int, _: Any) -> None:
        self.data[offset : offset + size] = value.to_bytes(8, "little")[:size]
        if offset in self.on_write:
            self.on_write[offset](value)
        elif offset == 0 and value & 1:
            self.data[:] = bytes(len(self.data))


class Bits:
    """A register that is changed through one address that clears bits, and one that sets them."""

    def __init__(self, device: Device, clear_at: int, set_at: int | None = None) -> None:
        self.value = 0
        self._cpu = device.cpu
        device.on_read[clear_at], device.on_write[clear_at] = self.get, self.clear
        if set_at is not None:
            device.on_read[set_at], device.on_write[set_at] = self.get, self.set

    def get(self) -> int:
        """All the bits."""
        return self.value

    def clear(self, bits: int) -> None:
        """Clear some."""
        self.value &= ~bits

    def set(self, bits: int) -> None:
        """Set some, which may raise an interrupt."""
        if bits & ~self.value:
            self.value |= bits
            self._cpu.stop_by(0)
