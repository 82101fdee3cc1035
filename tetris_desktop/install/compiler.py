"""Compiles the board's modules to .mpy, with the `mpy-cross` package or a compiler of the user's.

The package is MicroPython's compiler. For code with no `async`, CircuitPython's differs from it
in the first byte of the file, which is put right here. docs/install.md has the evidence.
"""

import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tetris_desktop.errors import UserError
from tetris_desktop.install import sources_list
from tetris_desktop.install.changes import module_forms

MPY_HEADER = b"C\x06"
PROVED_MAJORS = (9, 10)  # the CircuitPython versions known to load files with that header

_MICROPYTHON_HEADER = b"M\x06"
_GET_IT = "use Adafruit's mpy-cross for the board's CircuitPython, or leave out --mpy-cross"
_REINSTALL = "install this package again, or use --source"
_MISTAKE = re.compile(r'", line (\d+).*\n\w+Error: (.*)')


class _SourceError(Exception):
    """The compiler refused a line. The arguments are its number and the reason."""


def compile_modules(
    files: Mapping[str, bytes], mpy_cross: str | None = None, proved: bool = True
) -> dict[str, bytes]:
    """The files, with every module but code.py as .mpy.

    `mpy_cross` names a compiler of the user's. If the firmware is not `proved`, they are trusted
    to have chosen the version that it needs.
    """
    if mpy_cross is None:
        return _compile_all(files, partial(_with_package, _packaged_program()))
    # A bare name means the file in this folder if there is one; otherwise PATH is searched.
    program = os.path.abspath(mpy_cross) if os.path.isfile(mpy_cross) else mpy_cross
    return _compile_all(files, partial(_with_own, program, MPY_HEADER if proved else b"C"))


def mistake(path: str, line: int, reason: str) -> UserError:
    """The refusal of a module that cannot be compiled."""
    return UserError(f"Cannot compile {path}, line {line} ({reason}): put that line right.")


def _compile_all(
    files: Mapping[str, bytes], compile_one: Callable[[str, bytes], bytes]
) -> dict[str, bytes]:
    names = sources_list.compiled_names(files)

    def convert(path: str) -> tuple[str, bytes]:
        form = module_forms(path)[-1]
        if form == path:
            return path, files[path]
        try:
            return form, compile_one(names.get(path, path), files[path])
        except _SourceError as error:
            line, reason = error.args
            raise mistake(*sources_list.origin(files, path, line), reason) from error

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(pool.map(convert, files))


def _packaged_program() -> str:
    try:
        import mpy_cross
    except (ImportError, SystemExit) as error:  # it exits if its program is missing
        raise UserError(f"The mpy-cross package is missing: {_REINSTALL}.") from error
    mpy_cross.fix_perms()
    return mpy_cross.mpy_cross


def _with_package(program: str, path: str, source: bytes) -> bytes:
    compiled = _run(program, path, source, _REINSTALL)
    if not compiled.startswith(_MICROPYTHON_HEADER):
        raise UserError(f"The mpy-cross package is the wrong version: {_REINSTALL}.")
    return MPY_HEADER + compiled[len(MPY_HEADER) :]


def _with_own(program: str, header: bytes, path: str, source: bytes) -> bytes:
    compiled = _run(program, path, source, _GET_IT)
    if compiled.startswith(b"M"):
        raise UserError(f"{program} is MicroPython's compiler, not CircuitPython's: {_GET_IT}.")
    if not compiled.startswith(header):
        raise UserError(f"{program} is for another version of CircuitPython: {_GET_IT}.")
    return compiled


def _run(program: str, path: str, source: bytes, advice: str) -> bytes:
    """Compile one module. Its tracebacks name it `path`."""
    with tempfile.TemporaryDirectory() as folder:
        module, output = Path(folder, "module.py"), Path(folder, "module.mpy")
        module.write_bytes(source)
        command = [program, "-s", path, "-o", str(output), str(module)]
        try:
            done = subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
            )
        except PermissionError as error:
            raise UserError(f"{program} is not executable: run 'chmod +x' on it.") from error
        except OSError as error:
            raise UserError(f"Cannot run {program} ({error.strerror}): {advice}.") from error
        if not done.returncode and output.is_file():
            return output.read_bytes()
    if found := _MISTAKE.search(done.stderr):
        raise _SourceError(int(found[1]), found[2])
    reason = " ".join(done.stderr.replace(str(module), path).split())
    raise UserError(f"Cannot compile {path} ({reason or 'nothing was written'}): {advice}.")
