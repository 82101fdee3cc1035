"""What a board would say about its settings.toml at power-on, found by running its own code."""

import re
from importlib import import_module
from typing import NamedTuple

from tetris_core.modes import MODES
from tetris_desktop.sim import definitions
from tetris_desktop.sim.simulator import Simulator

_TEXT = "adafruit_display_text"
ALL_LIBRARIES = (_TEXT, *(panel["driver"] for panel in definitions.table()["PANELS"].values()))


class Checkup(NamedTuple):
    """`fault` is None if the game would start. `libraries` are the Adafruit modules it needs."""

    fault: str | None
    libraries: tuple[str, ...]


def check(board_id: str, settings: bytes) -> Checkup:
    """Try `settings` on a board. Every part that they name is taken to be there, and sound."""
    libraries: tuple[str, ...] = (_TEXT,)
    with Simulator(board_id, settings_file=settings, definition=_board(board_id, settings)) as sim:
        sim.pins.pull_downs_stick = False
        config = import_module("hw.setup.config")
        try:
            wiring = import_module("hw.setup.wiring").load()
            driver = definitions.table()["driver"](wiring.row)
            libraries += (driver,) if driver else ()
            import_module("hw.setup.panel").open_display(wiring)
            import_module("hw.setup.keys").open_buttons(wiring)
            config.choice("TETRIS_MODE", MODES)
            config.integer("TETRIS_SEED", -(1 << 63), 1 << 63)
        except import_module("hw").SetupError as fault:
            return Checkup(str(fault), libraries)
    return Checkup(None, libraries)


def _board(board_id: str, settings: bytes) -> definitions.Definition:
    """A board newer than the definitions gets the benefit of the doubt: any pin, and a display."""
    known = definitions.find(board_id)
    if known:
        return known
    pico = definitions.find(definitions.PICO)
    assert pico
    words = re.findall(rb"\b[A-Z]\w*", settings.upper())
    names = {*pico.pins, "SDA", "SCL", "RX", "TX", *(word.decode() for word in words)}
    pins = {name: name for name in names - {"DISPLAY"}}
    return pico._replace(pins=pins, has_display=True, platform="unknown")
