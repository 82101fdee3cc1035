"""The game in a terminal: the simulated board's screens, drawn as text."""

from tetris_desktop.terminal.loop import play
from tetris_desktop.terminal.screen import Screen

__all__ = ["Screen", "play"]
