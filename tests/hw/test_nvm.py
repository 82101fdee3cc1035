import os
import runpy
import sys
from types import SimpleNamespace

import pytest

from tetris_app.store.save import NO_NVM, OK, SUSPENDED, Save


@pytest.fixture
def open_nvm(monkeypatch, tmp_path):
    """Call hw.storage.open_nvm with a `microcontroller` that has the given attributes."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    def call(**attributes):
        monkeypatch.setitem(sys.modules, "microcontroller", SimpleNamespace(**attributes))
        monkeypatch.delitem(sys.modules, "hw.storage", raising=False)
        return runpy.run_module("hw.storage")["open_nvm"]()

    return call


def suspend(nvm, game):
    save = Save(nvm, False)
    save.keep_game(SUSPENDED, game)
    return save.write()


@pytest.mark.parametrize("nvm", [None, bytearray(8)])
def test_a_board_uses_its_own_nvm_or_has_none(open_nvm, nvm):
    assert open_nvm(nvm=nvm) is nvm


def test_under_blinka_a_save_is_kept_in_the_data_folder(open_nvm, tmp_path):
    assert suspend(open_nvm(), b"game")
    assert Save(open_nvm(), False).game(SUSPENDED) == b"game"
    assert os.listdir(tmp_path / "handheld-tetris") == ["blinka.nvm"]


def test_a_write_that_fails_part_way_leaves_the_old_file(open_nvm, monkeypatch):
    def disk_full(_):
        raise OSError("No space left on device")

    suspend(open_nvm(), b"old")
    monkeypatch.setattr(os, "fsync", disk_full)
    assert not suspend(open_nvm(), b"new")
    save = Save(open_nvm(), False)
    assert (save.status, save.game(SUSPENDED)) == (OK, b"old")


def test_a_file_that_cannot_be_read_means_no_saving(open_nvm, tmp_path, capsys):
    (tmp_path / "handheld-tetris" / "blinka.nvm").mkdir(parents=True)
    assert Save(open_nvm(), False).status == NO_NVM
    assert "blinka.nvm" in capsys.readouterr().out
