"""The file in which a board keeps a second copy of its save."""

import zipfile

import pytest

from tests.desktop.install.drives import NEXT_GAME, contents, holds, put, tetris
from tetris_desktop import second_copy

BLANK = {second_copy.NAME: second_copy.blank()}
PLAYED = {second_copy.NAME: second_copy.blank()[:-6] + b"record"}


@pytest.mark.parametrize("command", ["install", "bundle"])
def test_it_is_provided_blank_and_then_never_touched(drive, ship, steps, command):
    tetris(command, drive)
    assert holds(drive, BLANK)
    put(drive, PLAYED)
    ship(NEXT_GAME)
    assert tetris(command, drive) == 0
    assert holds(drive, PLAYED) and not any(second_copy.NAME in step for step in steps)


def test_a_deleted_one_comes_back(drive):
    tetris("install", drive)
    (drive / second_copy.NAME).unlink()
    tetris("install", drive)
    assert holds(drive, BLANK)


def test_uninstalling_leaves_one_that_holds_a_save(drive, capsys):
    before = contents(drive)
    tetris("install", drive)
    put(drive, PLAYED)
    tetris("uninstall", drive)
    assert contents(drive) == before | PLAYED | {"tetris_save": None}
    assert "a copy of your records" in capsys.readouterr().out


@pytest.mark.parametrize("path", [second_copy.NAME, "tetris_save"])
def test_something_else_in_its_place_is_named_and_left(drive, capsys, path):
    put(drive, {path: b"record"})
    assert tetris("install", drive) == 0
    assert holds(drive, {path: b"record"}) and f"move {path} away" in capsys.readouterr().out


def test_a_zip_has_it_and_says_not_to_drag_it_over_another(tmp_path, ship):
    tetris("bundle", tmp_path / "game.zip")
    with zipfile.ZipFile(tmp_path / "game.zip") as archive:
        assert archive.read(second_copy.NAME) == second_copy.blank()
        assert second_copy.NAME.encode() not in archive.read(".tetris_files.json")
        readme = archive.read("tetris_readme.txt").decode()
    assert "tetris_save onto the drive, unless it has one" in readme
