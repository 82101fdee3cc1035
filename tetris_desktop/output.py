"""Writing a file that the user named, without losing what was there."""

import os
import tempfile
from pathlib import Path

from tetris_desktop.errors import UserError


def check(path: Path, magic: bytes, kind: str) -> None:
    """Refuse a path that cannot be written, or that holds anything but this kind of file."""
    try:
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
        if not path.exists():
            return
        if path.is_file():
            with path.open("r+b") as file:
                if file.read(len(magic)) in (b"", magic):
                    return
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from error
    raise UserError(f"{path} is not {kind}, and has been left alone. Name another file.")


def replace(path: Path, data: bytes | bytearray) -> None:
    """Replace the file in one step, so that it is never half written."""
    path = path.resolve()
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".saving-") as folder:
            draft = Path(folder, path.name)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise UserError(f"Cannot save to {path}: {error.strerror}.") from error
