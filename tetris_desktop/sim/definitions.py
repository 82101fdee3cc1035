"""What CircuitPython's own board definitions, in circuitpython-stubs, say about a board."""

import re
import runpy
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any, NamedTuple

from tetris_desktop import drive

PICO = "raspberry_pi_pico"
PI = "RASPBERRY_PI_4B"  # Blinka's name for it

# By port: sys.platform, bytes of nvm, and the value of a blank byte.
_CHIPS = {
    "raspberrypi": ("RP2040", 4096, 0xFF),
    "atmel-samd": ("MicroChip SAMD51", 8192, 0xFF),
    "espressif": ("Espressif", 8192, 0x00),
    "blinka": ("linux", 4096, 0xFF),
}

_BLINKA_MODULES = frozenset(
    "analogio bitmaptools busio digitalio displayio fontio i2cdisplaybus keypad neopixel_write "
    "pwmio terminalio traceback vectorio".split()
)
# What the board files say and the stubs do not.
ROTATIONS = {"hack_club_sprig": 270}
_BACKLIGHT_NAMES = ("TFT_LITE", "TFT_BACKLIGHT", "LCD_BL", "BACKLIGHT")
_UNNAMED_BACKLIGHTS = {"hack_club_sprig": "GPIO17", "tinycircuits_thumby_color": "GPIO7"}


class Definition(NamedTuple):
    """A board. `pins` maps each name in `board` to the chip's name for that pin."""

    pins: dict[str, str]
    modules: frozenset[str]
    has_display: bool
    platform: str
    nvm_size: int
    nvm_blank: int

    @property
    def blinka(self) -> bool:
        """Whether this is a computer running Blinka, not a microcontroller."""
        return self.platform == "linux"

    def backlight(self, board_id: str) -> str | None:
        """The chip's name for the pin that lights the built-in display, if it has one."""
        named = [self.pins[name] for name in _BACKLIGHT_NAMES if name in self.pins]
        return named[0] if named else _UNNAMED_BACKLIGHTS.get(board_id)


@cache
def table() -> dict[str, Any]:
    """The names in the game's own table, hw/boards.py."""
    return runpy.run_path(str(drive.root() / "hw" / "boards.py"))


@cache
def find(board_id: str) -> Definition | None:
    """The definition of the board with this `board.board_id`, if there is one."""
    if board_id == PI:
        pins = {f"D{number}": f"D{number}" for number in range(28)}
        pins.update(CE1="D7", CE0="D8", MISO="D9", MOSI="D10", SCLK="D11", SCK="D11")
        return Definition(pins, _BLINKA_MODULES, False, *_CHIPS["blinka"])
    folder = Path(str(distribution("circuitpython-stubs").locate_file("board_definitions")))
    if board_id not in (entry.name for entry in folder.iterdir() if entry.name[0] != "_"):
        return None
    text = (folder / board_id / "__init__.pyi").read_text(encoding="utf-8")
    facts = dict(re.findall(r"^ - ([\w ]+): (.*)", text, re.MULTILINE))
    modules = frozenset(facts["Included modules"].split(", "))
    platform, *nvm = _CHIPS.get(facts["port"], (facts["port"], 8192, 0xFF))
    if platform == "RP2040" and "alarm" not in modules:
        platform = "RP2350"
    elif facts["port"] == "atmel-samd" and "traceback" not in modules:
        platform = "Atmel SAMD21"
    return Definition(
        dict(re.findall(r"^(\w+): microcontroller\.Pin +# (\w+)", text, re.MULTILINE)),
        modules,
        "\nDISPLAY: displayio.Display" in text,
        platform,
        *nvm,
    )
