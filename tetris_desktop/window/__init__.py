"""The game in a window, with a keyboard or a controller, and with sound."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows blurs the pixels

from tetris_desktop.window.inputs import key_names  # noqa: E402
from tetris_desktop.window.loop import available, play  # noqa: E402

__all__ = ["available", "key_names", "play"]
