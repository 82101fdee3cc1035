import os
import shutil

import pytest

from tests.desktop.install.drives import GAME, boot_out, holds, make_drive, put, tetris
from tetris_desktop.install import find
from tetris_desktop.install.volume import Volume


@pytest.fixture
def mount(tmp_path, monkeypatch):
    """A computer of our own making. Call it to add a line to its table of mounts."""
    table = tmp_path / "mounts"
    table.write_text("proc /proc proc rw 0 0\n")
    monkeypatch.setattr(find, "_MOUNT_TABLE", table)
    monkeypatch.setattr(find, "_MOUNT_POINTS", (f"{tmp_path}/CIRCUITPY*",))

    def mount(path):
        place = str(path).replace(" ", r"\040")
        table.write_text(table.read_text() + f"/dev/sdb1 {place} vfat rw 0 0\n")
        return path

    return mount


def test_a_drive_is_found_once_however_many_ways_it_is_listed(drive, mount):
    mount(drive)
    assert tetris("install") == 0 and holds(drive, GAME)


def test_a_renamed_drive_is_found_among_other_disks(tmp_path, mount, ship):
    put(mount(tmp_path / "CAMERA"), {"photo.jpg": b""})
    drive = mount(make_drive(tmp_path / "MY GAMER"))
    assert tetris("install") == 0 and holds(drive, GAME)


@pytest.mark.parametrize("command", ["install", "uninstall"])
def test_no_drive(mount, refusal, command):
    assert "No CIRCUITPY drive found: connect" in refusal(command)


def test_two_drives(drive, mount, refusal):
    other = shutil.copytree(drive, drive.with_name("CIRCUITPY1"))
    assert f"2 boards ({drive}, {other}): add the path" in refusal("install")


def test_a_board_in_its_bootloader(tmp_path, mount, refusal):
    put(mount(tmp_path / "RPI-RP2"), {"INFO_UF2.TXT": b"UF2 Bootloader"})
    assert "bootloader: press reset" in refusal("install")


def test_a_path_that_is_not_a_drive(drive, refusal):
    assert "not a CIRCUITPY drive" in refusal("install", drive / "lib")
    assert "not a folder" in refusal("install", drive / "missing")


def test_a_read_only_drive(drive, refusal, monkeypatch):
    # Permission bits would not stop root, as whom CI may run.
    monkeypatch.setattr(os, "access", lambda path, mode: path != drive)
    assert "is read-only" in refusal("install", drive)


def test_a_file_where_the_backups_go(drive, refusal):
    put(drive, {"tetris_backup": b"mine"})
    assert "rename it" in refusal("install", drive)


def test_too_little_room(drive, refusal, monkeypatch):
    monkeypatch.setattr(Volume, "free_bytes", lambda _: 20 * 1024)
    assert "has 20 KB free and the game needs" in refusal("install", drive)


@pytest.mark.parametrize(
    "files, message",
    [
        ({"boot_out.txt": boot_out(version="8.2.10")}, "has CircuitPython 8.2.10"),
        ({"boot_out.txt": b"Adafruit CircuitPython 6.3.0 on 2021-06-01"}, "needs 9 or newer"),
        ({"boot_out.txt": b""}, "names no CircuitPython version"),
        ({"boot_out.txt": boot_out(board="")}, "names no board"),
        ({"boot_out.txt": boot_out(board="meowbit_v121")}, "too small"),
        (
            {"boot_out.txt": boot_out(board="toaster"), "settings.toml": b"TETRIS_SEED = 1"},
            "this board (toaster). Set TETRIS_",
        ),
        (
            {"boot_out.txt": boot_out("toaster"), "settings.toml": "TETRIS_".encode("utf-16")},
            "UTF-8",
        ),
        ({"settings.toml": b"TETRIS_ROTATION = 45"}, "TETRIS_ROTATION in settings.toml cannot be"),
        ({"settings.toml": b'TETRIS_MODE = "chess"'}, "TETRIS_MODE"),
        ({"settings.toml": b"TETRIS_ROTATOIN = 90"}, "TETRIS_ROTATOIN"),
        ({"settings.toml": b"export TETRIS_MODE=sprint"}, "export"),
    ],
)
def test_a_board_that_cannot_run_the_game(drive, refusal, files, message):
    put(drive, files)
    assert message in refusal("install", drive)


@pytest.mark.parametrize(
    "header, message", [(r"M\006", "MicroPython's compiler"), (r"C\005", "another version")]
)
def test_the_wrong_compiler(drive, refusal, compiler, header, message):
    assert message in refusal("install", drive, "--mpy-cross", compiler(header))


def test_a_compiler_that_does_not_run(drive, refusal, compiler):
    program = compiler()
    assert "Cannot run" in refusal("install", drive, "--mpy-cross", drive / "missing")
    program.write_text("#!/bin/sh\necho Syntax >&2; echo Error >&2; exit 1")
    assert "hw/__init__.py (Syntax Error)" in refusal("install", drive, "--mpy-cross", program)
    program.chmod(0o644)
    assert "chmod +x" in refusal("install", drive, "--mpy-cross", program)
