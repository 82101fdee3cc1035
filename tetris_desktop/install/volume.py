"""Every file operation on a drive. Paths are relative to its top, with "/" between names."""

import errno
import os
import shutil
import sys
from pathlib import Path


class Volume:
    """A mounted drive, or a folder that is treated as one."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def listing(self, folder: str) -> dict[str, bool]:
        """The names in a folder, each with whether it is a folder itself."""
        with os.scandir(self.root / folder) as entries:
            return {entry.name: entry.is_dir() for entry in entries}

    def read(self, path: str) -> bytes:
        """A file's bytes: from the device rather than the cache, where the system allows."""
        with open(self.root / path, "rb") as file:
            if hasattr(os, "posix_fadvise"):
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
            return file.read()

    def write(self, path: str, data: bytes) -> None:
        """Write a file through to the device."""
        with open(self.root / path, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        self._drop_apple_double(path)

    def rename(self, path: str, to: str) -> None:
        """Move a file, replacing any at `to`."""
        os.replace(self.root / path, self.root / to)

    def remove(self, path: str) -> None:
        """Delete a file."""
        (self.root / path).unlink()

    def make_folder(self, path: str) -> None:
        """Make a folder inside one that exists."""
        (self.root / path).mkdir()
        self._drop_apple_double(path)

    def remove_folder(self, path: str) -> None:
        """Delete an empty folder."""
        (self.root / path).rmdir()

    def sync(self, folder: str) -> None:
        """Write a folder's entries through to the device."""
        if sys.platform == "win32":
            return  # it cannot open a folder, and does not cache writes to removable drives
        descriptor = os.open(self.root / folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        except OSError as error:
            if error.errno != errno.EINVAL:  # some file systems have no such operation
                raise
        finally:
            os.close(descriptor)

    def free_bytes(self) -> int:
        """How much room is left."""
        return shutil.disk_usage(self.root).free

    def cluster_bytes(self) -> int:
        """The unit in which the drive gives room to a file."""
        if sys.platform == "win32":
            import ctypes

            sectors, sector_bytes, unused = ctypes.c_ulong(), ctypes.c_ulong(), ctypes.c_ulong()
            outputs = map(ctypes.byref, (sectors, sector_bytes, unused, unused))
            if not ctypes.windll.kernel32.GetDiskFreeSpaceW(self.root.resolve().anchor, *outputs):
                raise ctypes.WinError()
            return sectors.value * sector_bytes.value
        return os.statvfs(self.root).f_frsize

    def _drop_apple_double(self, path: str) -> None:
        # macOS tags what a program creates, and on FAT the tag becomes a 4 KB file.
        if sys.platform == "darwin":
            made = self.root / path
            made.with_name(f"._{made.name}").unlink(missing_ok=True)
