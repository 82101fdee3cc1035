"""Changes a save and writes it to nvm. Needed only then."""

import struct

from tetris_app.save import DAMAGED, OK, PLACES, RECORD, RECORD_SIZE
from tetris_app.save_read import END, GUARD, HEADER, MAGIC, MAX_FRAME, START, VERSION, checksum

if False:
    from tetris_app.save import Save


def add_record(
    save: "Save", table: int, rank: int, initials: str, value: int, replace: bool = False
) -> None:
    """Do the work of `Save.add_record` and `Save.rename_record`."""
    letters = initials.encode()
    if len(letters) != 3 or not 0 <= rank < PLACES:
        raise ValueError("a record needs three ASCII initials and a rank from 0 to 4")
    data = save.packed_records
    rows = [data[at : at + RECORD_SIZE] for at in range(0, len(data), RECORD_SIZE)]
    records = [row for row in rows if row[0] == table]
    records[rank : rank + replace] = [struct.pack(RECORD, table, letters, min(value, 0xFFFFFFFF))]
    save.packed_records = b"".join([row for row in rows if row[0] != table] + records[:PLACES])


def write(save: "Save", body: bytes, append: bool) -> bool:
    """Store a body with one assignment to nvm, and return whether it reads back the same."""
    # A rewrite takes two numbers. A failed write uses them up too: part of it may be there.
    save.serial += 2
    try:
        frame = _frame(save.serial, body)
        if append and _is_blank(save, len(frame) + len(GUARD)):
            at, data = save.free, frame
            save.nvm[at : at + len(data)] = data
        else:
            at, data = START, _frame(save.serial - 1, save.stored) + frame
            _rewrite(save, data)
        good = save.nvm[at : at + len(data)] == data
    except (MemoryError, OSError, RuntimeError) as error:
        print("Cannot save:", repr(error))
        good = False
    save.status = OK if good else DAMAGED
    if good:
        save.stored = body
        save.free = at + len(data)
        save.room = END - save.free
    return good


def _frame(serial: int, body: bytes) -> bytes:
    frame = struct.pack(HEADER, MAGIC, VERSION, serial, len(body)) + body
    frame += checksum(frame)
    if len(frame) > MAX_FRAME:
        raise ValueError(f"a save of {len(frame)} bytes is over the limit of {MAX_FRAME}")
    return frame


def _is_blank(save: "Save", length: int) -> bool:
    end = save.free + length
    return end <= END and save.nvm[save.free : end] == b"\xff" * length


def _rewrite(save: "Save", frames: bytes) -> None:
    """Put frames at the start of the area, which is what the chip restores first after an erase."""
    buffer = None
    if save.appends:
        # Blank the rest by the same erase, so that later saves can be appended.
        try:
            buffer = bytearray(END - START)
        except MemoryError:
            pass  # The old frames stay until power-on. They have lower numbers, so do no harm.
    if buffer is None:
        buffer = bytearray(len(frames) + len(GUARD))
    buffer[: len(frames)] = frames
    for at in range(len(frames), len(buffer)):
        buffer[at] = 0xFF
    save.nvm[START : START + len(buffer)] = buffer
