"""What a save costs on both firmwares: `python -m bench.saves`. See docs/save-format.md."""

import ast
import sys
import tempfile
from pathlib import Path
from typing import Any

from rig import BOARDS, Rig
from tetris_desktop import drive, save_file, second_copy
from tetris_desktop.install.compiler import compile_modules

NVM_BYTES = {"pico": 4096, "pygamer": 8192}
_PROGRAM = b"""
import board, gc, microcontroller, supervisor
import hw, tetris_app
if hasattr(board, "DISPLAY"):
    board.DISPLAY.auto_refresh = False  # or it would draw the console
gc.collect()
heap, open_ms = gc.mem_alloc(), supervisor.ticks_ms()
from tetris_app.store.save import open_save
from hw.storage import open_second_copy
save = open_save(open_second_copy())
save.mend()
open_ms = supervisor.ticks_ms() - open_ms
gc.collect()
heap = gc.mem_alloc() - heap
while True:
    statements, expression = input().split("|")
    print("begun")
    exec(statements)
    print("answer", repr(eval(expression)))
"""


def store_drive(folder: Path) -> Path:
    """Fill a folder with the store, compiled, and a code.py that does what `ask` says."""
    root = drive.root()
    paths = [root / "hw" / "storage.py", *root.glob("lib/tetris_app/store/save*.py")]
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
    files["lib/tetris_app/store/__init__.py"] = b""
    files = compile_modules(files) | {"code.py": _PROGRAM, second_copy.NAME: second_copy.blank()}
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def ask(rig: Rig, expression: str, after: str = "") -> Any:
    """The value of an expression on the board, where `save` is known, after some statements."""
    seen = len(rig.lines)

    def answers() -> list[str]:
        texts = [line.text for line in rig.lines[seen:]]
        return [text.removeprefix("answer ") for text in texts if text.startswith("answer ")]

    rig.type(f"{after}|{expression}\r")
    rig.run_until(answers, 20_000)
    return ast.literal_eval(answers()[0])


def nvm_with_tables(board: str, tables: int) -> bytes:
    """A board's nvm with so many full tables, and two settings for each."""
    image = bytearray(b"\xff" * NVM_BYTES[board])
    save = save_file.store().Save(image)
    for n in range(5 * tables):
        save.add_record(n // 5, 0, "ANN", 100_000 + n, 15, 150)
    save.settings.update(dict.fromkeys(range(2 * tables), 1))
    save.write()
    return bytes(image)


def _measure(folder: Path, board: str, tables: int) -> None:
    with Rig(folder, board=board, nvm=nvm_with_tables(board, tables)) as rig:
        ask(rig, "0")
        rig.power_cycle()  # The first start mended the second copy.
        open_ms, heap = ask(rig, "open_ms, heap")
        safe, done, saves = [], [], 100 if board == "pico" else 5
        for n in range(saves):
            first = len(rig.operations)
            assert ask(rig, "save.write()", f"save.add_record(0, 0, 'BOB', {700_000 + n}, 15, 150)")
            begun = next(line.ms for line in reversed(rig.lines) if line.text == "begun")
            operations = rig.operations[first:]
            first_copy = [each for each in operations if each.memory == operations[0].memory]
            safe.append(first_copy[-1].ms - begun)
            done.append(rig.lines[-1].ms - begun)
        erases = [each.memory for each in rig.operations if each.kind == "erase"]
    print(
        f"{board}, {tables} tables: opened in {open_ms} ms, keeping {heap} B. "
        f"A record is safe in {min(safe):.0f} to {max(safe):.0f} ms and written in "
        f"{min(done):.0f} to {max(done):.0f} ms. "
        f"Erases in {saves} saves: {erases.count('nvm')} of nvm, {erases.count('drive')} of drive."
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = store_drive(Path(scratch))
        for board in sys.argv[1:] or BOARDS:
            for tables in 3, 30:
                _measure(folder, board, tables)


if __name__ == "__main__":
    main()
