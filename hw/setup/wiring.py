"""What is connected to which pin: this board's row of the table, changed by settings.toml."""

import sys

import board

from hw import ROLES, SetupError, boards
from hw.setup import config

if False:
    from microcontroller import Pin


class Wiring:
    """A row of the table with its pin names turned into pins. It claims no hardware.

    `fault` is a SetupError about the buttons or the speaker. `hw.setup.keys.open_keys` raises it, by
    when there is a display to show it on.
    """

    def __init__(self, row: dict, fault: "SetupError | None" = None) -> None:
        self.row = row
        self.fault = fault
        self.name: str = row["name"]
        keys = row.get("keys", {})
        roles = [role for role in ROLES if role in keys]
        self.roles = tuple(sorted(roles, key=keys.get) if "shift" in row else roles)
        self.stick = pins(row["stick"]) if "stick" in row else None
        self.labels = {role: role.upper() for role in roles + list(ROLES[: 4 if self.stick else 0])}
        if "a" in keys and "b" not in keys:
            self.labels["a"] = "ROTATE"
        if "down" in keys and "up" not in keys:
            self.labels["down"] = "DROP"
        self.labels.update({r: text for r, text in row.get("labels", {}).items() if r in keys})
        audio, lights = row.get("audio"), row.get("neopixels")
        self.audio = audio and (audio[0], pins(audio[1]), pin(audio[2]))
        self.neopixels = lights and (pin(lights[0]), lights[1])
        self.nvm_appends = sys.platform.startswith("RP2")


def pin(name: "str | None") -> "Pin | None":
    """The board's pin of this name, or None for no name."""
    return getattr(board, name) if name else None


def pins(names: "tuple[str, ...] | list[str]") -> "tuple[Pin, ...]":
    """The board's pins of these names."""
    return tuple(getattr(board, name) for name in names)


def load() -> Wiring:
    """This board's wiring. Raises SetupError if the game can have no display."""
    name = str(board.board_id)
    python = sys.implementation
    if name in boards.TOO_SMALL or sys.platform == "Atmel SAMD21":
        raise SetupError(f"This board ({name}) is too small. Use one with 192 KB of RAM or more.")
    if python.name == "circuitpython" and python.version[0] < 9:
        raise SetupError("This game needs CircuitPython 9 or newer. Update at circuitpython.org.")
    row = boards.BOARDS.get(name)
    if row and all(key in ("TETRIS_MODE", "TETRIS_SEED") for key in config.keys()):
        return Wiring(row)
    from hw.setup.home import rewire

    return Wiring(*rewire(name))
