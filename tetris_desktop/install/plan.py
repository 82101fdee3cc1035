"""A list of changes to a drive, worked out in full before any is made."""

from collections import Counter
from posixpath import basename, dirname, join
from typing import Literal, NamedTuple

from tetris_desktop.install.volume import Volume

_ENTRY_BYTES = 32  # a FAT directory entry
_ENTRY_LETTERS = 13  # how much of a long name each extra entry holds


class Step(NamedTuple):
    """One change. `to` is where a move ends; `data` is what is written, or what is removed."""

    action: Literal["write", "move", "remove", "make folder", "remove folder"]
    path: str
    to: str = ""
    data: bytes = b""

    def __str__(self) -> str:
        return f"{self.action} {self.path}" + (f" to {self.to}" if self.to else "")


class Plan:
    """Collects steps, and answers for the drive as those steps will leave it.

    As on FAT, case does not matter: `lib/x.py` finds, and is written to, `LIB/X.PY`.
    """

    def __init__(self, volume: Volume) -> None:
        self.volume = volume
        self.steps: list[Step] = []
        self._listings: dict[str, dict[str, bool]] = {}
        self._written: dict[str, bytes] = {}

    def is_file(self, path: str) -> bool:
        """Whether there is a file at `path`."""
        return self._entry(path)[1] is False

    def is_folder(self, path: str) -> bool:
        """Whether there is a folder at `path`."""
        return self._entry(path)[1] is True

    def spelt(self, path: str) -> str:
        """The path in the drive's own upper and lower case."""
        return self._entry(path)[0]

    def read(self, path: str) -> bytes | None:
        """A file's bytes, or None if there is no such file. Not for one that a step moves."""
        if not self.is_file(path):
            return None
        path = self.spelt(path)
        return self._written[path] if path in self._written else self.volume.read(path)

    def files(self, path: str) -> list[str]:
        """The file at `path`, or every file under it."""
        if self.is_folder(path):
            return [file for child in self._children(path) for file in self.files(child)]
        return [self.spelt(path)] if self.is_file(path) else []

    def in_the_way(self, path: str) -> list[str]:
        """The files that must go before a file can be put at `path`."""
        return self.files(path) + [self.spelt(up) for up in parents(path) if self.is_file(up)]

    def write(self, path: str, data: bytes) -> None:
        """Add a file."""
        path = self._add(path, is_folder=False)
        self._written[path] = data
        self.steps.append(Step("write", path, data=data))

    def move(self, path: str, to: str) -> None:
        """Move a file."""
        self.steps.append(Step("move", self._drop(path), self._add(to, is_folder=False)))

    def remove(self, path: str) -> None:
        """Delete a file, if it is there."""
        data = self.read(path)
        if data is not None:
            self.steps.append(Step("remove", self._drop(path), data=data))

    def prune(self, folder: str) -> None:
        """Delete the folders at and under `folder` that hold no file."""
        if self.is_folder(folder):
            for child in self._children(folder):
                self.prune(child)
            if not self._children(folder):
                self.steps.append(Step("remove folder", self._drop(folder)))

    def bytes_needed(self) -> int:
        """The room that the steps take on a FAT drive, erring upwards."""
        cluster = self.volume.cluster_bytes()
        sizes = [len(step.data) for step in self.steps if step.action == "write"]
        freed = [len(step.data) for step in self.steps if step.action == "remove"]
        entries: Counter[str] = Counter()
        for step in self.steps:
            if step.action == "make folder":
                entries[step.path] += 2  # "." and ".."
            if step.action in ("write", "move", "make folder"):
                path = step.to or step.path
                entries[dirname(path)] += 1 + _units(len(basename(path)), _ENTRY_LETTERS)
        sizes += [count * _ENTRY_BYTES for count in entries.values()]
        clusters = sum(_units(n, cluster) for n in sizes) - sum(_units(n, cluster) for n in freed)
        return clusters * cluster

    def _listing(self, folder: str) -> dict[str, bool]:
        if folder not in self._listings:
            self._listings[folder] = self.volume.listing(folder)
        return self._listings[folder]

    def _children(self, folder: str) -> list[str]:
        folder = self.spelt(folder)
        return [join(folder, name) for name in sorted(self._listing(folder))]

    def _entry(self, path: str) -> tuple[str, bool | None]:
        """The path as the drive spells it, and whether it is a folder (None: nothing is there)."""
        if not path:
            return "", True
        folder, is_folder = self._entry(dirname(path))
        listing = self._listing(folder) if is_folder else {}
        name = basename(path)
        if name not in listing:
            name = next((other for other in listing if other.lower() == name.lower()), name)
        return join(folder, name), listing.get(name)

    def _add(self, path: str, is_folder: bool) -> str:
        folder = dirname(path)
        if not self.is_folder(folder):
            self.steps.append(Step("make folder", self._add(folder, is_folder=True)))
        path = self.spelt(path)
        self._listing(dirname(path))[basename(path)] = is_folder
        if is_folder:
            self._listings[path] = {}
        return path

    def _drop(self, path: str) -> str:
        path = self.spelt(path)
        del self._listing(dirname(path))[basename(path)]
        return path


def parents(path: str) -> list[str]:
    """The folders that lead to a path, nearest first."""
    folder = dirname(path)
    return [folder, *parents(folder)] if folder else []


def _units(amount: int, unit: int) -> int:
    return -(-amount // unit)
