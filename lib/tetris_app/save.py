"""Settings, records and a suspended game, kept in nvm. docs/save-format.md has the format.

The code that reads and writes nvm is in save_read and save_write, which need not stay loaded.
"""

import struct

from tetris_app.loader import load

if False:
    from typing import Any

OK, DAMAGED, NEWER, NO_NVM = range(4)
PLACES = 5
RECORD = "<B3sI"  # table, initials, value
RECORD_SIZE = 8


class Save:
    """What the player keeps. Changes stay in memory until `write()`.

    `appends` says that the chip can program blank bytes without erasing any others.
    """

    def __init__(self, nvm: "Any", appends: bool) -> None:
        from tetris_app.save_read import read

        self.nvm = nvm
        self.appends = appends
        self.status = OK
        self.settings: dict[int, int] = {}
        self.suspended = b""
        self.packed_records = b""  # As stored, which takes a tenth of the memory of tuples.
        self.stored = self.body()  # The body of the last good save.
        self.serial = 0  # That save's number.
        self.free = 0  # Where the next save can be appended.
        self.room = 0  # How many blank bytes there are at the end of the area.
        read(self)

    def records(self, table: int) -> "list[tuple[str, int]]":
        """Return a table's (initials, value) pairs, best first."""
        items = []
        for at in range(0, len(self.packed_records), RECORD_SIZE):
            if self.packed_records[at] == table:
                _, initials, value = struct.unpack_from(RECORD, self.packed_records, at)
                items.append(("".join([chr(letter) for letter in initials]), value))
        return items

    def rank(self, table: int, value: int, lowest_wins: bool) -> int:
        """Return the place, from 0, that a value would take, or -1. A tie goes to the holder."""
        place = 0
        for _, held in self.records(table):
            if (held <= value) if lowest_wins else (held >= value):
                place += 1
        return place if place < PLACES else -1

    def add_record(self, table: int, rank: int, initials: str, value: int) -> None:
        """Put a record in at `rank`, moving the worse ones down and the sixth out."""
        load(".save_write").add_record(self, table, rank, initials, value)

    def rename_record(self, table: int, rank: int, initials: str) -> None:
        """Change the initials of the record at `rank`."""
        load(".save_write").add_record(
            self, table, rank, initials, self.records(table)[rank][1], replace=True
        )

    def body(self) -> bytes:
        """Return everything that is kept, in its stored form."""
        parts = [struct.pack("<HH", len(self.settings), len(self.packed_records) // RECORD_SIZE)]
        for key in sorted(self.settings):
            parts.append(struct.pack("<BH", key, self.settings[key]))
        return b"".join(parts) + self.packed_records + self.suspended

    def unsaved(self) -> bool:
        """Return whether there is something to write: a change, or damage to mend."""
        return self.status != NO_NVM and (self.status == DAMAGED or self.body() != self.stored)

    def write(self) -> bool:
        """Store any changes, and return whether nvm now holds them."""
        if self.status in (NEWER, NO_NVM):
            return False
        if not self.unsaved():
            return True
        return load(".save_write").write(self, self.body(), self.appends)

    def allow_overwrite(self) -> None:
        """Let `write()` replace a save from a newer version. Ask the player first."""
        if self.status == NEWER:
            self.status = OK

    def crowded(self) -> bool:
        """Return whether a save might soon have to erase, so that it is better to `tidy()` now."""
        return self.appends and self.status == OK and self.serial > 0 and self.room < 1100

    def tidy(self) -> bool:
        """Erase the old saves, keeping the last. For power-on, when no hand is on the switch."""
        return self.status == OK and load(".save_write").write(self, self.stored, False)
