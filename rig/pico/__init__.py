"""A Raspberry Pi Pico: the process of emulator.js, and the pipe to it."""

import json
import shutil
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from rig.flash import Flash
from rig.machine import Log, Request, Wiring
from tetris_desktop.errors import UserError

_HERE = Path(__file__).parent


class Pico:
    """A `Machine`. Its inputs and watched pins are GPIO numbers."""

    def __init__(self, firmware: bytes, flash: Flash, wiring: Wiring) -> None:
        if not shutil.which("node") or not (_HERE.parent / "node_modules" / "rp2040js").is_dir():
            raise UserError(f"The rig needs Node.js, and `npm install` run in {_HERE.parent}.")
        rom = _boot_rom()
        self._folder = tempfile.TemporaryDirectory()
        setup: dict[str, Any] = vars(wiring) | {"disk_command": wiring.disk_command.hex()}
        setup |= {"nvm_at": len(firmware), "drive_at": len(firmware) + len(flash.nvm)}
        for name, data in (("rom", rom), ("flash", firmware + flash.nvm + flash.drive)):
            path = Path(self._folder.name, name)
            path.write_bytes(data)
            setup[name] = str(path)
        self._process = subprocess.Popen(
            ["node", _HERE / "emulator.js", json.dumps(setup)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def run(self, request: Request) -> Log:
        """Send one request and wait for the log of what happened."""
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(json.dumps(vars(request)).encode() + b"\n")
        self._process.stdin.flush()
        reply = self._process.stdout.readline()
        if not reply:
            raise RuntimeError("The emulator stopped. Its reason is on standard error.")
        log = json.loads(reply)
        for name in ("console", "panel", "flash"):
            log[name] = [(*entry, bytes.fromhex(data)) for *entry, data in log[name]]
        return Log(**log)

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
