"""Recognises a game that came from a bundle or a clone, and adds its files to the manifest.

released.json has the checksums of earlier releases' files, as .py and as .mpy.
"""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from tetris_desktop.install import manifest
from tetris_desktop.install.payload import FOLDERS, START
from tetris_desktop.install.plan import Plan

_SOURCE_MARK = "lib/tetris_app/__init__.py"
COMPILED_MARK = "lib/tetris_app/__init__.mpy"

_RELEASED = Path(__file__).with_name("released.json")
_LIBRARIES = "lib/adafruit_"
_TEXT_LIBRARY = "lib/adafruit_display_text"


def manifest_is_lost(plan: Plan) -> bool:
    """Whether the game is on the drive with no readable list of its files."""
    return _has_game(plan) and manifest.load(plan.read(manifest.NAME)) is None


def adopt(plan: Plan, editions: Iterable[Mapping[str, bytes]]) -> None:
    """List the drive's files that are an earlier release's, or in one of today's `editions`.

    With no manifest, one that has only the name of a game file is listed too, as edited.
    """
    if not _has_game(plan):
        return
    released: dict[str, list[str]] = json.loads(_RELEASED.read_bytes())
    known = {path: list(sums) for path, sums in released.items()}
    for files in editions:
        for path, data in files.items():
            known.setdefault(path, []).append(manifest.checksum(data))

    listed = manifest.load(plan.read(manifest.NAME))
    sums = dict(listed or {})
    unedited = _unedited(plan, known)
    bundled = _bundled_libraries(plan, released, unedited)
    for path in filter(plan.is_file, known):
        if path.startswith(_LIBRARIES) and path not in bundled:
            continue
        if path in unedited:
            sums[path] = unedited[path]
        elif listed is None and (path == START or path.startswith(FOLDERS)):
            sums[path] = known[path][0]
    for path in (path for folder in FOLDERS for path in plan.files(folder.rstrip("/"))):
        if "/__pycache__/" in path:  # dragged along from a clone
            sums[path] = manifest.checksum(plan.read(path) or b"")
    if sums != listed:
        plan.write(manifest.NAME, manifest.dump(sums))


def _has_game(plan: Plan) -> bool:
    return plan.is_file(_SOURCE_MARK) or plan.is_file(COMPILED_MARK)


def _unedited(plan: Plan, known: Mapping[str, list[str]]) -> dict[str, str]:
    """The checksums of those files that are as we made them, but for a clone's line ends."""
    found = {}
    for path in filter(plan.is_file, known):
        data = plan.read(path) or b""
        if any(manifest.checksum(d) in known[path] for d in (data, data.replace(b"\r\n", b"\n"))):
            found[path] = manifest.checksum(data)
    return found


def _bundled_libraries(
    plan: Plan, released: Iterable[str], unedited: Mapping[str, str]
) -> set[str]:
    """Libraries are the owner's unless they are just the set that an earlier bundle had."""
    for suffix in ".py", ".mpy":
        paths = {path for path in released if path.startswith(_LIBRARIES) and path.endswith(suffix)}
        if paths <= unedited.keys() and set(plan.files(_TEXT_LIBRARY)) <= paths:
            return paths
    return set()
