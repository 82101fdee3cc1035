import pytest

from tests.desktop.install.drives import (
    GAME,
    NEXT_GAME,
    USER_FILES,
    contents,
    holds,
    make_drive,
    put,
    tetris,
)
from tetris_desktop.install import manifest


def test_the_drive_is_as_it_was_after_any_number_of_installs(drive, ship, compiler):
    before = contents(drive)
    tetris("install", drive)
    ship(NEXT_GAME)
    tetris("install", drive, "--mpy-cross", compiler())
    assert tetris("uninstall", drive) == 0
    assert contents(drive) == before


def test_a_file_of_the_users_that_equals_ours_is_still_theirs(tmp_path, ship):
    drive = make_drive(tmp_path, {"hw/__init__.py": GAME["hw/__init__.py"]})
    before = contents(drive)
    tetris("install", drive)
    tetris("uninstall", drive)
    assert contents(drive) == before


def test_edits_are_kept_and_new_files_stay(drive, capsys):
    tetris("install", drive)
    put(drive, {"code.py": b"a", "hw/keys.py": b"b", "code.txt": b"c", "tetris_core/x.py": b"d"})
    tetris("uninstall", drive)
    kept = "tetris_backup/changed-1"
    edits = {f"{kept}/code.py": b"a", f"{kept}/hw/keys.py": b"b", f"{kept}/code.txt": b"c"}
    assert holds(drive, USER_FILES | edits | {"tetris_core/x.py": b"d"})
    assert f"Keeping your hw/keys.py as {drive / kept / 'hw/keys.py'}" in capsys.readouterr().out


def test_the_game_is_recognised_without_its_manifest(drive):
    tetris("install", drive)
    (drive / manifest.NAME).unlink()
    tetris("uninstall", drive)
    assert holds(drive, USER_FILES)
    assert not GAME.items() & contents(drive).items()


def test_a_drive_without_the_game_is_left_alone(drive, capsys):
    before = contents(drive)
    assert tetris("uninstall", drive) == 0
    assert contents(drive) == before
    assert "The game is not on" in capsys.readouterr().out


def test_a_manifest_cannot_name_a_file_off_the_drive(tmp_path, ship):
    listed = manifest.dump({"../notes": manifest.checksum(b"mine")})
    drive = make_drive(tmp_path / "drive", {manifest.NAME: listed})
    put(tmp_path, {"notes": b"mine"})
    tetris("uninstall", drive)
    assert holds(tmp_path, {"notes": b"mine"})


@pytest.mark.parametrize("had_lib", [True, False])
def test_lib_is_removed_only_if_the_installer_made_it(tmp_path, ship, had_lib):
    drive = make_drive(tmp_path)
    if not had_lib:
        (drive / "lib").rmdir()
    before = contents(drive)
    tetris("install", drive)
    ship(NEXT_GAME)
    tetris("install", drive)
    tetris("uninstall", drive)
    assert contents(drive) == before
