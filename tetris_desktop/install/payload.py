"""The game's own files, by their paths on the drive."""

from pathlib import Path

from tetris_desktop import drive
from tetris_desktop.errors import UserError

START = "code.py"
FOLDERS = ("tetris_core/", "hw/", "lib/tetris_app/")

# Left by Python, editors and version control, or of use only on a computer.
_SKIPPED_SUFFIXES = (".pyc", ".pyi", ".mpy", ".typed", ".orig", ".rej", ".bak", "~")


def game_files() -> dict[str, bytes]:
    """code.py and the three packages, data files included."""
    root = drive.root()
    if not (root / START).is_file():
        raise UserError(f"{root} has no {START}: install the package again.")
    files = {START: (root / START).read_bytes()}
    # tetris_core is a real package in the wheel, so there it is not under `root`.
    packages = Path(drive.__file__).resolve().parent.parent
    for folder in FOLDERS:
        base = packages if folder == "tetris_core/" else root
        for file in sorted((base / folder).rglob("*")):
            path = file.relative_to(base)
            hidden = any(part.startswith((".", "__pycache__")) for part in path.parts)
            if file.is_file() and not hidden and not file.name.endswith(_SKIPPED_SUFFIXES):
                files[path.as_posix()] = file.read_bytes()
    return files
