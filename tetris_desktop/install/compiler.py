"""Compiles modules with CircuitPython's mpy-cross."""

import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from tetris_desktop.errors import UserError
from tetris_desktop.install.changes import module_forms

MPY_HEADER = b"C\x06"  # CircuitPython 9 and 10. MicroPython's files start with "M"

_GET_IT = "download mpy-cross for CircuitPython 9 or 10 from Adafruit, or leave out --mpy-cross"


def compile_modules(files: Mapping[str, bytes], mpy_cross: str | None) -> dict[str, bytes]:
    """The files with each module as .mpy, or as they are if there is no compiler."""
    if mpy_cross is None:
        return dict(files)
    # A bare name means the file in this folder if there is one; otherwise PATH is searched.
    program = str(Path(mpy_cross).absolute()) if Path(mpy_cross).is_file() else mpy_cross
    compiled = {}
    for path, data in files.items():
        form = module_forms(path)[-1]
        compiled[form] = data if form == path else _compile(program, path, data)
    return compiled


def _compile(program: str, path: str, data: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "module.py"), Path(folder, "module.mpy")
        source.write_bytes(data)
        command = [program, "-s", path, "-o", str(output), str(source)]
        try:
            done = subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
            )
        except PermissionError as error:
            raise UserError(f"{program} is not executable: run 'chmod +x' on it.") from error
        except OSError as error:
            raise UserError(f"Cannot run {program} ({error.strerror}): {_GET_IT}.") from error
        if done.returncode or not output.is_file():
            reason = " ".join(done.stderr.split()) or "it wrote nothing"
            raise UserError(f"{program} did not compile {path} ({reason}): {_GET_IT}.")
        compiled = output.read_bytes()
    if compiled.startswith(b"M"):
        raise UserError(f"{program} is MicroPython's compiler, not CircuitPython's: {_GET_IT}.")
    if not compiled.startswith(MPY_HEADER):
        raise UserError(f"{program} is for another version of CircuitPython: {_GET_IT}.")
    return compiled
