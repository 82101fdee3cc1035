"""Writing a file that the user named, without losing what was there."""

import os
import re
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from tetris_desktop.errors import UserError, reporting

_START_BYTES = 64


def check(path: Path, magic: bytes | re.Pattern[bytes], kind: str) -> None:
    """Refuse a path that cannot be written, or that holds anything but this kind of file."""
    with reporting("write", path):
        try:
            is_file = stat.S_ISREG(path.stat().st_mode)
        except FileNotFoundError:
            _check_folder(path)
            return
        if is_file:
            with path.open("r+b") as file:
                start = file.read(_START_BYTES)
            if not start or re.match(re.escape(magic) if type(magic) is bytes else magic, start):
                _check_folder(path)
                return
    raise UserError(f"{path} is not {kind}, and has been left alone. Name another file.")


def replace(path: Path, data: bytes | bytearray) -> None:
    """Replace the file in one step, so that it is never half written."""
    with replacing(path) as file:
        file.write(data)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A draft that takes the place and permissions of `path` if the `with` ends well."""
    real = _real(path)
    with reporting("save to", path):
        folder = tempfile.TemporaryDirectory(dir=real.parent, prefix=".saving-")
        with folder:
            draft = Path(folder.name, real.name)
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):  # a new file, or a disk that has no permissions
                shutil.copymode(real, draft)
            draft.replace(real)


def _check_folder(path: Path) -> None:
    folder = _real(path).parent
    if not os.path.isdir(folder):
        raise UserError(f"Cannot write {path}: there is no such folder.")
    tempfile.TemporaryFile(dir=folder).close()


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises RuntimeError at a loop of links
