"""The boards that the rig emulates, and their firmware files."""

import os
import struct
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tetris_desktop.errors import UserError

# Two magic numbers, flags, address, size, number, count, family, payload, a last magic number.
_UF2_BLOCK = struct.Struct("<8s4xII8xI476s4x")
_UF2_MAGIC = b"UF2\nWQ]\x9e"


class Board(NamedTuple):
    """The facts about one board."""

    name: str
    board_id: str
    variable: str  # in the environment, naming the UF2
    families: tuple[int, ...]  # that its UF2 may state
    firmware_at: range
    nvm_bytes: int
    page_bytes: Mapping[str, int]  # the most that is programmed at once
    drive_bytes: int
    drive_format: str  # mformat's options for the layout that the firmware itself would choose
    buttons: Mapping[str, int]
    built_in: bool  # whether it has its own panel, buttons and speaker
    stick: range = range(0)  # the inputs that are pushes of a stick, which has no contacts

    @property
    def download(self) -> str:
        """Where its firmware is published."""
        return f"https://circuitpython.org/board/{self.board_id}/"

    def uf2(self, given: Path | str | None = None) -> Path:
        """The firmware file: the one `given`, or else the one that the environment names."""
        path = given or os.environ.get(self.variable)
        if not path:
            raise UserError(f"Set {self.variable} to a UF2 file from {self.download}")
        return Path(path)

    def firmware(self, uf2: Path) -> bytes:
        """What the file puts in the flash at `firmware_at`."""
        try:
            data = uf2.read_bytes()
        except OSError as error:
            raise UserError(f"Cannot read {uf2}: {error.strerror}.") from error
        wrong = UserError(
            f"{uf2} is not CircuitPython for the {self.name}. Download it from {self.download}"
        )
        if not data or len(data) % _UF2_BLOCK.size:
            raise wrong
        flash = bytearray(b"\xff" * len(self.firmware_at))
        for magic, address, size, family, payload in _UF2_BLOCK.iter_unpack(data):
            at = address - self.firmware_at.start
            if magic != _UF2_MAGIC or family not in self.families:
                raise wrong
            if not 0 <= at <= len(flash) - size:
                raise wrong
            flash[at : at + size] = payload[:size]
        return bytes(flash)


PICO = Board(
    name="Pico",
    board_id="raspberry_pi_pico",
    variable="CIRCUITPY_UF2",
    families=(0xE48BFF56,),
    firmware_at=range(0x10000000, 0x100FF000),
    nvm_bytes=4096,
    page_bytes={"nvm": 256, "drive": 256},
    drive_bytes=1 << 20,
    drive_format="-T 2048 -c 1 -L 7",
    buttons={"left": 2, "right": 3, "rotate": 4, "drop": 5},
    built_in=False,
)
PYGAMER = Board(
    name="PyGamer",
    board_id="pygamer",
    variable="CIRCUITPY_PYGAMER_UF2",
    families=(0, 0x55114460),
    firmware_at=range(0x4000, 0x7E000),
    nvm_bytes=8192,
    page_bytes={"nvm": 512, "drive": 256},
    drive_bytes=8 << 20,
    drive_format="-T 16376 -c 2 -L 32",
    # The shift register's four bits, and then the stick.
    buttons={"b": 0, "a": 1, "start": 2, "select": 3, "left": 4, "right": 5, "up": 6, "down": 7},
    built_in=True,
    stick=range(4, 8),
)
BOARDS = {"pico": PICO, "pygamer": PYGAMER}


def named(board: str) -> Board:
    """The board of this name."""
    if board not in BOARDS:
        raise UserError(f"The rig has no board {board!r}. Use {' or '.join(BOARDS)}.")
    return BOARDS[board]
