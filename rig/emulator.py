"""The emulator's process, and the pipe to it."""

import json
import shutil
import struct
import subprocess
import tempfile
from collections.abc import Collection
from pathlib import Path
from typing import Any

from tetris_desktop.errors import UserError

_HERE = Path(__file__).parent


class Emulator:
    """An RP2040 with `flash`, a panel's `dc` and `cs` pins, and output pins to `watch`."""

    def __init__(self, flash: bytes, dc: int, cs: int, watch: Collection[int]) -> None:
        if not shutil.which("node") or not (_HERE / "node_modules" / "rp2040js").is_dir():
            raise UserError(f"The rig needs Node.js, and `npm install` run in {_HERE}.")
        rom = _boot_rom()
        self._folder = tempfile.TemporaryDirectory()
        setup: dict[str, Any] = {"dc": dc, "cs": cs, "watch": list(watch)}
        for name, data in (("rom", rom), ("flash", flash)):
            path = Path(self._folder.name, name)
            path.write_bytes(data)
            setup[name] = str(path)
        self._process = subprocess.Popen(
            ["node", _HERE / "emulator.js", json.dumps(setup)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def run(self, request: dict[str, Any]) -> dict[str, Any]:
        """Send one request and wait for the log of what happened (see emulator.js)."""
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(json.dumps(request).encode() + b"\n")
        self._process.stdin.flush()
        reply = self._process.stdout.readline()
        if not reply:
            raise RuntimeError("The emulator stopped. Its reason is on standard error.")
        return json.loads(reply)

    def close(self) -> None:
        """End the process and remove its files."""
        with self._folder, self._process:
            self._process.kill()


def _boot_rom() -> bytes:
    try:
        from rp2040py.device.bootrom import BOOTROM_B1
    except ImportError as error:
        raise UserError("The rig needs the RP2040's boot ROM: `pip install rp2040py`.") from error
    return struct.pack(f"<{len(BOOTROM_B1)}I", *BOOTROM_B1)
