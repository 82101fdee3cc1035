"""What a bundle holds besides the game, and its .zip form."""

import os
import zipfile
from collections.abc import Iterable, Mapping
from importlib import metadata
from pathlib import Path
from posixpath import dirname

from tetris_desktop import drive, output, second_copy
from tetris_desktop.errors import UserError
from tetris_desktop.install import manifest
from tetris_desktop.install.compiler import PROVED_MAJORS
from tetris_desktop.install.libraries import Library

_ZIP = b"PK"
_MOST_BYTES = 20_000_000  # far more than any bundle unpacks to
_README = """\
Handheld Tetris, for CircuitPython {versions}

1. Plug in the board. A drive named CIRCUITPY appears.
2. Copy everything on that drive to your computer: the next steps replace files.
3. Drag the folder {saves} onto the drive, unless it has one: that holds your records.
4. If the game is already there, delete code.py, hw, tetris_core and lib/tetris_app.
   The board would run their old .py files in place of the new ones.
5. Drag the folders hw and tetris_core onto the drive.
6. Drag what is inside lib into the drive's lib folder. Where a file ending in .mpy then
   stands beside a .py of the same name, delete the one that was there before.
7. Drag code.py onto the drive, last. If the drive has a code.txt, rename it.
8. Eject the drive before you unplug it.
"""


def papers(libraries: Iterable[Library], compiled: bool) -> dict[str, bytes]:
    """The instructions and the licences."""
    licences = {"Handheld Tetris": (drive.root() / "LICENSE").read_text("utf-8")}
    for library in libraries:
        package = metadata.distribution(library.distribution)
        files = [file for file in package.files or () if file.name == "LICENSE"]
        if not files:
            raise UserError(f"{library.distribution} has no licence file: install it again.")
        licences[f"{library.name} {package.version}"] = files[0].read_text("utf-8")
    text = "\n".join(f"==== {name} ====\n\n{licence}" for name, licence in licences.items())
    versions = " or ".join(map(str, PROVED_MAJORS)) if compiled else "9 or newer"
    readme = _README.format(versions=versions, saves=dirname(second_copy.NAME))
    return {"tetris_readme.txt": readme.encode(), "tetris_licenses.txt": text.encode()}


def write_zip(out: Path, files: Mapping[str, bytes], blanks: Mapping[str, bytes]) -> None:
    """Write the archive whole or not at all. Only an unedited bundle is ever replaced."""
    if os.path.lexists(out) and not _is_bundle(out, blanks):
        raise UserError(f"{out} exists and is not an unedited bundle: choose another name.")
    out.parent.mkdir(parents=True, exist_ok=True)
    output.check(out, _ZIP, "a bundle")
    listed = manifest.dump(manifest.checksums(files))
    with output.replacing(out) as file, zipfile.ZipFile(file, "w") as archive:
        for path, data in {manifest.NAME: listed, **blanks, **files}.items():
            entry = zipfile.ZipInfo(path)  # a fixed date: the same files give the same bytes
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)


def _is_bundle(path: Path, blanks: Mapping[str, bytes]) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                if sum(entry.file_size for entry in archive.infolist()) > _MOST_BYTES:
                    return False
                files = {name: archive.read(name) for name in archive.namelist()}
        except Exception:  # zipfile has no one error for a damaged archive: it raises a dozen
            return False
    listed = files.pop(manifest.NAME, None)
    files = {name: data for name, data in files.items() if blanks.get(name) != data}
    return listed == manifest.dump(manifest.checksums(files))
