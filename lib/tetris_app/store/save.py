"""Settings, records, solved puzzles and suspended games, which outlast the power."""

from micropython import const

from . import save_format
from .save_copies import MOST_BYTES, NVM_BYTES, Copies
from .save_format import ADD_RECORD, GAME, PLACES, PUZZLES, RENAME_RECORD, VERSION, change

if False:
    from typing import Any

OK, DAMAGED, NEWER, NO_NVM = range(4)
# A game's slot: suspended by the player, left paused for long, or kept by Zen on leaving.
SUSPENDED, PUT_DOWN, KEPT = range(3)
NOWHERE_TO_SAVE = "No memory for saves"
_FIRST_CHOICE = const(64)  # Settings from here up only remember what was last chosen.


def open_save(second_copy: "Any") -> "Save":
    """Return this board's save. `second_copy` is from `hw.storage.open_second_copy`."""
    from hw import storage

    return Save(storage.open_nvm(), storage.NVM_APPENDS, second_copy)


class Save:
    """What the player keeps. Changes stay in memory until `write()`."""

    OUT_OF_MEMORY = "Out of memory"  # the one problem that trying again may cure

    def __init__(self, nvm: "Any", appends: bool = False, second_copy: "Any" = None) -> None:
        self.status = NO_NVM
        self.problem = ""
        self.settings: dict[int, int] = {}
        self._items: dict[int, bytes] = {}  # as stored, in a tenth of the memory of tuples
        self._unsaved_records = b""
        self._stored_items: dict[int, bytes] = {}  # of the games and puzzles that have changed
        if nvm is not None and len(nvm) >= NVM_BYTES:
            try:
                self._copies = Copies(nvm, appends, second_copy)
                self.status = self._read()
            except (OSError, RuntimeError) as error:
                # What could not be read may be a good save, so it must not be written over.
                print("Cannot save:", repr(error))
        self._stored_settings = dict(self.settings)

    def records(self, table: int) -> "list[tuple[str, int, int, int]]":
        """Return a table's initials, values and two further figures, best first."""
        packed = save_format.split_table(self._items.get(table, b""))
        return [save_format.unpack_record(record) for record in packed]

    def add_record(
        self, table: int, rank: int, initials: str, value: int, second: int = 0, third: int = 0
    ) -> None:
        """Put a record in at `rank`, moving the worse ones down and the sixth out."""
        record = save_format.pack_record(_letters(initials), (value, second, third))
        self._change_table(ADD_RECORD, table, rank, record)

    def rename_record(self, table: int, rank: int, initials: str) -> None:
        """Change the initials of the record at `rank`."""
        if self.records(table)[rank][0] != initials:
            self._change_table(RENAME_RECORD, table, rank, _letters(initials))

    def game(self, slot: int) -> bytes:
        """Return the snapshot in a slot, which is empty if there is none."""
        return self._items.get(GAME << 8 | slot, b"")

    def keep_game(self, slot: int, data: bytes) -> None:
        """Put a snapshot in a slot. An empty one removes what is there."""
        self._set_item(GAME << 8 | slot, bytes(data))

    def solved(self, puzzle: int) -> bool:
        bits = self._items.get(PUZZLES << 8, b"")
        return puzzle >> 3 < len(bits) and bits[puzzle >> 3] >> (puzzle & 7) & 1 == 1

    def mark_solved(self, puzzle: int) -> None:
        old = self._items.get(PUZZLES << 8, b"")
        bits = bytearray(old + bytes(max(0, (puzzle >> 3) + 1 - len(old))))
        bits[puzzle >> 3] |= 1 << (puzzle & 7)
        self._set_item(PUZZLES << 8, bytes(bits))

    def unsaved(self) -> bool:
        """Return whether there is something that the player would miss, or damage to mend."""
        if self.status == NO_NVM:
            return False
        for settings in self.settings, self._stored_settings:
            for key in settings:
                if key < _FIRST_CHOICE and self.settings.get(key) != self._stored_settings.get(key):
                    return True
        return self.status == DAMAGED or bool(self._unsaved_records or self._stored_items)

    def write(self, choices_too: bool = False) -> bool:
        """Store what is unsaved, and return whether that worked. If not, `problem` says why.

        Remembered choices go along with it. Alone, they are written only with `choices_too`.
        """
        if self.status == NO_NVM:
            self.problem = NOWHERE_TO_SAVE
        elif self.status == NEWER:
            self.problem = "Save is too new"
        else:
            try:
                self.problem = self._store() if choices_too or self.unsaved() else ""
            except MemoryError:
                self.problem = self.OUT_OF_MEMORY
        return not self.problem

    def allow_overwrite(self) -> None:
        """Let `write()` replace a save from a newer version. Ask the player first."""
        if self.status == NEWER:
            self.status = OK

    def mend(self) -> None:
        """Do at power-on what makes later saves safe."""
        if self.status == OK and self._copies.needs_mending():
            try:
                everything = self._everything(self._items)
                if len(everything) <= MOST_BYTES:
                    self._copies.mend(everything)
            except MemoryError:
                pass  # The next save writes both copies.

    def can_be_read_again(self) -> bool:
        """Return whether a new Save would hold all that this one does."""
        return self.status == OK and self._copies.log.version <= VERSION and not self.unsaved()

    def _read(self) -> int:
        log = self._copies.log
        entries, log.entries = log.entries, []
        if log.version > VERSION:
            return NEWER
        if log.version == 1:
            from .save_v1 import as_changes

            migrated, log.body = as_changes(log.body), b""
            if migrated is None:
                return DAMAGED
            entries = [migrated]
        for changes in entries:
            save_format.apply(changes, self.settings, self._items)
        return DAMAGED if self._copies.damaged else OK

    def _change_table(self, kind: int, table: int, rank: int, data: bytes) -> None:
        if not 0 <= rank < PLACES:
            raise ValueError("rank must be from 0 to 4")
        changes = change(kind + rank, table, data)
        unsaved = self._unsaved_records + changes  # first, so that a MemoryError changes nothing
        save_format.apply(changes, self.settings, self._items)
        if self.status != NO_NVM:
            self._unsaved_records = unsaved

    def _set_item(self, item: int, data: bytes) -> None:
        if self._stored_items.setdefault(item, self._items.get(item, b"")) == data:
            del self._stored_items[item]
        self._items[item] = data

    def _everything(self, items: "dict[int, bytes]") -> bytes:
        changes = [change(n >> 8, n & 255, items[n]) for n in sorted(items) if items[n]]
        changes.append(save_format.settings_changes({}, self.settings))
        return b"".join(changes)

    def _store(self) -> str:
        """Write, and return what went wrong."""
        items = self._items
        # A game that does not fit stays in memory, and must not keep the rest from being saved.
        left_out = {}
        if sum([4 + len(data) for data in items.values()]) > self._room():
            items = dict(items)
            for item, stored in self._stored_items.items():
                if item >> 8 == GAME and len(items[item]) > len(stored):
                    items[item] = left_out[item] = stored
            if sum([4 + len(data) for data in items.values()]) > self._room():
                return "Save is full"
        changes = self._unsaved_records
        changes += save_format.settings_changes(self._stored_settings, self.settings)
        for item in self._stored_items:
            if item not in left_out:
                changes += change(item >> 8, item & 255, items[item])
        if changes or self.status == DAMAGED:
            self.status = DAMAGED  # until it is known to have worked
            if not (self._copies.append(changes) or self._copies.replace(self._everything(items))):
                return "Flash write failed"
        self.status = OK
        self._unsaved_records = b""
        self._stored_items = left_out
        self._stored_settings = dict(self.settings)
        return "Save is full" if left_out else ""

    def _room(self) -> int:
        return MOST_BYTES - 4 - 3 * len(self.settings)


def _letters(initials: str) -> bytes:
    letters = initials.encode()
    if len(letters) != 3 or len(initials) != 3:
        raise ValueError("initials must be three ASCII letters")
    return letters
