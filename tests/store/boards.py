"""A board made of the flash models, on which the real store and hw/storage.py run."""

import builtins
import random
import struct
import sys
import zlib
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.board_files import ROOT
from tests.store.flash import Drive, Esp32, PowerCut, Rp2, Samd51
from tetris_app.store.save import Save

DATA = Path(__file__).parents[1] / "data"
NOTHING = ({}, {}, [b"", b"", b""], [])
every_chip = pytest.mark.parametrize("model", [Rp2, Samd51, Esp32])

_STORAGE = compile((ROOT / "hw" / "storage.py").read_text(), "hw/storage.py", "exec")


class Board:
    def __init__(self, model, image=None, **drive):
        self.chip = model(image)
        self.drive = Drive(self.chip.power, **drive)

    def power_on(self):
        names = "os gc microcontroller supervisor".split()
        self.modules = modules = {name: SimpleNamespace() for name in names}
        modules["gc"].collect = lambda: None
        modules["microcontroller"].nvm = self.chip
        modules["sys"] = SimpleNamespace(platform=self.chip.platform)
        self.drive.add_to(modules)
        own = {
            "open": self.drive.open,
            "__import__": lambda name, *rest: modules.get(name) or __import__(name, *rest),
        }
        storage = {"__builtins__": {**vars(builtins), **own}, "__name__": "hw.storage"}
        exec(_STORAGE, storage)
        self.second_copy = storage["open_second_copy"]()
        save = Save(storage["open_nvm"](), storage["NVM_APPENDS"], self.second_copy)
        save.mend()
        return save

    def copy(self):
        drive = self.drive
        twin = Board(type(self.chip), self.chip.image, shift=drive.shift, sector=drive.sector)
        twin.drive.second_copy = drive.second_copy and bytearray(drive.second_copy)
        twin.drive.computer = drive.computer
        return twin

    def after_each_cut(self, action=lambda save: None):
        """Yield a copy for each step at which the power can fail, from power-on to the action."""
        for steps in range(sys.maxsize):
            twin = self.copy()
            twin.chip.power.steps_left = steps
            try:
                action(twin.power_on())
            except PowerCut:
                twin.chip.power.steps_left = None
                assert not twin.drive.harmed_others and not twin.drive.directory_writes
                yield twin
            else:
                return


def contents(save):
    return (
        dict(save.settings),
        {table: records for table in range(32) if (records := save.records(table))},
        [save.game(slot) for slot in range(3)],
        [puzzle for puzzle in range(48) if save.solved(puzzle)],
    )


def change(save, n):
    """Make the nth of a series of changes, whose saves all differ in content and size."""
    save.settings[n % 20] = n
    save.settings.pop((n + 7) % 20, None)
    save.add_record(n % 7, 0, "ABC", 1000 + n, n, n * n)
    save.rename_record(n % 7, len(save.records(n % 7)) - 1, f"R{n % 100:02}")
    save.keep_game(n % 3, random.Random(n).randbytes(n * 97 % 301))
    save.mark_solved(n % 40)
    return contents(save)


def saving(n):
    return lambda save: (change(save, n), save.write())


def played(model, saves, **drive):
    """Return a board after some saves, and what it held before and after each."""
    board = Board(model, **drive)
    save = board.power_on()
    history = [NOTHING]
    for n in range(saves):
        history.append(change(save, n))
        assert save.write()
    return board, history


def fill_tables(save, figures=(654_321, 15, 150)):
    for table in range(30):
        for _ in range(5):
            save.add_record(table, 0, "ANN", *figures)


def frame(version, serial, body):
    data = b"TeTr" + struct.pack("<BIH", version, serial, len(body)) + body
    return data + struct.pack("<I", zlib.crc32(data))


def log(serial, *entries, body=bytes(8)):
    """A save of version 2, made from docs/save-format.md."""
    data = frame(2, serial, body)
    checked = data[:-4]
    for changes in entries:
        entry = struct.pack("<H", len(changes)) + changes
        checked += entry
        data += entry + struct.pack("<I", zlib.crc32(checked))
    return data


def holding(model, data):
    board = Board(model)
    board.chip.image[512 : 516 + len(data)] = data + b"\xff" * 4
    return board
