"""The list, kept on the drive, of the files that the installer wrote and their checksums."""

import hashlib
import json
from collections.abc import Mapping

NAME = ".tetris_files.json"


def checksum(data: bytes) -> str:
    """Enough of a SHA-256 to tell whether a file has been edited."""
    return hashlib.sha256(data).hexdigest()[:16]


def dump(files: Mapping[str, bytes]) -> bytes:
    """The manifest of these files."""
    sums = {path: checksum(data) for path, data in files.items()}
    return json.dumps(sums, indent=0, sort_keys=True).encode()


def load(data: bytes | None) -> dict[str, str] | None:
    """Checksums by path, or None if the manifest is missing or damaged."""
    try:
        sums = json.loads(data or b"")
    except ValueError:
        return None
    if isinstance(sums, dict) and not any({"", ".", ".."} & set(path.split("/")) for path in sums):
        return sums
    return None
