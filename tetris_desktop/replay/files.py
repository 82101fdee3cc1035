"""Replays on disk: reading one, and keeping the games of `tetris play --record`."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from tetris_desktop import output
from tetris_desktop.errors import UserError, reporting
from tetris_desktop.replay.format import MAGIC, MAX_FILE_BYTES, Replay, ReplayError, pack, unpack
from tetris_desktop.replay.recorder import Recorder, recording


def read(path: Path) -> Replay:
    """The replay in a file."""
    try:
        with reporting("read", path):
            return unpack(_contents(path))
    except ReplayError as error:
        raise UserError(f"{path} {error}.") from error


@contextmanager
def recording_to(path: Path) -> Iterator[Recorder]:
    """Save the games played inside the `with`. A path that cannot take them is refused first."""
    output.check(path, MAGIC, "a replay")
    shelf = _Shelf(path)
    try:
        with recording(shelf.add) as recorder:
            yield recorder
    finally:
        shelf.save()
        if shelf.saved:
            earlier = f" Earlier ones: {', '.join(shelf.set_aside)}." if shelf.set_aside else ""
            print(f"The last game is in {path}.{earlier}", file=sys.stderr)
    if not shelf.saved:
        print(f"No new game was started, so {path} was not written.", file=sys.stderr)


class _Shelf:
    """The newest game is at `path`. Each replay that was there before gets a numbered name."""

    def __init__(self, path: Path) -> None:
        self.saved = False
        self.set_aside: list[str] = []
        self._path = path
        self._unsaved: list[Replay] = []

    def add(self, replay: Replay) -> None:
        # A retry that is given up before a piece locks is not the game that the player wants.
        if replay.result.pieces or not (self.saved or self._unsaved):
            self._unsaved.append(replay)
        # A full disk must not end the game. The last `save` tries again, and reports it.
        with suppress(UserError):
            self.save()

    def save(self) -> None:
        path = self._path
        while self._unsaved:
            data = pack(self._unsaved[0])
            with reporting("save to", path):
                if path.exists() and _contents(path) not in (b"", data):
                    self._make_room()
            output.replace(path, data)
            self._unsaved.pop(0)
            self.saved = True

    def _make_room(self) -> None:
        path = self._path.resolve()
        names = (path.with_name(f"{path.stem}-{number}{path.suffix}") for number in count(1))
        free = next(name for name in names if not os.path.lexists(name))
        path.rename(free)
        self.set_aside.append(free.name)


def _contents(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)
