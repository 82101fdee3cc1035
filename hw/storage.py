"""What survives being switched off: nvm, and a file on the drive for a second copy of it."""

import gc
import os
import sys

import microcontroller
from micropython import const

if False:
    from typing import Any

# Whether the chip can program blank bytes of nvm without erasing the others.
NVM_APPENDS = sys.platform.startswith("RP2")

_PATH = "/tetris_save/second_copy.bin"
_FILE_BYTES = const(20480)
_FILE_BEGINS = b"Handheld Tetris"
# Writing erases whole sectors, so this much of the file lies unused on each side of the copy.
_MARGIN_BYTES = const(8192)
_SECTORS_FIT_MARGIN = ("MicroChip SAM", "RP2", "Espressif", "nRF52")
_ONE_CLUSTER_FILE = "/boot_out.txt"


def open_nvm() -> "Any":
    """Return the chip's nvm, a file that acts like it under Blinka, or None if there is neither."""
    if hasattr(microcontroller, "nvm") or sys.implementation.name != "cpython":
        return getattr(microcontroller, "nvm", None)
    from hw.nvm_file import open_file

    return open_file()


def open_second_copy() -> "SecondCopy | None":
    """Return the second copy, or None on a machine where writing it is not known to be safe."""
    for platform in _SECTORS_FIT_MARGIN:
        if sys.platform.startswith(platform):
            return SecondCopy()
    return None


class SecondCopy:
    """The middle of a file that the installer made, written in place.

    A cut while the FAT or a directory is being written can cost the whole drive. So the file is
    never created, grown or flushed, and it stays open: closing it rewrites its directory entry.
    """

    def __init__(self) -> None:
        import supervisor

        self.board_id = bytes(microcontroller.cpu.uid)
        self._runtime = supervisor.runtime
        self._file: Any = None
        self._had_usb = False

    def read(self, length: int) -> bytes:
        """Return the copy's first bytes, or none if there is no such file."""
        try:
            with open(_PATH, "rb") as file:
                file.seek(_MARGIN_BYTES)
                return file.read(length)
        except OSError:
            return b""

    def write(self, blocks: bytes) -> bool:
        """Store whole blocks of 512 bytes if that is safe, and return whether they are in flash."""
        try:
            self._take_drive()
            # The firmware skips the erase under a block that begins blank. A second try gets it.
            for _ in range(2):
                self._file.seek(_MARGIN_BYTES)
                self._file.write(blocks)
                os.sync()
                self._file.seek(_MARGIN_BYTES)
                if self._file.read(len(blocks)) == blocks:
                    return True
        except RuntimeError:  # A computer has the drive.
            self._close()
        except OSError as error:
            print("No second copy of the save:", repr(error))
        return False

    def watch_usb(self) -> None:
        """Close the file as a computer arrives: it brings power, and has yet to change anything."""
        if self._file:
            has_usb = self._runtime.usb_connected
            if has_usb and not self._had_usb:
                self._close()
            self._had_usb = has_usb

    def _take_drive(self) -> None:
        import storage

        if not self._runtime.autoreload:
            raise OSError("auto-reload is off, so a computer could move the file unnoticed")
        read_only = storage.getmount("/").readonly
        if read_only:
            storage.remount("/", readonly=False)
        try:
            if not self._file:
                _check_file()
                self._file = open(_PATH, "r+b")
                self._had_usb = self._runtime.usb_connected
        finally:
            if read_only:  # An open file stays writable, and a computer must find the drive so.
                storage.remount("/", readonly=True)

    def _close(self) -> None:
        file, self._file = self._file, None
        if file:
            try:
                file.close()
            except OSError:
                pass  # The copy is in flash already.


def _check_file() -> None:
    """Raise OSError unless the file is ours, and shares no sector of its middle with another."""
    with open(_PATH, "rb") as file:
        if file.read(len(_FILE_BEGINS)) != _FILE_BEGINS or file.seek(0, 2) != _FILE_BYTES:
            raise OSError(_PATH + " is some other file")
    gc.collect()  # now, so that none upsets the measuring
    if not 0 < _map_bytes(_PATH) == _map_bytes(_ONE_CLUSTER_FILE):
        raise OSError(_PATH + " is fragmented")


def _map_bytes(path: str) -> int:
    """Return the size of a file's cluster map, which is the only sign of how many pieces it is in.

    The firmware allocates the map for a file that is opened only to be read.
    """
    allocated = gc.mem_alloc  # type: ignore[attr-defined]
    before = allocated()
    open(path, "r+b").close()
    without_map = allocated() - before
    open(path, "rb").close()
    with_map = allocated() - before - without_map
    # A collection on the way makes a figure negative, or at least unlike the other file's.
    return with_map - without_map if without_map > 0 else 0
