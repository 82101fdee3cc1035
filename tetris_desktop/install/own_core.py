"""The game runs a copy of `tetris_core` of its own, so that makers can have the original whole."""

import re
from collections.abc import Mapping

from tetris_desktop.errors import UserError

_PUBLIC, _OWN = re.compile(rb"\btetris_core\b(?!/)"), b"tetris_app.core"
_PUBLIC_FOLDER, _OWN_FOLDER = "tetris_core/", "lib/tetris_app/core/"


def public_core(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {path: data for path, data in files.items() if path.startswith(_PUBLIC_FOLDER)}


def with_own_core(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The game with its core moved. `code.py`, which mentions it only to the user, is unchanged."""
    moved = {}
    for path, data in files.items():
        if path.startswith((_OWN_FOLDER, _OWN_FOLDER[:-1] + ".py")):
            raise UserError(f"Compiling puts a copy of tetris_core where {path} is: rename that.")
        if "/" in path and path.endswith(".py"):
            data = _PUBLIC.sub(_OWN, data)
        moved[re.sub(f"^{_PUBLIC_FOLDER}", _OWN_FOLDER, path)] = data
    return moved


def source_of(path: str) -> str:
    """Where in a clone the file at this path of the drive comes from."""
    return path.replace(_OWN_FOLDER, _PUBLIC_FOLDER)
