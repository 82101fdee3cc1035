import sys

import pytest

from tests.desktop.install.drives import (
    GAME,
    NEXT_GAME,
    TEXT_LIBRARY,
    USER_FILES,
    boot_out,
    contents,
    holds,
    make_drive,
    put,
    tetris,
)
from tetris_desktop.install import manifest
from tetris_desktop.install.libraries import TEXT
from tetris_desktop.install.volume import Volume


def libraries(drive):
    return {path for path, data in contents(drive).items() if data and "adafruit" in path}


def test_the_real_game_goes_on_whole_and_with_no_litter(tmp_path):
    drive = make_drive(tmp_path)
    assert tetris("install", drive) == 0
    paths = set(contents(drive))
    assert {"code.py", "hw/boards.py", "tetris_core/game.py", "lib/tetris_app/ui/font.txt"} <= paths
    assert [path for path in paths if "__pycache__" in path or path.endswith(".typed")] == []


@pytest.mark.parametrize("version", ["9.0.0", "10.0.0-beta.1", "10.2.1-14-g1a2b3c4-dirty"])
@pytest.mark.parametrize("start, newline", [(b"", b"\n"), (b"\xef\xbb\xbf", b"\r\n")])
def test_it_says_which_board_and_version_it_found(drive, capsys, version, start, newline):
    text = boot_out(version=version) + b"boot.py output:\r\n\xff\r\nBoard ID:pybadge\r\n"
    put(drive, {"boot_out.txt": start + text.replace(b"\r\n", newline)})
    assert tetris("install", drive) == 0
    assert f"Found PyGamer (pygamer) with CircuitPython {version} at" in capsys.readouterr().out


@pytest.mark.parametrize(
    "board, settings, drivers",
    [
        ("pygamer", b"", []),
        ("pygamer", b'# TETRIS_PANEL = "st7789"', []),
        ("raspberry_pi_pico", b"", ["st7735r"]),
        ("raspberry_pi_pico", b'"TETRIS_PANEL" = "ili9341"', ["ili9341"]),
        ("raspberry_pi_pico", b'TETRIS_PANEL = "ssd1306"', ["displayio_ssd1306"]),
        ("home_made", b'\xef\xbb\xbftetris_preset="pico-lcd-1.3"\r\n', ["st7789"]),
    ],
)
def test_a_board_gets_only_the_libraries_it_needs(tmp_path, ship, board, settings, drivers):
    drive = make_drive(tmp_path, {"settings.toml": settings}, board=board)
    assert tetris("install", drive) == 0
    assert libraries(drive) == TEXT_LIBRARY | {f"lib/adafruit_{name}.py" for name in drivers}


def test_installing_after_a_change_of_panel_swaps_the_driver(tmp_path, ship):
    drive = make_drive(tmp_path, board="raspberry_pi_pico")
    tetris("install", drive)
    put(drive, {"settings.toml": b'TETRIS_PANEL = "hx8357"'})
    tetris("install", drive)
    assert libraries(drive) == TEXT_LIBRARY | {"lib/adafruit_hx8357.py"}


def test_what_is_in_the_way_is_kept_and_the_user_is_told_where(drive, capsys):
    tetris("install", drive)
    output = capsys.readouterr().out
    moved = {"code.py", "code.txt", "hw/__init__.py", "lib/adafruit_display_text/label.mpy"}
    for path in moved:
        kept = drive / "tetris_backup/original" / path
        assert kept.read_bytes() == USER_FILES[path]
        assert f"Keeping your {path} as {kept}" in output
    assert holds(drive, GAME | {path: USER_FILES[path] for path in USER_FILES.keys() - moved})
    assert not (drive / "code.txt").exists()


@pytest.mark.parametrize(
    "rival",
    [
        "adafruit_display_text/label.py",  # the top of the drive comes before lib/
        "tetris_app.py",
        "hw/keys/__init__.py",  # a folder comes before a module
        "hw",
        "code.py/notes.txt",
    ],
)
def test_whatever_would_hide_or_block_a_file_is_moved_and_later_put_back(tmp_path, ship, rival):
    drive = make_drive(tmp_path, {rival: b"mine"})
    before = contents(drive)
    assert tetris("install", drive) == 0
    assert holds(drive, GAME | {f"tetris_backup/original/{rival}": b"mine"})
    assert not (drive / "adafruit_display_text").exists() and not (drive / "hw/keys").exists()
    tetris("uninstall", drive)
    assert contents(drive) == before


def test_the_owner_of_a_main_py_is_told_that_it_no_longer_starts(drive, capsys):
    put(drive, {"main.py": b"mine"})
    tetris("install", drive)
    assert "start instead of it" in capsys.readouterr().out and holds(drive, {"main.py": b"mine"})


def test_names_match_in_any_case_and_come_back_in_their_own(tmp_path, ship):
    drive = make_drive(tmp_path, {"CODE.PY": b"a", "Code.txt": b"b", "HW/Keys.py": b"c"})
    before = contents(drive)
    tetris("install", drive)
    assert holds(drive, {"tetris_backup/original/CODE.PY": b"a", "HW/keys.py": GAME["hw/keys.py"]})
    assert not (drive / "Code.txt").exists()
    tetris("uninstall", drive)
    assert contents(drive) == before


