"""Runs a drive's code.py on real CircuitPython, on an emulated Raspberry Pi Pico."""

from rig.pico import BUTTONS, FINISHED, Line, Rig, Write

__all__ = ["BUTTONS", "FINISHED", "Line", "Rig", "Write"]
