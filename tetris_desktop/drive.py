"""Where the board's code is on this computer."""

import runpy
from pathlib import Path
from typing import Any


def root() -> Path:
    """The folder that holds code.py, hw/ and lib/tetris_app/: the wheel's copy, or the checkout."""
    package = Path(__file__).resolve().parent
    packaged = package / "_drive"
    return packaged if packaged.is_dir() else package.parent


def board_table() -> dict[str, Any]:
    """The names in hw/boards.py. It is run by path: an installed package cannot import `hw`."""
    return runpy.run_path(str(root() / "hw" / "boards.py"))
