"""The bytes of a save: a frame, then entries that hold changes. See docs/save-format.md."""

import struct
from binascii import crc32

from micropython import const

MAGIC = b"TeTr"
VERSION = const(2)
_FRAME = "<4sBIH"  # magic, version, serial number, length of the body
_FRAME_BYTES = const(11)
_CRC_BYTES = const(4)

# Kinds of change. Those below ADD_RECORD replace an item, which is known by its kind and key.
TABLE = const(0)
GAME = const(1)
PUZZLES = const(2)
ADD_RECORD = const(16)  # plus the rank
RENAME_RECORD = const(24)  # plus the rank
SET = const(32)
UNSET = const(33)

PLACES = const(5)


class Log:
    """A frame and the good entries after it. With no `version`, there was none."""

    def __init__(self) -> None:
        self.version = self.serial = self.end = self.crc = 0
        self.body = b""
        self.entries: list[bytes] = []


def newest_log(area: bytes) -> Log:
    """Return the log with the highest serial number, wherever it lies."""
    newest = Log()
    start = area.find(MAGIC)
    while 0 <= start <= len(area) - _FRAME_BYTES:
        log = _log_at(area, start)
        if log.serial > newest.serial:
            newest = log
        start = area.find(MAGIC, start + 1)
    return newest


def _log_at(area: bytes, start: int) -> Log:
    log = Log()
    _, version, serial, length = struct.unpack_from(_FRAME, area, start)
    log.end = start
    frame = _read_checked(log, area, _FRAME_BYTES + length)
    while frame and version == VERSION:
        entry = _read_checked(log, area, 2 + int.from_bytes(area[log.end : log.end + 2], "little"))
        if not entry:
            break
        log.entries.append(entry[2:])
    # No game counts to a serial number with its top bit set, and none could count on from there.
    if frame and version and not serial >> 31 and (log.entries or version != VERSION):
        log.version = version
        log.serial = serial + max(0, len(log.entries) - 1)
        log.body = frame[_FRAME_BYTES:]
    return log


def _read_checked(log: Log, area: bytes, length: int) -> bytes:
    """Return the log's next bytes and move past them, if their checksum is good."""
    end = log.end + length
    if end + _CRC_BYTES > len(area):
        return b""
    data = area[log.end : end]
    crc = crc32(data, log.crc)
    if struct.unpack_from("<I", area, end)[0] != crc:
        return b""
    log.end, log.crc = end + _CRC_BYTES, crc
    return data


def _checked(log: Log, data: bytes) -> bytes:
    log.crc = crc32(data, log.crc)
    return data + struct.pack("<I", log.crc)


def frame(log: Log) -> bytes:
    """Return the frame that begins this log afresh."""
    log.crc = 0
    return _checked(log, struct.pack(_FRAME, MAGIC, VERSION, log.serial, len(log.body)) + log.body)


def entry(log: Log, changes: bytes) -> bytes:
    """Return the log's next entry."""
    return _checked(log, struct.pack("<H", len(changes)) + changes)


def change(kind: int, key: int, data: bytes) -> bytes:
    return struct.pack("<BBH", kind, key, len(data)) + data


def settings_changes(old: "dict[int, int]", new: "dict[int, int]") -> bytes:
    """Return the changes that turn one set of settings into another."""
    values = [struct.pack("<BH", key, new[key]) for key in sorted(new) if old.get(key) != new[key]]
    removed = [change(UNSET, key, b"") for key in old if key not in new]
    return b"".join(removed) + (change(SET, 0, b"".join(values)) if values else b"")


def apply(changes: bytes, settings: "dict[int, int]", items: "dict[int, bytes]") -> None:
    """Make the changes. An item's number is 256 * kind + key, and an empty one is left out."""
    end = 0
    while end + 4 <= len(changes):
        kind, key, length = struct.unpack_from("<BBH", changes, end)
        end += 4 + length
        data = changes[end - length : end]
        if kind == SET:
            for at in range(0, len(data) - 2, 3):
                settings[data[at]] = data[at + 1] | data[at + 2] << 8
        elif kind == UNSET:
            settings.pop(key, None)
        elif kind >= ADD_RECORD:
            records = split_table(items.get(key, b""))
            if kind < RENAME_RECORD:
                records.insert(kind - ADD_RECORD, data)
            elif kind - RENAME_RECORD < len(records):
                records[kind - RENAME_RECORD] = data + records[kind - RENAME_RECORD][3:]
            items[key] = b"".join(records[:PLACES])
        elif data:
            items[kind << 8 | key] = data
        else:
            items.pop(kind << 8 | key, None)


def pack_record(initials: bytes, figures: "tuple[int, int, int]") -> bytes:
    """Three letters, a byte that gives each figure's size, and the figures in 1 to 4 bytes."""
    sizes, packed = 0, b""
    for index in range(3):
        figure = struct.pack("<I", max(0, min(figures[index], 0xFFFFFFFF)))
        size = max(1, len(figure.rstrip(b"\0")))
        sizes |= size - 1 << 2 * index
        packed += figure[:size]
    return initials + bytes((sizes,)) + packed


def unpack_record(record: bytes) -> "tuple[str, int, int, int]":
    figures = []
    end = 4
    for shift in 0, 2, 4:
        start, end = end, end + (record[3] >> shift & 3) + 1
        figures.append(int.from_bytes(record[start:end], "little"))
    initials = "".join([chr(code) if 32 <= code < 127 else "?" for code in record[:3]])
    return initials, figures[0], figures[1], figures[2]


def split_table(table: bytes) -> "list[bytes]":
    records: list[bytes] = []
    while len(table) >= 7 and len(records) < PLACES:
        sizes = table[3]
        length = 7 + (sizes & 3) + (sizes >> 2 & 3) + (sizes >> 4 & 3)
        records.append(table[:length])
        table = table[length:]
    return records
