"""The console game: tetris_core's modern modes in a terminal."""

from tetris_desktop.terminal.loop import run

__all__ = ["run"]
