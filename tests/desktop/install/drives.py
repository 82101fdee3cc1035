"""Drives to install to, as dictionaries of path to bytes, and a small game to put on them."""

from pathlib import Path

from tetris_desktop.cli import main

GAME = {
    "code.py": b"import tetris_app",
    "hw/__init__.py": b"# hw",
    "hw/keys.py": b"# keys",
    "lib/tetris_app/__init__.py": b"# app",
    "lib/tetris_app/font.txt": b"#.#",
    "tetris_core/__init__.py": b"# core",
}
# The same code.py, one file changed, one gone and one new.
NEXT_GAME = {path: data for path, data in GAME.items() if path != "hw/keys.py"} | {
    "lib/tetris_app/__init__.py": b"# app 2",
    "tetris_core/modes/dig.py": b"# dig",
}
USER_FILES = {
    "code.py": b"print('mine')",
    "code.txt": b"print('mine first')",
    "boot.py": b"# boot",
    "settings.toml": b'CIRCUITPY_WIFI_SSID = "home"',
    "hw/__init__.py": b"# my hw",
    "hw/motor.py": b"# my motor",
    "lib/neopixel.mpy": b"C\x06 pixels",
    "lib/adafruit_display_text/label.mpy": b"C\x06\x051.0.0\x00",
}
TEXT_LIBRARY = {"lib/adafruit_display_text/__init__.py", "lib/adafruit_display_text/label.py"}


def boot_out(board="pygamer", version="10.2.1"):
    return (
        f"Adafruit CircuitPython {version} on 2026-05-12; Some Board with samd51j19\r\n"
        f"Board ID:{board}\r\nUID:0123456789ABCDEF\r\n"
    ).encode()


def make_drive(root: Path, files=None, **board):
    (root / "lib").mkdir(parents=True)
    put(root, {"boot_out.txt": boot_out(**board), **(files or {})})
    return root


def put(root: Path, files):
    for path, data in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(data)


def contents(root: Path):
    """Every file's bytes, and None for every folder."""
    return {
        path.relative_to(root).as_posix(): path.read_bytes() if path.is_file() else None
        for path in root.rglob("*")
    }


def holds(root: Path, files):
    return files.items() <= contents(root).items()


def as_typed(*words):
    return main([str(word) for word in words])


def tetris(*words):
    """Run a command on .py files, which are easier to follow, unless it names a compiler."""
    copies = words[0] in ("install", "bundle") and "--mpy-cross" not in words
    return as_typed(*words, *(["--source"] if copies else []))
