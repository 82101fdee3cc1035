"""The file that keeps a simulated board's nvm, which several games may be using at once."""

import hashlib
import os
import stat
import sys
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from filelock import FileLock, Timeout
from platformdirs import user_cache_path, user_data_path

from tetris_desktop import drive, output, save_merge
from tetris_desktop.errors import UserError, reporting

_LOCK_WAIT_S = 5
_STORE = "tetris_desktop._store"


def default_path(board: str) -> Path:
    """Where the player's own save for this board is."""
    return user_data_path("handheld-tetris", appauthor=False) / f"{board}.nvm"


def store() -> ModuleType:
    """The board's `tetris_app.store.save`, under a name that no simulator loads or unloads."""
    if _STORE not in sys.modules:
        sys.modules[_STORE] = ModuleType(_STORE)
        sys.modules[_STORE].__path__ = [str(drive.root() / "lib" / "tetris_app" / "store")]
    return import_module(_STORE + ".save")


class SaveFile:
    """One game's use of a save. What other games write to it meanwhile is kept."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._passed_on = b""  # This game's nvm, when the file last had all that was in it.
        self._complaint = ""

    def load_into(self, nvm: bytearray) -> None:
        """Fill `nvm` from the file, unless that is missing or empty. Any other file is refused."""
        with reporting("keep saves in", self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            nvm[:] = self._read(len(nvm)) or nvm
        if not os.access(Path(os.path.realpath(self.path)).parent, os.W_OK):
            raise UserError(f"Cannot save in {self.path.parent}. Name another file with --save.")
        self._passed_on = bytes(nvm)

    def write(self, nvm: bytearray) -> bool:
        """Store what has changed in `nvm`. If that fails, say why; the next call tries again."""
        try:
            with reporting("save to", self.path), self._lock():
                output.replace(self.path, self._merged(nvm))
        except UserError as error:
            if str(error) != self._complaint:
                print(f"tetris: {error}", file=sys.stderr)
            self._complaint = str(error)
            return False
        self._passed_on, self._complaint = bytes(nvm), ""
        return True

    def _read(self, size: int) -> bytes:
        """The bytes of a file that may be replaced, or none."""
        try:
            found = self.path.stat()
        except FileNotFoundError:
            return b""
        if not stat.S_ISREG(found.st_mode) or found.st_size not in (0, size):
            raise self._refusal(f"is not an nvm image of this board, which has {size} bytes")
        if not (found.st_mode & 0o222 and os.access(self.path, os.W_OK)):
            raise self._refusal("is read-only")
        image = self.path.read_bytes()
        if image and not could_be_nvm(image):
            raise self._refusal("is not an nvm image")
        return image

    def _merged(self, nvm: bytearray) -> bytearray:
        image = bytearray(self._read(len(nvm)))
        if not image or image == self._passed_on:
            return nvm
        shared: Any = store().Save(image)
        if shared.status == store().NEWER:
            raise self._refusal("now holds the save of a newer version")
        save_merge.merge(store().Save(self._passed_on), store().Save(nvm), shared)
        if not shared.write(choices_too=True):
            print(f"tetris: Not all was saved to {self.path}: {shared.problem}.", file=sys.stderr)
        return image

    def _lock(self) -> Any:
        """The file itself cannot be locked, since each write replaces it."""
        name = hashlib.sha256(os.fsencode(os.path.realpath(self.path))).hexdigest()[:16]
        folder = user_cache_path("handheld-tetris", appauthor=False)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            return FileLock(folder / f"{name}.lock").acquire(_LOCK_WAIT_S)
        except Timeout as error:
            raise UserError(f"Cannot save to {self.path}: another game is holding it.") from error
        except OSError:
            return nullcontext()  # Two writes at the same instant are a lesser risk than none.

    def _refusal(self, reason: str) -> UserError:
        return UserError(
            f"{self.path} {reason}. It has been left alone. Name another file with --save."
        )


def could_be_nvm(image: bytes) -> bool:
    """Whether this is a save, whole or damaged, or is blank where one would be."""
    area = image[512:4096]
    blank = area in (b"\xff" * len(area), bytes(len(area)))
    return blank or b"TeTr" in area or store().Save(image).status == store().DAMAGED
