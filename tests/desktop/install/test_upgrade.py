"""Drives that hold version 1.0, or today's game, however it got there."""

import json
import os
import zipfile
from hashlib import sha256
from pathlib import Path

import pytest

from tests.desktop.install.drives import GAME, as_typed, contents, holds, make_drive, put
from tetris_desktop.install.board import every_library
from tetris_desktop.install.compiler import compile_modules
from tetris_desktop.install.libraries import TEXT

with zipfile.ZipFile(Path(__file__).parents[2] / "data/game-v1.zip") as archive:
    GAME_V1 = {name: archive.read(name) for name in archive.namelist()}
README_V1 = {"tetris_readme.txt": GAME_V1.pop("tetris_readme.txt")}
DRIVERS_V1 = {
    path: data
    for library in every_library()
    if library.name in ("adafruit_ili9341", "adafruit_st7735r", "adafruit_st7789")
    for path, data in library.files().items()
}
OWN_FILES = {"settings.toml": b"TETRIS_SEED = 1\n", "lib/neopixel.mpy": b"C\x06", "save.nvm": b"1"}


def with_manifest(files):
    sums = {path: sha256(data).hexdigest()[:16] for path, data in files.items()}
    return files | {".tetris_files.json": json.dumps(sums, indent=0, sort_keys=True).encode()}


def from_a_clone_on_windows():
    litter = {"tetris_core/py.typed": b"", "hw/__pycache__/keys.cpython-311.pyc": b"\xa7\r\r\n"}
    return {path: data.replace(b"\n", b"\r\n") for path, data in GAME_V1.items()} | litter


WAYS = {
    "installer": lambda: with_manifest(GAME_V1 | TEXT.files()),
    "installer, compiled": lambda: with_manifest(compile_modules(GAME_V1 | TEXT.files())),
    "bundle": lambda: GAME_V1 | TEXT.files() | DRIVERS_V1 | README_V1,
    "bundle, compiled": lambda: compile_modules(GAME_V1),
    "clone": lambda: GAME_V1,
    "clone on Windows": from_a_clone_on_windows,
}


@pytest.mark.parametrize("way", WAYS)
def test_an_upgraded_drive_is_the_same_as_a_new_one(tmp_path, ship, way):
    new = make_drive(tmp_path / "new", OWN_FILES)
    old = make_drive(tmp_path / "old", OWN_FILES | WAYS[way]())
    assert as_typed("install", new) == as_typed("install", old) == 0
    assert contents(old) == contents(new) and holds(old, OWN_FILES)


def test_the_real_game_replaces_version_1_and_its_other_form_and_leaves_nothing(
    tmp_path, real_game, monkeypatch
):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    compiled, source = make_drive(tmp_path / "compiled"), make_drive(tmp_path / "source")
    blank = contents(source)
    assert as_typed("install", compiled) == as_typed("install", source, "--source") == 0
    assert (compiled / "lib/tetris_app/core").is_dir()
    drive = make_drive(tmp_path / "drive", GAME_V1)
    for options, new in ([], compiled), (["--source"], source), ([], compiled):
        assert as_typed("install", drive, *options) == 0
        assert {path for path, _ in contents(drive).items() ^ contents(new).items()} == set()
    (drive / ".tetris_files.json").unlink()  # as when a bundle is dragged on
    assert as_typed("uninstall", drive) == 0
    assert {path for path in contents(drive).keys() - blank if "adafruit" not in path} == set()


@pytest.mark.parametrize("way", ["installer", "bundle", "clone on Windows"])
def test_version_1_can_be_uninstalled(tmp_path, ship, way):
    drive = make_drive(tmp_path, OWN_FILES)
    before = contents(drive)
    put(drive, WAYS[way]())
    assert as_typed("uninstall", drive) == 0
    assert contents(drive) == before


def test_an_edit_to_version_1_is_kept_and_the_owners_files_among_it_stay(tmp_path, ship):
    theirs = {"hw/motor.py": b"mine"} | DRIVERS_V1
    drive = make_drive(tmp_path, GAME_V1 | theirs | {"hw/stick.py": b"tuned"})
    as_typed("install", drive)
    assert holds(drive, theirs | {"tetris_backup/changed-1/hw/stick.py": b"tuned"})
    assert not (drive / "hw/stick.py").exists()


def test_libraries_that_are_more_than_a_bundles_are_the_owners(tmp_path, ship):
    theirs = TEXT.files() | DRIVERS_V1 | {"lib/adafruit_display_text/bitmap_label.py": b"#"}
    drive = make_drive(tmp_path, GAME_V1 | theirs)
    as_typed("install", drive)
    as_typed("uninstall", drive)
    assert holds(drive, theirs)


@pytest.mark.parametrize("options", [[], ["--source"]])
@pytest.mark.parametrize("dragged", [dict, compile_modules])
@pytest.mark.parametrize("under", [{}, with_manifest(GAME_V1)], ids=["alone", "over version 1"])
def test_todays_game_dragged_on_is_recognised(tmp_path, ship, under, dragged, options):
    new = make_drive(tmp_path / "new")
    old = make_drive(tmp_path / "old", under | dragged(GAME))
    assert as_typed("install", new, *options) == as_typed("install", old, *options) == 0
    assert contents(old) == contents(new)


def test_a_bundle_of_version_1_is_replaced(tmp_path, ship):
    with zipfile.ZipFile(tmp_path / "game.zip", "w") as archive:
        for path, data in with_manifest(GAME_V1).items():
            archive.writestr(path, data)
    assert as_typed("bundle", tmp_path / "game.zip") == 0
    with zipfile.ZipFile(tmp_path / "game.zip") as archive:
        assert "hw/keys.mpy" in archive.namelist() and "hw/stick.py" not in archive.namelist()
