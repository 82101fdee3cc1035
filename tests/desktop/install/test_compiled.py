"""The .mpy files that `install` and `bundle` give by default."""

import ast
import os
import sys

import pytest

from tests.desktop.install.drives import GAME, as_typed, contents, holds, make_drive, put
from tetris_desktop.install.board import every_library
from tetris_desktop.install.compiler import compile_modules
from tetris_desktop.install.libraries import TEXT
from tetris_desktop.install.payload import game_files

FAULTY = b"\n\ndef divide(rows):\n    return rows // 0\n"
# What CircuitPython's own compilers, 9.2.9 and 10.2.1, make of it as hw/faulty.py.
FAULTY_MPY = bytes.fromhex(
    "4306001f04001868772f6661756c74792e7079000f0c6469766964650008726f7773005400040140"
    "32001602516301481106020360b080f663"
)


def everything():
    return game_files() | {
        path: data for library in every_library() for path, data in library.files().items()
    }


def sources(root):
    return [path for path in contents(root) if path.endswith(".py")]


@pytest.mark.parametrize("command", ["install", "bundle"])
def test_every_module_but_code_py_is_compiled_and_data_travels_beside_it(
    tmp_path, real_game, slimmed, command
):
    drive = make_drive(tmp_path)
    assert as_typed(command, drive) == 0
    assert sources(drive) == ["code.py"]
    for path, data in slimmed.items():
        if path.endswith(".py") and path != "code.py":
            assert (drive / path).with_suffix(".mpy").read_bytes()[:4] == b"C\x06\x00\x1f"
        else:
            assert (drive / path).read_bytes() == data


@pytest.mark.parametrize("command", ["install", "bundle"])
def test_names_are_dropped_from_compiled_files_but_not_from_source(tmp_path, ship, command):
    keys = b"BOUNCE_MS = 3\ndef settled(quiet_ms): return quiet_ms > BOUNCE_MS"
    ship(GAME | {"hw/keys.py": keys})
    drive = make_drive(tmp_path)
    assert as_typed(command, drive) == 0
    compiled = (drive / "hw/keys.mpy").read_bytes()
    assert b"hw/keys.py" in compiled and b"_ms" not in compiled.lower()
    assert as_typed(command, drive, "--source") == 0
    assert holds(drive, {"hw/keys.py": keys})


def test_new_packages_and_their_data_are_found(tmp_path, monkeypatch):
    new = {"hw/a/b/c.py": b"", "lib/tetris_app/a/b/tune.bin": b"\xff", "code.py": b""}
    put(tmp_path, new | {"hw/a/__pycache__/c.pyc": b"", "hw/.DS_Store": b"", "hw/c.py~": b""})
    monkeypatch.setattr("tetris_desktop.drive.root", lambda: tmp_path)
    assert {path for path in game_files() if not path.startswith("tetris_core/")} == new.keys()


def test_a_module_has_circuitpythons_own_bytes_with_its_name_and_line_numbers():
    assert compile_modules({"hw/faulty.py": FAULTY}) == {"hw/faulty.mpy": FAULTY_MPY}
    assert b"hw/faulty.py" in FAULTY_MPY
    assert compile_modules({"hw/faulty.py": b"\n" + FAULTY}) != {"hw/faulty.mpy": FAULTY_MPY}


@pytest.mark.skipif(
    "TETRIS_MPY_CROSS" not in os.environ, reason="needs CircuitPython 10's compiler"
)
def test_the_whole_game_has_circuitpythons_own_bytes(slimmed):
    files = everything() | slimmed
    assert compile_modules(files) == compile_modules(files, os.environ["TETRIS_MPY_CROSS"])


def test_nothing_that_goes_on_a_board_is_async():
    """The two compilers make different code for `await`."""
    assert [
        f"{path}:{node.lineno}"
        for path, data in everything().items()
        if path.endswith(".py")
        for node in ast.walk(ast.parse(data))
        if isinstance(node, ast.AsyncFunctionDef | ast.Await)
    ] == []


def test_an_untried_firmware_gets_source_unless_a_compiler_is_named(
    tmp_path, ship, compiler, capsys
):
    drive = make_drive(tmp_path / "drive", version="11.0.0-alpha.1")
    assert as_typed("install", drive) == 0
    assert holds(drive, GAME) and "untried on CircuitPython 11" in capsys.readouterr().out
    assert as_typed("install", drive, "--mpy-cross", compiler(r"C\007")) == 0
    assert holds(drive, {"hw/keys.mpy": b"C\x07# keys"})


def test_the_owners_source_of_a_library_gives_way_to_a_compiled_one_and_comes_back(tmp_path, ship):
    drive = make_drive(tmp_path, TEXT.files())
    before = contents(drive)
    as_typed("install", drive)
    assert (drive / "lib/adafruit_display_text/label.mpy").exists() and not sources(drive / "lib")
    as_typed("uninstall", drive)
    assert contents(drive) == before


JOINED = {
    "lib/tetris_app/app.py": b"from hw.first import a\nfrom hw.keys import b\n",
    "hw/first.py": b"\n\n\na = []\n",
}


@pytest.mark.parametrize("path", ["hw/keys.py", "tetris_core/keys.py", "lib/tetris_app/keys.py"])
@pytest.mark.parametrize(
    "mistake, said",
    [
        (b"if if", ", line 3 (invalid syntax)"),
        (b"return", ", line 3 ('return' outside function)"),  # which only the compiler finds
        (b"# \xe9", ": save it as UTF-8"),
    ],
)
def test_a_mistake_is_named_by_its_true_file_and_line(drive, ship, capsys, path, mistake, said):
    ship(GAME | JOINED | {"hw/keys.py": b"b = []", path: b"b = []\n\n" + mistake})
    before = contents(drive)
    assert as_typed("install", drive) == 1 and contents(drive) == before
    (line,) = capsys.readouterr().err.splitlines()
    assert f"Cannot compile {path}{said}" in line


def test_a_stray_copy_of_a_module_does_no_harm(drive, ship):
    ship(GAME | JOINED | {"hw/keys.py": b"b = []", "tetris_core/dig copy.py": b""})
    assert as_typed("install", drive) == 0
    assert b"copy" not in (drive / "lib/tetris_app/sources.txt").read_bytes()


def test_without_the_compiler_it_points_to_source(drive, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    assert as_typed("install", drive) == 1 and "--source" in capsys.readouterr().err
    assert as_typed("install", drive, "--source") == 0
