import zipfile

import pytest

from tests.desktop.install.drives import GAME, NEXT_GAME, boot_out, contents, holds, put, tetris
from tetris_desktop import drive as source


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_the_zip_and_the_folder_hold_the_game_every_driver_and_the_licences(tmp_path):
    assert tetris("bundle", tmp_path / "new/Game.ZIP") == tetris("bundle", tmp_path / "game") == 0
    files = unzipped(tmp_path / "new/Game.ZIP")
    folder = contents(tmp_path / "game")
    assert files == {path: data for path, data in folder.items() if data is not None}
    assert files["code.py"] == (source.root() / "code.py").read_bytes()
    licences = files["tetris_licenses.txt"].decode()
    assert licences.count("Permission is hereby granted") == licences.count("==== ")
    for panel in source.board_table()["PANELS"].values():
        name = panel["driver"]
        assert f"lib/{name}.py" in files and f"==== {name} " in licences


def test_a_bundle_can_be_compiled(tmp_path, ship, compiler):
    tetris("bundle", tmp_path / "game.zip", "--mpy-cross", compiler())
    files = unzipped(tmp_path / "game.zip")
    assert files["hw/keys.mpy"] == b"C\x06# keys"
    assert [path for path in files if path.endswith(".py")] == ["code.py"]


def test_files_already_in_the_folder_are_not_lost(tmp_path, ship):
    put(tmp_path, {"code.py": b"mine", "notes.txt": b"notes"})
    tetris("bundle", tmp_path)
    assert holds(
        tmp_path, GAME | {"tetris_backup/original/code.py": b"mine", "notes.txt": b"notes"}
    )


def test_only_an_unedited_bundle_is_overwritten(tmp_path, ship, refusal):
    out = tmp_path / "game.zip"
    tetris("bundle", out)
    ship(NEXT_GAME)
    assert tetris("bundle", out) == 0 and NEXT_GAME.items() <= unzipped(out).items()
    with zipfile.ZipFile(out, "a") as archive:
        archive.writestr("settings.toml", "mine")
    assert "choose another name" in refusal("bundle", out)
    out.write_bytes(b"no archive at all")
    assert "choose another name" in refusal("bundle", out)


def test_a_place_that_cannot_hold_a_bundle(tmp_path, ship, refusal):
    put(tmp_path, {"game.tar": b"mine"})
    assert "is a file" in refusal("bundle", tmp_path / "game.tar")
    assert "Cannot use" in refusal("bundle", tmp_path / "game.tar/inside/game.zip")


@pytest.mark.parametrize(
    "out",
    ["tetris_app", "tetris_app/lib", "tetris_app/hw/new", "tetris_app/lib/game.zip", "link", "."],
)
def test_a_clone_is_not_bundled_over(tmp_path, ship, refusal, out):
    """From above, this clone's name is one that a bundle would move out of its way."""
    put(tmp_path / "tetris_app", GAME | {"tetris_desktop/cli.py": b""})
    (tmp_path / "link").symlink_to("tetris_app/lib")
    assert "holds the game's source" in refusal("bundle", tmp_path / out)
    assert tetris("bundle", tmp_path / "tetris_app/dist/game") == 0


def test_a_boards_lib_folder_is_not_bundled_over(drive, refusal):
    tetris("install", drive)
    assert "name the folder above it" in refusal("bundle", drive / "lib")


def test_a_damaged_bundle_is_left_alone_wherever_the_damage_is(tmp_path, ship, refusal):
    out = tmp_path / "game.zip"
    tetris("bundle", out)
    whole = out.read_bytes()
    directory = whole.index(b"PK\1\2")
    for place in 0, 49, 60, *(directory + field for field in (6, 8, 10, 45, 46)), len(whole) - 3:
        out.write_bytes(whole[:place] + b"\xff" + whole[place + 1 :])
        assert "not an unedited bundle" in refusal("bundle", out)


def test_a_bundle_dragged_to_a_board_is_later_updated_with_no_needless_copies(tmp_path, ship):
    tetris("bundle", tmp_path / "game.zip")
    board = tmp_path / "CIRCUITPY"
    put(board, unzipped(tmp_path / "game.zip") | {"boot_out.txt": boot_out()})
    ship(NEXT_GAME)
    tetris("install", board)
    assert holds(board, NEXT_GAME) and not (board / "tetris_backup").exists()
