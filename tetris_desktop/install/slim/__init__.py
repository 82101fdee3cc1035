"""Rewrites the game's modules, just before they are compiled, so that they take less memory.

A board keeps every name that it meets, for good. This takes out the names that only a reader
needs. A module's lines stay in order, and what cannot be shown to be safe is left as it is.
"""

import gc
from collections.abc import Mapping

from tetris_desktop.install.own_core import public_core, with_own_core
from tetris_desktop.install.slim.constants import fold_constants
from tetris_desktop.install.slim.join import Joiner
from tetris_desktop.install.slim.manual import SHOWN
from tetris_desktop.install.slim.names import shorten_names
from tetris_desktop.install.slim.program import Program
from tetris_desktop.install.slim.words import gather_words


def slim(files: Mapping[str, bytes], shown: frozenset[str] = SHOWN) -> dict[str, bytes]:
    """The same program, with fewer names. `files` must be all of it, by paths on the drive."""
    return slim_with_names(files, shown)[0]


def slim_with_names(
    files: Mapping[str, bytes], shown: frozenset[str] = SHOWN
) -> tuple[dict[str, bytes], dict[str, str]]:
    """That, and the new name of each attribute, method and global that has one."""
    gc.disable()  # Searching the growing syntax trees for garbage would take 40% of the time.
    try:
        game, names = _rewrite(with_own_core(files), shown)
    finally:
        gc.enable()
    return game | public_core(files), names


def _rewrite(
    game: Mapping[str, bytes], shown: frozenset[str]
) -> tuple[dict[str, bytes], dict[str, str]]:
    program = Program(game, shown)
    fold_constants(program)
    folded = _as_edited(game, program)
    joiner = Joiner(Program(folded, shown))
    joined = joiner.join(folded)
    program = Program(joined, shown)
    gather_words(program)
    names = shorten_names(program)
    return _as_edited(joined, program) | joiner.forwarders(), names


def _as_edited(files: Mapping[str, bytes], program: Program) -> dict[str, bytes]:
    return {**files, **{module.path: module.text() for module in program.editable}}
