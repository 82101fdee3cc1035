"""A file in place of nvm, for a Raspberry Pi under Blinka. It needs CPython."""

import os
from pathlib import Path

_SIZE = 4096


class FileNvm:
    """Reads and assigns slices as nvm does. Each assignment replaces the file atomically."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._image = (path.read_bytes() if path.exists() else b"").ljust(_SIZE, b"\xff")

    def __len__(self) -> int:
        return len(self._image)

    def __getitem__(self, span: slice) -> bytearray:
        return bytearray(self._image[span])

    def __setitem__(self, span: slice, data: bytes) -> None:
        image = bytearray(self._image)
        memoryview(image)[span] = data  # A view refuses data of another length, as nvm does.
        self._path.parent.mkdir(parents=True, exist_ok=True)
        draft = self._path.with_name(self._path.name + ".new")
        with draft.open("wb") as file:
            file.write(image)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self._path)
        # The new name is on the card only once its folder is, and the plug may be pulled next.
        folder = os.open(self._path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
        self._image = bytes(image)


def open_file() -> FileNvm | None:
    """Open the save in the user's data folder. If it cannot be read, say why and return None."""
    data_home = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
    try:
        return FileNvm(Path(data_home) / "handheld-tetris" / "blinka.nvm")
    except OSError as error:
        print("Cannot save:", error)
        return None
