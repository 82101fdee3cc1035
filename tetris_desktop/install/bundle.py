"""What a bundle holds besides the game, and its .zip form."""

import zipfile
from collections.abc import Iterable, Mapping
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from tetris_desktop import drive
from tetris_desktop.errors import UserError
from tetris_desktop.install import manifest
from tetris_desktop.install.libraries import Library

_README = """\
Handheld Tetris, for CircuitPython 9 or newer

1. Plug in the board. A drive named CIRCUITPY appears.
2. Copy everything on that drive to your computer: the next steps replace files.
3. Drag the folders hw and tetris_core onto the drive.
4. Drag what is inside lib into the drive's lib folder.
5. Drag code.py onto the drive, last. If the drive has a code.txt, rename it.
6. Eject the drive before you unplug it.
"""


def papers(libraries: Iterable[Library]) -> dict[str, bytes]:
    """The instructions and the licences."""
    licences = {"Handheld Tetris": (drive.root() / "LICENSE").read_text("utf-8")}
    for library in libraries:
        package = metadata.distribution(library.distribution)
        files = [file for file in package.files or () if file.name == "LICENSE"]
        if not files:
            raise UserError(f"{library.distribution} has no licence file: install it again.")
        licences[f"{library.name} {package.version}"] = files[0].read_text("utf-8")
    text = "\n".join(f"==== {name} ====\n\n{licence}" for name, licence in licences.items())
    return {"tetris_readme.txt": _README.encode(), "tetris_licenses.txt": text.encode()}


def write_zip(out: Path, files: Mapping[str, bytes]) -> None:
    """Write the archive whole or not at all. Only an unedited bundle is ever replaced."""
    if out.exists() and not _is_bundle(out):
        raise UserError(f"{out} exists and is not an unedited bundle: choose another name.")
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out.parent) as folder:
        partial = Path(folder, out.name)
        with zipfile.ZipFile(partial, "w") as archive:
            for path, data in {manifest.NAME: manifest.dump(files), **files}.items():
                entry = zipfile.ZipInfo(path)  # a fixed date: the same files give the same bytes
                entry.external_attr = 0o100644 << 16
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
        partial.replace(out)


def _is_bundle(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            listed = archive.read(manifest.NAME)
            names = set(archive.namelist()) - {manifest.NAME}
            return listed == manifest.dump({name: archive.read(name) for name in names})
    except (zipfile.BadZipFile, KeyError):
        return False
