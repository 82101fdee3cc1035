"""Runs a drive's code.py on real CircuitPython, on an emulated Raspberry Pi Pico."""

import sys

from rig.pico import BUTTONS, FINISHED, Line, Rig, Write
from tetris_desktop import drive

__all__ = ["BUTTONS", "FINISHED", "Line", "Rig", "Write"]

sys.path.append(str(drive.root() / "lib"))  # for the game's own save format and layout
