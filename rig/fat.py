"""Images of the CIRCUITPY drive, made and read with mtools."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from rig.boards import Board
from tetris_desktop.errors import UserError

# One FAT, 512 names at the top, and a fixed serial number so that a run repeats.
_EVERY_FORMAT = "-C -h 255 -s 63 -H 1 -d 1 -r 32 -N 7e7415 -v CIRCUITPY"
_ENVIRONMENT = {"MTOOLS_SKIP_CHECK": "1", "LC_ALL": "C.UTF-8", "SOURCE_DATE_EPOCH": "946684800"}


def from_folder(folder: Path, board: Board) -> bytes:
    """The board's drive, holding what `folder` does."""
    failure = f"Cannot put {folder} on the {board.name}'s {board.drive_bytes >> 20} MB drive"
    with _on_disk(b"") as image:
        _mtools(failure, "mformat", image, *f"{_EVERY_FORMAT} {board.drive_format} ::".split())
        _mtools(failure, "mcopy", image, "-sQ", "-Do", *sorted(folder.absolute().iterdir()), "::")
        return image.read_bytes().ljust(board.drive_bytes, b"\xff")


def with_files(drive: bytes, files: Mapping[str, bytes]) -> bytes:
    """The drive after `files` have been copied onto it, into folders that it already has."""
    with _on_disk(drive) as image:
        for name, data in files.items():
            failure = f"Cannot put {name} on the drive"
            _mtools(failure, "mcopy", image, "-Do", "-", f"::{name}", data=data)
        return image.read_bytes()


def read(drive: bytes) -> dict[str, bytes]:
    """Every file on the drive, by a path such as "lib/a.py". Raises UserError if it is damaged."""
    with _on_disk(drive) as image:
        top = image.with_name("files")
        top.mkdir()
        _mtools("Cannot read the drive", "mcopy", image, "-snQ", "::*", top)
        paths = sorted(path for path in top.rglob("*") if path.is_file())
        return {path.relative_to(top).as_posix(): path.read_bytes() for path in paths}


@contextlib.contextmanager
def _on_disk(drive: bytes) -> Iterator[Path]:
    if not shutil.which("mformat"):
        raise UserError("The rig needs mtools, to make the drive. Install it with apt or brew.")
    with tempfile.TemporaryDirectory() as scratch:
        image = Path(scratch, "drive.img")
        image.write_bytes(drive)
        yield image


def _mtools(failure: str, tool: str, *arguments: str | Path, data: bytes = b"") -> None:
    command = [tool, "-i", *arguments]
    done = subprocess.run(command, input=data, capture_output=True, env=os.environ | _ENVIRONMENT)
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise UserError(f"{failure}: {reason}")
