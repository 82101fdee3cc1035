"""A simulated CircuitPython board that runs the shipped code.py. See docs/simulator.md."""

from tetris_desktop.sim.cable import Cable
from tetris_desktop.sim.simulator import Simulator

__all__ = ["Cable", "Simulator"]
