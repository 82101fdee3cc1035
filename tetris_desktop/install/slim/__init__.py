"""Rewrites the game's modules, just before they are compiled, so that they take less memory.

A board keeps every name that it meets, for good. This takes out the names that only a reader
needs. Lines stay where they were, and what cannot be shown to be safe is left as it is.
"""

from collections.abc import Mapping

from tetris_desktop.install.slim.constants import fold_constants
from tetris_desktop.install.slim.names import shorten_names
from tetris_desktop.install.slim.program import Program


def slim(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The same program, with fewer names. `files` must be all of it, by paths on the drive."""
    try:
        program = Program(files)
    except (SyntaxError, ValueError):  # the compiler will say where
        return dict(files)
    fold_constants(program)
    shorten_names(program)
    return {**files, **{module.path: module.text() for module in program.editable}}
