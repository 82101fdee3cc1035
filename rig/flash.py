"""What is in the Pico's flash: firmware, nvm and the CIRCUITPY drive."""

import shutil
import struct
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from tetris_desktop.errors import UserError

DOWNLOAD = "https://circuitpython.org/board/raspberry_pi_pico/"
NVM = slice(0xFF000, 0x100000)
_DRIVE_BYTES = 0x100000
_FLASH_ADDRESS = 0x10000000
# Two magic numbers, flags, address, size, number, count, family, payload, a last magic number.
_UF2_BLOCK = struct.Struct("<8s4xII8xI476s4x")
_UF2_MAGIC = b"UF2\nWQ]\x9e"
_RP2040_FAMILY = 0xE48BFF56


def build(uf2: Path, nvm: bytes, folder: Path, extra: Mapping[str, bytes]) -> bytearray:
    """The whole flash. The drive holds what `folder` does, with the `extra` files over it."""
    room = NVM.stop - NVM.start
    if len(nvm) > room:
        raise UserError(f"The Pico's nvm holds {room} bytes, not {len(nvm)}.")
    return _firmware(uf2) + nvm.ljust(room, b"\xff") + _drive(folder, extra)


def _firmware(uf2: Path) -> bytearray:
    try:
        data = uf2.read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read {uf2}: {error.strerror}.") from error
    wrong = UserError(f"{uf2} is not CircuitPython for the Pico. Download it from {DOWNLOAD}")
    if not data or len(data) % _UF2_BLOCK.size:
        raise wrong
    flash = bytearray(b"\xff" * NVM.start)
    for magic, address, size, family, payload in _UF2_BLOCK.iter_unpack(data):
        at = address - _FLASH_ADDRESS
        if magic != _UF2_MAGIC or family != _RP2040_FAMILY or not 0 <= at <= len(flash) - size:
            raise wrong
        flash[at : at + size] = payload[:size]
    return flash


def _drive(folder: Path, extra: Mapping[str, bytes]) -> bytes:
    if not shutil.which("mformat"):
        raise UserError("The rig needs mtools, to make the drive. Install it with apt or brew.")
    with tempfile.TemporaryDirectory() as scratch:
        image = Path(scratch, "drive.img")

        def mtools(tool: str, *arguments: str | Path, data: bytes = b"") -> None:
            done = subprocess.run([tool, "-i", image, *arguments], input=data, capture_output=True)
            if done.returncode:
                reason = done.stderr.decode(errors="replace").strip().partition("\n")[0]
                raise UserError(f"Cannot put {folder} on the Pico's 1 MB drive: {reason}")

        mtools("mformat", "-C", "-T", str(_DRIVE_BYTES // 512), "-c", "1", "-v", "CIRCUITPY", "::")
        mtools("mcopy", "-sQ", "-Do", *sorted(folder.absolute().iterdir()), "::")
        for name, data in extra.items():
            mtools("mcopy", "-Do", "-", f"::{name}", data=data)
        return image.read_bytes()
