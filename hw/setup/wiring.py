"""Finds this board's wiring: its row of the table, changed by settings.toml."""

import sys

import board

from hw import ROLES, SetupError, boards
from hw.setup import config
from hw.wiring import Wiring

if False:
    from microcontroller import Pin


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
        return _from_row(row, None)
    from hw.setup.rewire import rewire

    return _from_row(*rewire(name))


def _from_row(row: dict, fault: "SetupError | None") -> Wiring:
    wiring = Wiring()
    wiring.row = row
    wiring.fault = fault
    wiring.name = row["name"]
    wiring.one_bit = row.get("one_bit", False)
    keys = row.get("keys", {})
    roles = [role for role in ROLES if role in keys]
    wiring.roles = tuple(sorted(roles, key=keys.get) if "shift" in row else roles)
    wiring.stick = pins(row["stick"]) if "stick" in row else None
    wiring.cable = pins(row["cable"]) if "cable" in row else None
    if "pad" in row:
        roles += list(row["pad"]["keys"])
    if wiring.stick or "pad" in row:
        roles += ["left", "right", "up", "down"]
    wiring.labels = {role: role.upper() for role in ROLES if role in roles}
    if "a" in roles and "b" not in roles:
        wiring.labels["a"] = "ROTATE"
    if "down" in roles and "up" not in roles:
        wiring.labels["down"] = "DROP"
    wiring.labels.update({r: text for r, text in row.get("labels", {}).items() if r in roles})
    audio, lights = row.get("audio"), row.get("neopixels")
    wiring.audio = audio and (audio[0], pins(audio[1]), audio[2] and getattr(board, audio[2]))
    wiring.neopixels = lights and (getattr(board, lights[0]), lights[1])
    return wiring


def pins(names: "tuple[str, ...] | list[str]") -> "tuple[Pin, ...]":
    """The board's pins of these names."""
    return tuple(getattr(board, name) for name in names)
