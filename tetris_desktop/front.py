"""Chooses what a person plays in: the window, or the terminal where no window would be seen."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from tetris_desktop import keys, streams
from tetris_desktop.errors import UserError
from tetris_desktop.session import Session


class Front(NamedTuple):
    """`show` returns when the session is closed. `key_names` are for the game's own screens."""

    show: Callable[[Session], None]
    key_names: Mapping[str, str]
    has_sound: bool


def choose(in_terminal: bool, name_board: bool) -> Front:
    """With `name_board`, a window says which of the board's buttons each key is."""
    if not (in_terminal or _is_remote() and streams.on_terminal()):
        from tetris_desktop import window

        if window.available():
            return Front(partial(window.play, name_board=name_board), window.key_names(), True)
        if not streams.on_terminal():
            raise UserError(
                "There is no display for a window. Play in a terminal with --terminal, "
                "or with no window by --script FILE --screenshot PNG."
            )
        print("There is no display for a window, so this is the terminal game.")
    from tetris_desktop import terminal

    return Front(partial(terminal.play, screen=terminal.Screen()), keys.NAMES, False)


def _is_remote() -> bool:
    """Whether a window, if one opened at all, would open on a screen that the player cannot see."""
    chosen = any(os.environ.get(name) for name in ("DISPLAY", "SDL_VIDEODRIVER"))
    return "SSH_CONNECTION" in os.environ and not chosen
