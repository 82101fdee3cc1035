"""Where the board's code is on this computer."""

from pathlib import Path


def root() -> Path:
    """The folder that holds code.py, hw/ and lib/tetris_app/: the wheel's copy, or the checkout."""
    package = Path(__file__).resolve().parent
    packaged = package / "_drive"
    return packaged if packaged.is_dir() else package.parent
