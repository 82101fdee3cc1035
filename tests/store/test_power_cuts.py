"""The power fails at every step of a write, on the models of tests/store/flash.py."""

import pytest

from tests.store.boards import DATA, Board, change, contents, every_chip, played, saving
from tests.store.flash import Rp2, Samd51
from tetris_app.store.save import OK, Save


def check_every_cut(board, n):
    """Cut the nth save. Return how many cuts there were, and how many left the new save."""
    save = board.copy().power_on()
    old, new = contents(save), change(save, n)
    cuts = kept = 0
    for cut in board.after_each_cut(saving(n)):
        save = cut.power_on()
        found = contents(save)
        assert found in (old, new)
        assert contents(Save(cut.chip)) == found, "nvm was not mended"
        cuts, kept = cuts + 1, kept + (found == new)
        wanted = change(save, 99)
        assert save.write()
        again = cut.power_on()
        assert (again.status, contents(again)) == (OK, wanted)
    return cuts, kept


def about_to_erase():
    """An RP2 whose log has no room for the next change, and that change's number."""
    board = Board(Rp2)
    save = board.power_on()
    for n in range(99):
        before = board.copy()
        saving(n)(save)
        if board.chip.erases:
            return before, n


@every_chip
@pytest.mark.parametrize("saves", [0, 1, 2, 11])
def test_a_cut_leaves_the_old_save_or_the_new(model, saves):
    cuts, kept = check_every_cut(played(model, saves)[0], saves)
    assert 0 < kept < cuts


def test_a_cut_while_rp2_erases_at_power_on_loses_nothing():
    board, n = about_to_erase()
    assert check_every_cut(board, n)[0] > 30


def test_a_cut_while_rp2_erases_in_a_save_leaves_the_old_save_or_the_new(monkeypatch):
    board, n = about_to_erase()
    monkeypatch.setattr("tetris_app.store.save_copies._LOW_ROOM_BYTES", 0)
    cuts, kept = check_every_cut(board, n)
    assert 10 < kept < cuts


@pytest.mark.parametrize("sector", [4096, 8192])
@pytest.mark.parametrize("shift", range(0, 8192, 512))
def test_the_largest_copy_erases_no_other_file_wherever_it_lies(shift, sector):
    board = Board(Samd51, shift=shift, sector=sector)
    note = bytes(board.drive.second_copy[:512])
    save = board.power_on()
    save.keep_game(0, bytes(3543))
    assert save.write() and board.drive.erases and not board.drive.harmed_others
    for cut in board.after_each_cut(lambda save: (save.keep_game(0, b"new"), save.write())):
        assert cut.drive.second_copy[:512] == note


@every_chip
def test_a_second_cut_while_mending_loses_nothing_more(model):
    board, n = about_to_erase() if model is Rp2 else (played(model, 2)[0], 2)
    for first in list(board.after_each_cut(saving(n)))[::4]:
        left = contents(first.copy().power_on())
        for second in first.after_each_cut():
            assert contents(second.power_on()) == left


@every_chip
@pytest.mark.parametrize("crowded", [False, True])
def test_a_cut_during_the_migration_loses_nothing(model, crowded):
    image = bytearray((DATA / "save-v1.nvm").read_bytes().ljust(model.size, b"\xff"))
    if crowded:
        image[4000] = 0
    board = Board(model, image)
    assert board.copy().power_on().game(0) == bytes(range(256))
    assert check_every_cut(board, 1)[1]


@every_chip
def test_version_1_is_not_erased_at_power_on_with_a_computer_attached(model):
    board = Board(model, (DATA / "save-v1.nvm").read_bytes().ljust(model.size, b"\xff"))
    board.drive.computer = True
    assert board.power_on().records(1) and not board.chip.writes


def test_rp2_migrates_and_recovers_from_a_cut_with_no_erase():
    board = Board(Rp2, (DATA / "save-v1.nvm").read_bytes())
    board.drive.computer = True
    check_every_cut(board, 1)
    for cut in board.after_each_cut(saving(1)):
        saving(2)(cut.power_on())
        assert not cut.chip.erases


def test_with_a_computer_attached_a_cut_falls_back_to_the_last_copy():
    board, history = played(Samd51, 2)
    board.drive.computer = True
    save = board.power_on()
    history.append(change(save, 2))
    save.write()
    history.append(change(board.copy().power_on(), 3))
    found = [contents(cut.power_on()) for cut in board.after_each_cut(saving(3))]
    assert {history.index(each) for each in found} == {2, 3, 4}


def test_after_nvm_has_failed_the_drives_copy_is_not_risked_first(monkeypatch):
    board, history = played(Samd51, 2)
    board.chip.image[:] = b"\xff" * 8192
    with monkeypatch.context() as patch:
        patch.setattr(Save, "mend", lambda save: None)
        new = change(board.copy().power_on(), 2)
        for cut in board.after_each_cut(saving(2)):
            assert contents(cut.power_on()) in (history[-1], new)
