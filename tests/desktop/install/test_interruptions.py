"""Every command is stopped at every operation that it makes on the drive."""

import errno
import os
import re
import shutil
from itertools import count

import pytest

from tests.desktop.install.drives import GAME, NEXT_GAME, USER_FILES, contents, holds, put, tetris
from tetris_desktop.install import commands, manifest
from tetris_desktop.install.volume import Volume

UNPLUGGED = OSError(errno.EIO, "Input/output error")


def failing_volume(survived, error, lasting):
    """A drive that fails after so many operations, leaving half of a file being written."""
    operations = count()

    def failing(name):
        def operation(self, path, *rest):
            number = next(operations)
            if number == survived and name == "write":
                Volume.write(self, path, rest[0][: len(rest[0]) // 2])
            if number == survived or (lasting and number > survived):
                raise error
            getattr(Volume, name)(self, path, *rest)

        return operation

    names = "write", "rename", "remove", "make_folder", "remove_folder", "sync"
    return type("FailingVolume", (Volume,), {name: failing(name) for name in names})


@pytest.fixture
def interrupted(tmp_path, monkeypatch, capsys):
    """Yields a copy of the drive, and the message, for each point at which a command can stop."""
    monkeypatch.setattr(os, "fsync", lambda _: None)  # thousands of real ones take too long

    def interrupted(command, drive, error=UNPLUGGED):
        for survived in count():
            copy = shutil.copytree(drive, tmp_path / f"stopped-{survived}")
            with monkeypatch.context() as patch:
                patch.setattr(
                    commands, "Volume", failing_volume(survived, error, error is UNPLUGGED)
                )
                status = tetris(command, copy)
            if status == 0:
                assert survived > 8
                return
            yield copy, capsys.readouterr().err

    return interrupted


def outcome(drive):
    """The files. A second run may keep its copies in the next numbered folder."""
    files = contents(drive).items()
    return sorted(
        (re.sub(r"changed-\d", "", path), data) for path, data in files if data is not None
    )


def first_install(drive, ship):
    return "install"


def update(drive, ship):
    tetris("install", drive)
    put(drive, {"hw/keys.py": b"tuned", "tetris_core/__init__.py": b"edited"})
    ship(NEXT_GAME)
    return "install"


def update_with_no_manifest(drive, ship):
    update(drive, ship)
    (drive / manifest.NAME).unlink()
    return "install"


def uninstall(drive, ship):
    update(drive, ship)
    return "uninstall"


def uninstall_with_no_manifest(drive, ship):
    update_with_no_manifest(drive, ship)
    return "uninstall"


@pytest.mark.parametrize(
    "prepare",
    [first_install, update, update_with_no_manifest, uninstall, uninstall_with_no_manifest],
)
def test_running_again_finishes_the_job(drive, ship, interrupted, tmp_path, prepare):
    command = prepare(drive, ship)
    undisturbed = shutil.copytree(drive, tmp_path / "undisturbed")
    tetris(command, undisturbed)
    for stopped, message in interrupted(command, drive):
        assert re.fullmatch(r"tetris: Stopped at .*unplugged.*again to finish\.\n", message)
        assert tetris(command, stopped) == 0
        assert outcome(stopped) == outcome(undisturbed)


@pytest.mark.parametrize(
    "error, cause",
    [(OSError(errno.ENOSPC, "No space"), "drive is full"), (KeyboardInterrupt(), "interrupted")],
)
def test_a_stopped_install_can_be_undone(drive, interrupted, error, cause):
    for stopped, message in interrupted("install", drive, error):
        assert cause in message
        assert tetris("uninstall", stopped) == 0
        assert contents(stopped) == contents(drive)


def test_the_board_never_has_half_a_game_to_start(drive, ship, interrupted):
    tetris("install", drive)
    ship(NEXT_GAME)
    for stopped, _ in interrupted("install", drive):
        assert (
            not (stopped / "code.py").exists() or holds(stopped, GAME) or holds(stopped, NEXT_GAME)
        )


def test_a_file_that_reads_back_wrong_is_reported_and_then_mended(drive, monkeypatch, capsys):
    write = Volume.write
    with monkeypatch.context() as patch:
        patch.setattr(
            Volume,
            "write",
            lambda self, path, data: write(self, path, data.replace(b"# k", b"???")),
        )
        assert tetris("install", drive) == 1
    assert "hw/keys.py read back differently" in capsys.readouterr().err
    assert tetris("install", drive) == 0
    assert holds(drive, GAME | {"tetris_backup/original/code.py": USER_FILES["code.py"]})
