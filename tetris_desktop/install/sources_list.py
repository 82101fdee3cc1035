"""The list on a compiled drive that says which source each line of the game came from.

A board keeps every file's name for good, so the app's files are compiled without their folders
where that leaves no doubt. The game's own tracebacks are put right from this list.
"""

from collections import Counter
from collections.abc import Mapping
from posixpath import basename

from tetris_desktop.install.own_core import source_of

NAME = "lib/tetris_app/sources.txt"


def make(parts: Mapping[str, list[tuple[int, str]]]) -> bytes:
    """`parts` has for each file the modules in it, and the number of lines before each."""
    uses = Counter(map(basename, parts))
    rows = []
    for path, modules in sorted(parts.items()):
        if path.split() != [path]:  # such as `dig copy.py`, which nothing can import
            continue
        short = path.startswith("lib/tetris_app/") and uses[basename(path)] == 1
        name = basename(path) if short else source_of(path)
        rows += [f"{path} {name} {before} {source_of(part)}\n" for before, part in modules]
    return "".join(rows).encode()


def compiled_names(files: Mapping[str, bytes]) -> dict[str, str]:
    """What the firmware's tracebacks are to call these files, where that is not their path."""
    return {path: name for path, name, _, _ in _rows(files)}


def origin(files: Mapping[str, bytes], path: str, line: int) -> tuple[str, int]:
    """The file and the line, in a clone, of this line of one of `files`."""
    for file, _, before, source in reversed(_rows(files)):
        if file == path and line > int(before):
            return source, line - int(before)
    return source_of(path), line


def _rows(files: Mapping[str, bytes]) -> list[list[str]]:
    return [row.split() for row in files.get(NAME, b"").decode().splitlines()]
