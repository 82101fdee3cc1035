"""Runs a drive's code.py on real CircuitPython, on an emulated Raspberry Pi Pico or PyGamer."""

import sys

from rig.boards import BOARDS, PICO
from rig.cable import Cable
from rig.control import FINISHED, Line, Rig, Write
from rig.flash import Flash
from tetris_desktop import drive

__all__ = ["BOARDS", "BUTTONS", "FINISHED", "Cable", "Flash", "Line", "Rig", "Write"]

BUTTONS = PICO.buttons

sys.path.append(str(drive.root() / "lib"))  # for the game's own save format and layout
