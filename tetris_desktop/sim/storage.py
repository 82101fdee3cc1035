"""`storage`, and the one file on the drive that the game writes: the second copy of its save."""

import io
from types import ModuleType, SimpleNamespace
from typing import Any

from tetris_desktop import second_copy
from tetris_desktop.sim.sandbox import module

_BLOCK = 512
_PATH = "/" + second_copy.NAME
_BOOT_OUT = "/boot_out.txt"


class Storage:
    """A board's drive, which outlasts the power. It starts as the installer leaves it.

    `second_copy` is the file's bytes, or None if there is no file, and `pieces` says how
    fragmented it is. With `computer`, one is attached and has the drive. `directory_writes`
    counts the times that the file's directory entry was rewritten.
    """

    def __init__(self) -> None:
        self.second_copy: bytearray | None = bytearray(second_copy.blank())
        self.pieces = 1
        self.computer = False
        self.uid = b"simulated board"
        self.directory_writes = 0
        self.power_on()

    def power_on(self) -> None:
        """Forget what was not yet in flash."""
        self.readonly = True
        self._cached: dict[int, bytes] = {}
        self._allocated = 0

    def add_to(self, modules: dict[str, Any]) -> None:
        """Power on, and give these stand-ins what a board's have for its drive."""
        self.power_on()
        modules["storage"] = self._module()
        modules["os"].sync = self._sync
        modules["gc"].mem_alloc = lambda: self._allocated
        cpu = vars(modules["microcontroller"]).setdefault("cpu", SimpleNamespace())
        cpu.uid = bytearray(self.uid)
        modules["supervisor"].runtime = _Runtime(self)

    def has(self, path: object) -> bool:
        """Whether this is a path for `open`."""
        return path in (_PATH, _BOOT_OUT)

    def open(self, path: str, mode: str) -> io.BytesIO:
        """Open a file that exists, as the firmware does."""
        if mode != "rb" and self.readonly:
            raise OSError(30, "Read-only filesystem")
        if mode not in ("rb", "r+b"):
            raise NotImplementedError(f"mode {mode!r} writes the FAT, which puts the drive at risk")
        if path == _PATH and self.second_copy is None:
            raise OSError(2, "No such file/directory")
        self._allocated += 64
        if mode == "rb":  # The firmware maps the clusters of a file that is only read.
            self._allocated += 32 + 16 * (self.pieces if path == _PATH else 1)
        return _File(self, mode) if path == _PATH else io.BytesIO()

    def program(self, blocks: dict[int, bytes]) -> None:
        """Put blocks of the file into flash, by their offsets."""
        assert self.second_copy is not None
        for offset, block in blocks.items():
            self.second_copy[offset : offset + _BLOCK] = block

    def _module(self) -> ModuleType:
        return module("storage", getmount=lambda path: self, remount=self._remount)

    def _remount(self, path: str, readonly: bool = False) -> None:
        if self.computer:
            raise RuntimeError("Cannot remount path when visible via USB.")
        self.readonly = readonly

    def _sync(self) -> None:
        blocks, self._cached = self._cached, {}
        self.program(blocks)


class _Runtime:
    autoreload = True

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    @property
    def usb_connected(self) -> bool:
        return self._storage.computer


class _File(io.BytesIO):
    """The second copy. What is written waits in the firmware's cache until `os.sync()`."""

    def __init__(self, storage: Storage, mode: str) -> None:
        super().__init__(storage.second_copy or b"")
        self._storage = storage
        self._writable = mode == "r+b"
        self._written = False

    def read(self, length: int | None = -1) -> bytes:
        assert self._storage.second_copy is not None and length is not None
        at = self.tell()
        data = bytes(self._storage.second_copy[at:][:length])
        self.seek(at + len(data))
        return data

    def write(self, data: Any) -> int:
        at = self.tell()
        if not self._writable:
            raise OSError(13, "Permission denied")
        if at % _BLOCK or len(data) % _BLOCK or at + len(data) > len(self.getvalue()):
            raise NotImplementedError("only whole blocks inside the file are written in place")
        for offset in range(0, len(data), _BLOCK):
            self._storage._cached[at + offset] = bytes(data[offset : offset + _BLOCK])
        self._written = True
        return super().write(data)

    def flush(self) -> None:
        self._storage.directory_writes += self._written
        self._written = False

    def close(self) -> None:
        self.flush()
        super().close()

    def __del__(self) -> None:
        """A file that was open when the power went is never closed."""
