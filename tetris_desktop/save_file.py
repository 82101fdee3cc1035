"""The file that keeps a simulated board's nvm."""

import os
from pathlib import Path

from platformdirs import user_data_path

from tetris_desktop.errors import UserError


def default_path(board: str) -> Path:
    """Where the player's own save for this board is."""
    return user_data_path("handheld-tetris", appauthor=False) / f"{board}.nvm"


def load(path: Path, nvm: bytearray) -> None:
    """Fill `nvm` from the file, unless that is missing or empty. Any other file is refused."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(path.resolve().parent, os.W_OK):
            raise UserError(f"Cannot save in {path.parent}. Name another file with --save.")
        if not path.exists():
            return
        if not path.is_file() or path.stat().st_size not in (0, len(nvm)):
            raise UserError(
                f"{path} is not an nvm image of this board, which has {len(nvm)} bytes. "
                "It has been left alone. Name another file with --save."
            )
        nvm[:] = path.read_bytes() or nvm
    except OSError as error:
        raise UserError(f"Cannot use {path} for saves: {error.strerror}.") from error
