"""Finds the newest good save in nvm. Needed at power-on, and for its constants when writing."""

import struct
from binascii import crc32

from tetris_app.save import DAMAGED, NEWER, NO_NVM, RECORD_SIZE

if False:
    from typing import Any

    from tetris_app.save import Save

START = 512  # Other programs keep their data below this.
END = 4096
MAGIC = b"TeTr"
VERSION = 1
HEADER = "<4sBIH"  # magic, version, serial number, length of the body
HEADER_SIZE = 11
MAX_FRAME = 1024
GUARD = b"\xff\xff\xff\xff"  # Follows the newest frame, so that anything else there is damage.


def read(save: "Save") -> None:
    """Fill a new Save from its nvm, and set its status."""
    if save.nvm is None or len(save.nvm) < END:
        save.status = NO_NVM
        return
    try:
        version, body = _find_newest(save)
    except (MemoryError, OSError, RuntimeError) as error:
        # What could not be read may be a good save, so it must not be written over.
        print("Cannot save:", repr(error))
        save.status = NO_NVM
        return
    if version > VERSION:
        save.status = NEWER
    elif version and not _unpack(save, body):
        save.status = DAMAGED


def _find_newest(save: "Save") -> "tuple[int, bytes]":
    """Return the version and body of the good frame with the highest number; version 0 if none."""
    nvm = save.nvm
    starts, used = _survey(nvm)
    version, body, end = 0, b"", START
    for at in starts:
        frame = bytes(nvm[at : min(at + MAX_FRAME, END)])
        if len(frame) < HEADER_SIZE:
            continue
        _, its_version, serial, length = struct.unpack_from(HEADER, frame)
        length += HEADER_SIZE
        if serial > save.serial and frame[length : length + 4] == checksum(frame[:length]):
            version, body, end = its_version, frame[HEADER_SIZE:length], at + length + 4
            save.serial = serial
    after = bytes(nvm[end : min(end + 4, END)])
    if version:
        damaged = after != GUARD
    else:
        # Ours, unlike another program's data, has the magic somewhere or most of it at the start.
        damaged = bool(starts) or sum([after[i] == MAGIC[i] for i in range(4)]) == 3
    used = max(used, end)
    save.room = END - used
    save.free = used if damaged else end
    if damaged:
        save.status = DAMAGED
    return version, body


def _survey(nvm: "Any") -> "tuple[list[int], int]":
    """Return where the magic occurs, and where the last byte that is not blank ends.

    Every read costs an ESP32 8 KB, so there are few; one read of it all would need a large buffer.
    """
    starts = []
    used = START
    for at in range(START, END, MAX_FRAME):
        chunk = bytes(nvm[at : min(at + MAX_FRAME + len(MAGIC) - 1, END)])
        index = chunk.find(MAGIC)
        while index >= 0:
            starts.append(at + index)
            index = chunk.find(MAGIC, index + 1)
        length = len(chunk.rstrip(b"\xff"))
        if length:
            used = at + length
    return starts, used


def _unpack(save: "Save", body: bytes) -> bool:
    if len(body) < 4:
        return False
    settings, records = struct.unpack_from("<HH", body)
    offset = 4 + 3 * settings
    start = offset + RECORD_SIZE * records
    if start > len(body):
        return False
    for at in range(4, offset, 3):
        save.settings[body[at]] = body[at + 1] | body[at + 2] << 8
    save.packed_records = body[offset:start]
    save.suspended = body[start:]
    save.stored = body
    return True


def checksum(data: bytes) -> bytes:
    """Return the four bytes that end a frame."""
    return struct.pack("<I", crc32(data))
