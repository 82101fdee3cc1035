"""Keeps the installer out of the folders that the game is copied from."""

import os
from pathlib import Path
from posixpath import dirname

from tetris_desktop.errors import UserError
from tetris_desktop.install.plan import Plan

_SOURCE_FOLDERS = ("hw", "lib", "tetris_core", "tetris_desktop")


def check_place(place: Path) -> None:
    """Refuse the top of any clone or installed package, and all that is inside its code."""
    _check_not_source(place)
    real = Path(os.path.realpath(place))
    if real.name.lower() == "lib" and os.path.isdir(real / "tetris_app"):
        raise UserError(f"{place} is a game's lib folder: name the folder above it, or another.")


def check_steps(plan: Plan) -> None:
    """Refuse a plan that reaches a source from above, or through a link."""
    for folder in sorted({dirname(step.path) for step in plan.steps}):
        _check_not_source(plan.volume.root / folder)


def _check_not_source(place: Path) -> None:
    real = Path(os.path.realpath(place))
    for top in real, *real.parents:
        inside = real.relative_to(top).parts
        if not inside or inside[0].lower() in _SOURCE_FOLDERS:
            if os.path.isfile(top / "tetris_desktop" / "cli.py"):
                raise UserError(f"{place} holds the game's source: choose another folder.")
