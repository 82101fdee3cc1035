"""Keeps a save in nvm and on the drive, so that one copy is whole whenever the power fails."""

import struct
from binascii import crc32

from micropython import const

from .save_format import MAGIC, VERSION, entry, frame, newest_log

if False:
    from typing import Any

_START = const(512)  # Other programs keep their data below this.
NVM_BYTES = const(4096)
_AREA_BYTES = const(3584)
_GUARD_BYTES = const(4)  # Blank after the last entry, so that anything else there is damage.
_BLOCK_BYTES = const(512)
_OVERHEAD_BYTES = const(33)  # a frame, the length and checksum of an entry, and the guard
MOST_BYTES = const(_AREA_BYTES - _OVERHEAD_BYTES)
_STEP_BYTES = const(128)
_LENGTH_AT = const(23)  # of a log's first entry
_LOW_ROOM_BYTES = const(640)  # too little for a suspended game with two wells
_WORTH_AN_ERASE_BYTES = const(1100)  # more than 50 records' entries


def _used_bytes(nvm: "Any") -> int:
    for at in range(NVM_BYTES - _STEP_BYTES, _START - 1, -_STEP_BYTES):
        written = bytes(nvm[at : at + _STEP_BYTES]).rstrip(b"\xff")
        if written:
            return at - _START + len(written)
    return 0


def _read_second(second: "Any") -> bytes:
    """The second copy, which in this version is one entry."""
    head = second.read(_LENGTH_AT + 2)
    if head[:4] != MAGIC:
        return b""
    length = _OVERHEAD_BYTES + int.from_bytes(head[_LENGTH_AT:], "little")
    return second.read(min(length, _AREA_BYTES) if head[4] == VERSION else _AREA_BYTES)


class Copies:
    """nvm, and `second`, a `hw.storage.SecondCopy` or None.

    `appends` says that the chip can program blank bytes without erasing any others.
    A frame's body names the board that wrote it, and the first save that it descends from.
    """

    def __init__(self, nvm: "Any", appends: bool, second: "Any") -> None:
        self._nvm = nvm
        self._appends = appends
        self._second = second
        self._board = struct.pack("<I", crc32(second.board_id if second else b""))
        # Only what is in use is read, since a large block of memory may be hard to come by.
        self._used = _used_bytes(nvm)
        area = bytes(nvm[_START : min(NVM_BYTES, _START + self._used + _STEP_BYTES)])
        self.log = log = newest_log(area)
        if log.version:
            self.damaged = bool(area[log.end : log.end + _GUARD_BYTES].rstrip(b"\xff"))
        else:
            # Ours, unlike another program's data, has the magic somewhere or most of it first.
            self.damaged = MAGIC in area or sum([area[i] == MAGIC[i] for i in range(4)]) == 3
        copy = newest_log(_read_second(second) if second else b"")
        related = copy.body[:4] == self._board and (
            log.version < VERSION or copy.body[4:8] == log.body[4:8]
        )
        self._nvm_behind = related and copy.serial > log.serial
        self._second_behind = not related or copy.serial < log.serial
        if self._nvm_behind:
            self.log, self.damaged = copy, False
        self._log_open = log.version == VERSION and not (self.damaged or self._nvm_behind)

    def needs_mending(self) -> bool:
        """Return whether `mend` has anything to do."""
        if self._nvm_behind:
            return True
        if self._appends:
            return self._used > _AREA_BYTES - _LOW_ROOM_BYTES and self._log_open
        return self._second_behind and self._second is not None and self.log.version > 0

    def mend(self, everything: bytes) -> None:
        """At power-on, when no hand is on the switch: catch a copy up, or make room to append."""
        if self._nvm_behind:
            self._erase_nvm(self._new_log(everything))
        elif not self._appends:
            self._write_second(self._new_log(everything))
        elif self._used - len(everything) > _WORTH_AN_ERASE_BYTES:
            self.replace(everything)

    def append(self, changes: bytes) -> bool:
        """Add an entry to the log in nvm, if that takes no erase."""
        if not (self._appends and self._log_open):
            return False
        self._log_open = False
        self.log.serial += 1
        return self._program(self.log.end, entry(self.log, changes))

    def replace(self, everything: bytes) -> bool:
        """Start a new log, and return whether it will be there at the next power-on."""
        after_other_bytes = self._appends and not (self._log_open or self._nvm_behind)
        self._log_open = False
        self.log.serial += 1  # A failed write uses its number up too: part of it may be there.
        data = self._new_log(everything)
        if after_other_bytes and self._program(self._used, data):
            return True
        # Whichever copy holds the last save is left alone until the other has the new one.
        if self._nvm_behind:
            in_nvm = self._erase_nvm(data)
            return self._write_second(data) or in_nvm
        on_drive = self._write_second(data)
        return self._erase_nvm(data) or on_drive

    def _new_log(self, everything: bytes) -> bytes:
        log = self.log
        origin = log.body[4:8] if log.version >= VERSION else struct.pack("<I", crc32(everything))
        log.version, log.body = VERSION, self._board + origin
        return frame(log) + entry(log, everything)

    def _write_second(self, data: bytes) -> bool:
        if not self._second:
            return False
        blank = _GUARD_BYTES + -(len(data) + _GUARD_BYTES) % _BLOCK_BYTES
        return self._second.write(data + b"\xff" * blank)

    def _program(self, at: int, data: bytes) -> bool:
        end = at + len(data) + _GUARD_BYTES
        if end > _AREA_BYTES or self._nvm[_START + at : _START + end] != b"\xff" * (end - at):
            return False
        return self._assign(at, data, data)

    def _erase_nvm(self, data: bytes) -> bool:
        self._nvm_behind = True
        try:
            # Blank the rest by the same erase, so that later saves can be appended.
            padded = data + b"\xff" * max(_GUARD_BYTES, self._used - len(data))
        except MemoryError:
            padded = data + b"\xff" * _GUARD_BYTES  # What stays has lower serial numbers.
        if not self._assign(0, data, padded):
            return False
        self._nvm_behind = False
        if len(padded) >= self._used:
            self._used = len(data)
        return True

    def _assign(self, at: int, data: bytes, padded: bytes) -> bool:
        self.log.end = at + len(data)
        self._used = max(self._used, self.log.end)
        try:
            self._nvm[_START + at : _START + at + len(padded)] = padded
        except (OSError, RuntimeError) as error:
            print("Cannot write nvm:", repr(error))
            return False
        self._log_open = self._nvm[_START + at : _START + self.log.end] == data
        return self._log_open