def test_later_installs_keep_each_edit_and_never_overwrite_a_backup(drive):
    for edit in b"first edit", b"second edit":
        tetris("install", drive)
        put(drive, {"code.py": edit})
    tetris("install", drive)
    assert holds(
        drive,
        GAME
        | {
            "tetris_backup/original/code.py": USER_FILES["code.py"],
            "tetris_backup/changed-1/code.py": b"first edit",
            "tetris_backup/changed-2/code.py": b"second edit",
        },
    )


def test_installing_again_writes_nothing(drive, capsys, steps):
    tetris("install", drive)
    capsys.readouterr()
    tetris("install", drive)
    output = capsys.readouterr().out
    assert steps == [] and "already up to date" in output


def test_an_update_stops_the_game_then_changes_only_what_differs(drive, ship, steps):
    tetris("install", drive)
    ship(NEXT_GAME)
    tetris("install", drive)
    assert steps == [
        "remove code.py",
        "remove hw/keys.py",
        "remove lib/tetris_app/__init__.py",
        f"write {manifest.NAME}",
        "write lib/tetris_app/__init__.py",
        "make folder tetris_core/modes",
        "write tetris_core/modes/dig.py",
        "write code.py",
    ]


def test_a_stale_file_that_was_edited_is_kept(drive, ship):
    tetris("install", drive)
    put(drive, {"hw/keys.py": b"tuned"})
    ship(NEXT_GAME)
    tetris("install", drive)
    assert holds(drive, {"tetris_backup/changed-1/hw/keys.py": b"tuned"})
    assert not (drive / "hw/keys.py").exists()


@pytest.mark.parametrize("command", ["install", "uninstall"])
def test_a_dry_run_lists_the_real_steps_and_takes_none(drive, capsys, steps, command):
    if command == "uninstall":
        tetris("install", drive)
    before = contents(drive)
    capsys.readouterr()
    tetris(command, drive, "--dry-run")
    listed = [line[6:] for line in capsys.readouterr().out.splitlines() if line[:6] == "Would "]
    assert contents(drive) == before
    tetris(command, drive)
    assert listed == steps != []


def test_switching_between_source_and_compiled_leaves_only_one_form(tmp_path, ship, compiler):
    drive = make_drive(tmp_path / "drive")
    tetris("install", drive)
    as_source = contents(drive)
    tetris("install", drive, "--mpy-cross", compiler())
    assert [path for path in contents(drive) if path.endswith(".py")] == ["code.py"]
    assert holds(drive, {"hw/keys.mpy": b"C\x06# keys", "lib/tetris_app/font.txt": b"#.#"})
    tetris("install", drive)
    assert contents(drive) == as_source


def their_library(suffix, version):
    data = {".py": f'__version__ = "{version}"', ".mpy": f"C\x06\x00\x1f\x06{version}\x00"}[suffix]
    return {path.replace(".py", suffix): data.encode() for path in TEXT_LIBRARY}


@pytest.mark.parametrize(
    "theirs", [their_library(".py", "5.99.0"), their_library(".mpy", "5.99.0"), TEXT.files()]
)
def test_a_library_as_new_as_ours_is_used_and_outlasts_the_game(tmp_path, ship, theirs):
    drive = make_drive(tmp_path, theirs)
    for command in "install", "uninstall":
        assert tetris(command, drive) == 0
        assert holds(drive, theirs) and libraries(drive) == theirs.keys()


@pytest.mark.parametrize(
    "theirs",
    [
        their_library(".py", "3.2.1"),
        their_library(".mpy", "99.0.0"),
        {path: b"C\x05" + data[2:] for path, data in their_library(".mpy", "5.99.0").items()},
        {path: data + b"# patched" for path, data in TEXT.files().items()},
    ],
    ids=["older", "another major version", "compiled for CircuitPython 8", "edited"],
)
def test_any_other_copy_of_a_library_is_set_aside(tmp_path, ship, theirs):
    drive = make_drive(tmp_path, theirs)
    tetris("install", drive)
    kept = {f"tetris_backup/original/{path}": data for path, data in theirs.items()}
    assert holds(drive, TEXT.files() | kept)


@pytest.mark.parametrize("damage", [None, b"", b'{"code.py": "12', b"\xff\x00", b"[1]"])
def test_an_update_without_the_manifest_keeps_all_it_cannot_vouch_for(drive, ship, damage):
    tetris("install", drive)
    (drive / manifest.NAME).unlink() if damage is None else put(drive, {manifest.NAME: damage})
    ship(NEXT_GAME)
    assert tetris("install", drive) == 0
    assert holds(
        drive, NEXT_GAME | {"tetris_backup/changed-1/lib/tetris_app/__init__.py": b"# app"}
    )
    tetris("uninstall", drive)
    assert holds(drive, USER_FILES) and not (drive / "lib/tetris_app").exists()


def test_the_files_that_macos_adds_are_removed(drive, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    put(drive, {"._new": b"tag", "._folder": b"tag", "._boot.py": b"theirs"})
    Volume(drive).write("new", b"data")
    Volume(drive).make_folder("folder")
    assert [path.name for path in drive.glob("._*")] == ["._boot.py"]
