"""Adafruit's libraries, taken from where pip put them so that no network is needed."""

import re
import sys
from pathlib import Path
from typing import NamedTuple

from tetris_desktop.errors import UserError
from tetris_desktop.install import manifest
from tetris_desktop.install.changes import module_forms
from tetris_desktop.install.compiler import MPY_HEADER
from tetris_desktop.install.plan import Plan

_SOURCE_VERSION = re.compile(rb'^__version__ = "(\d+)\.(\d+)\.(\d+)"', re.MULTILINE)
_COMPILED_VERSION = re.compile(rb"[\x00-\x1f](\d+)\.(\d+)\.(\d+)\x00")  # length, text, NUL


class Library(NamedTuple):
    """A library's import name, and those of its files that the game uses."""

    name: str
    modules: tuple[str, ...]

    @property
    def distribution(self) -> str:
        """Its name for pip."""
        return self.name.replace("adafruit_", "adafruit_circuitpython_").replace("_", "-")

    def files(self) -> dict[str, bytes]:
        """Its sources, by their paths on the drive."""
        for folder in map(Path, sys.path):
            if (folder / self.modules[0]).is_file():
                return {f"lib/{name}": (folder / name).read_bytes() for name in self.modules}
        raise UserError(f"{self.name} is missing here: run 'pip install {self.distribution}'.")

    def is_provided(self, plan: Plan, compiled: bool) -> bool:
        """Whether the user's own copy is on the drive, and as good as ours or better.

        Beside a `compiled` game a .py is not: the board may lack the memory to compile it.
        """
        if compiled and any(map(plan.is_file, self.files())):
            return False
        sums = manifest.load(plan.read(manifest.NAME)) or {}
        return all(_is_provided(plan, sums, *file) for file in self.files().items())


TEXT = Library(
    "adafruit_display_text", ("adafruit_display_text/__init__.py", "adafruit_display_text/label.py")
)


def named(name: str) -> Library:
    """The library that is imported by this name. A driver is a single module."""
    return TEXT if name == TEXT.name else Library(name, (f"{name}.py",))


def _is_provided(plan: Plan, sums: dict[str, str], source_path: str, source: bytes) -> bool:
    path = next(filter(plan.is_file, module_forms(source_path)), source_path)
    data = plan.read(path)
    if data is None or sums.get(path) == manifest.checksum(data):
        return False
    theirs, ours = _version(data), _version(source)
    if not theirs or theirs[:1] != ours[:1]:  # another major version may not work with the game
        return False
    # A file of our version that differs from ours is edited or damaged, unless merely compiled.
    intact = data == source or (path.endswith(".mpy") and path not in sums)
    return theirs > ours or (theirs == ours and intact)


def _version(data: bytes) -> tuple[int, ...]:
    """Empty if there is none, as in an .mpy that CircuitPython 9 and 10 could not load."""
    pattern = _COMPILED_VERSION if data.startswith(MPY_HEADER) else _SOURCE_VERSION
    found = pattern.search(data)
    return tuple(map(int, found.groups())) if found else ()
