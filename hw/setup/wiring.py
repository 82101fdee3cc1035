"""Finds this board's wiring: its row of the table, changed by settings.toml."""

import sys

import board

from hw import SetupError, boards
from hw.setup import config
from hw.wiring import Wiring


def load() -> Wiring:
    """This board's wiring. Raises SetupError if the game can have no display."""
    name = str(board.board_id)
    python = sys.implementation
    if name in boards.TOO_SMALL or sys.platform == "Atmel SAMD21":
        raise SetupError(f"This board ({name}) is too small. Use one with 192 KB of RAM or more.")
    if python.name == "circuitpython" and python.version[0] < 9:
        raise SetupError("This game needs CircuitPython 9 or newer. Update at circuitpython.org.")
    row = boards.BOARDS.get(name, {})
    rewired = any(key not in ("TETRIS_MODE", "TETRIS_SEED") for key in config.keys())
    if "keys" in row and not rewired and not config.faults:
        return Wiring(row)
    from hw.setup.rewire import rewire

    return Wiring(*rewire(name))
