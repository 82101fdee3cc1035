"""Finds the board's drive."""

import os
import re
import string
import sys
from glob import glob
from pathlib import Path

from tetris_desktop.errors import UserError

BOOT_OUT = "boot_out.txt"

_BOOTLOADER_MARK = "INFO_UF2.TXT"
_MOUNT_TABLE = Path("/proc/self/mounts")
_FAT_TYPES = ("vfat", "msdos", "fuseblk", "drvfs")
_MOUNT_POINTS = (
    "/Volumes/*",
    "/media/CIRCUITPY*",
    "/media/*/CIRCUITPY*",
    "/run/media/*/CIRCUITPY*",
    "/mnt/CIRCUITPY*",
    "/mnt/chromeos/removable/*",
)


def find_drive(given: Path | None) -> Path:
    """The drive given, or the only one plugged in. It is known by boot_out.txt, not its label."""
    if given is not None and not os.path.isdir(given):
        raise UserError(f"{given} is not a folder: plug in the board and give its drive's path.")
    places = _mounted() if given is None else [given]
    drives = [place for place in places if os.path.isfile(place / BOOT_OUT)]
    if len(drives) == 1:
        return drives[0]
    if drives:
        names = ", ".join(map(str, drives))
        raise UserError(f"Found {len(drives)} boards ({names}): add the path of the one you mean.")
    for place in places:
        if os.path.isfile(place / _BOOTLOADER_MARK):
            raise UserError(
                f"{place} is a board's bootloader: press reset once, or if CircuitPython is not "
                "on the board yet, copy its .uf2 from circuitpython.org/downloads there."
            )
    if given is not None:
        raise UserError(
            f"{given} is not a CIRCUITPY drive (it has no {BOOT_OUT}): give the drive's top "
            "folder, or use 'tetris bundle' to write to an ordinary one."
        )
    raise UserError(
        "No CIRCUITPY drive found: connect the board with a data cable and switch it on, "
        "or give the drive's path."
    )


def _mounted() -> list[Path]:
    if sys.platform == "win32":
        return [Path(f"{letter}:/") for letter in string.ascii_uppercase[2:]]
    places = [place for pattern in _MOUNT_POINTS for place in glob(pattern)]
    if _MOUNT_TABLE.exists():
        for line in os.fsdecode(_MOUNT_TABLE.read_bytes()).splitlines():
            _, place, kind, *_ = line.split(" ")
            if kind in _FAT_TYPES:  # the table writes a space as \040
                places.append(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), place))
    return sorted({Path(os.path.realpath(place)) for place in places})
