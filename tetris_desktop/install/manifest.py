"""The list, kept on the drive, of the files that the installer wrote and their checksums."""

import hashlib
import json
from collections.abc import Mapping

NAME = ".tetris_files.json"
FOLDER = "folder"  # in place of a checksum, for a folder that the installer made


def checksum(data: bytes) -> str:
    """Enough of a SHA-256 to tell whether a file has been edited."""
    return hashlib.sha256(data).hexdigest()[:16]


def checksums(files: Mapping[str, bytes]) -> dict[str, str]:
    """The checksum of each file, by its path."""
    return {path: checksum(data) for path, data in files.items()}


def dump(sums: Mapping[str, str]) -> bytes:
    """The manifest that lists these checksums."""
    return json.dumps(sums, indent=0, sort_keys=True).encode()


def load(data: bytes | None) -> dict[str, str] | None:
    """Checksums by path, or None if the manifest is missing or damaged."""
    try:
        sums = json.loads(data or b"")
    except (ValueError, RecursionError):
        return None
    if isinstance(sums, dict) and not any({"", ".", ".."} & set(path.split("/")) for path in sums):
        return sums
    return None
