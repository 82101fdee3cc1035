"""What a save keeps, and when it writes."""

import random

import pytest

from tests.store.boards import NOTHING, Board, change, contents, every_chip, fill_tables, played
from tests.store.flash import Esp32, Rp2
from tetris_app.store.save import DAMAGED, KEPT, NO_NVM, OK, PUT_DOWN, SUSPENDED, Save

# The game's own, the buttons', the mode and initials, and four options for each of 14 modes.
ALL_SETTINGS = dict.fromkeys([*range(16), *range(32, 44), 64, 69, *range(128, 184)], 65535)


@every_chip
def test_every_save_is_there_after_power_off_and_the_first_512_bytes_stay(model):
    board = Board(model)
    board.chip.image[:512] = theirs = random.Random(0).randbytes(512)
    for n in range(90):
        if n % 30 < 10:
            save = board.power_on()
        wanted = change(save, n)
        assert save.write()
        again = Save(board.chip)
        assert (again.status, contents(again)) == (OK, wanted)
    assert board.chip.image[:512] == theirs


@every_chip
def test_what_is_put_back_as_it_was_is_not_written(model):
    board, _ = played(model, 2)
    save = board.power_on()
    game = save.game(PUT_DOWN)
    save.settings[1] = 99
    save.keep_game(PUT_DOWN, b"")
    assert save.unsaved()
    save.settings[1] = 1
    save.keep_game(PUT_DOWN, game)
    save.keep_game(KEPT, b"")
    save.mark_solved(1)
    save.rename_record(0, 0, "R00")
    assert not save.unsaved() and save.write() and board.chip.writes == 2


@every_chip
def test_a_choice_waits_for_the_next_real_save(model):
    board = Board(model)
    save = board.power_on()
    save.settings.update({64: 1, 132: 20})
    assert not save.unsaved() and save.write() and board.chip.writes == 0
    save.settings[63] = 1
    assert save.unsaved() and save.write()
    del save.settings[63], save.settings[64]
    assert save.unsaved() and save.write()
    assert board.power_on().settings == {132: 20}


def test_a_sixth_record_pushes_out_the_worst_of_its_own_table():
    save = Save(None)
    save.add_record(1, 0, "ONE", 1)
    for rank, value in (0, 10), (0, 60), (1, 30), (2, 20), (1, 50), (2, 40):
        save.add_record(0, rank, f"P{value}", value)
    assert save.records(0) == [(f"P{value}", value, 0, 0) for value in (60, 50, 40, 30, 20)]
    assert save.records(1) == [("ONE", 1, 0, 0)]


@pytest.mark.parametrize("figure", [0, 255, 256, 65535, 65536, 2**24 - 1, 2**24, 2**32 - 1])
def test_each_figure_is_kept_whole_through_a_change_of_initials(figure):
    records = [("AAA", figure, 1, 2), ("BBB", 1, figure, 2), ("CCC", 1, 2, figure)]
    board = Board(Rp2)
    save = board.power_on()
    for rank, (initials, *figures) in enumerate(records):
        save.add_record(255, rank, "???", *figures)
        save.rename_record(255, rank, initials)
    assert save.write() and board.power_on().records(255) == records


@pytest.mark.parametrize(("rank", "initials"), [(-1, "AAA"), (5, "AAA"), (0, "AB"), (0, "ÅS")])
def test_a_record_that_cannot_be_stored_is_refused(rank, initials):
    with pytest.raises(ValueError, match="^rank|^initials"):
        Save(None).add_record(0, rank, initials, 1)


@every_chip
@pytest.mark.parametrize(
    ("figures", "games"),
    [
        ((2**32 - 1, 2**30 - 1, 2**30 - 1), (600, 0, 0)),
        ((9_999_999, 20, 999), (600, 600, 300)),
    ],
    ids=["largest figures", "every slot"],
)
def test_thirty_full_tables_and_all_else_fit_again_and_again(model, figures, games):
    board = Board(model)
    save = board.power_on()
    fill_tables(save, figures)
    save.settings.update(ALL_SETTINGS)
    for puzzle in range(40):
        save.mark_solved(puzzle)
    for n in range(4):
        for slot, size in enumerate(games):
            save.keep_game(slot, bytes([n]) * size)
        assert save.write()
        wanted, save = contents(save), board.power_on()
        assert (save.status, contents(save)) == (OK, wanted)


@every_chip
def test_a_game_that_does_not_fit_is_reported_and_records_are_still_saved(model):
    board = Board(model)
    save = board.power_on()
    save.keep_game(SUSPENDED, b"small")
    assert save.write()
    save.keep_game(SUSPENDED, bytes(3600))
    save.add_record(0, 0, "ANN", 5)
    assert (save.write(), save.problem) == (False, "Save is full")
    assert save.unsaved() and len(save.game(SUSPENDED)) == 3600
    assert contents(Save(board.chip)) == ({}, {0: [("ANN", 5, 0, 0)]}, [b"small", b"", b""], [])
    writes = board.chip.writes
    assert not save.write() and board.chip.writes == writes
    save.keep_game(SUSPENDED, b"")
    assert (save.write(), save.problem, board.power_on().game(SUSPENDED)) == (True, "", b"")


@every_chip
def test_the_largest_save_is_exactly_the_documented_size(model):
    board = Board(model)
    save = board.power_on()
    for size, fits in (3543, True), (3544, False):
        save.keep_game(KEPT, bytes(size))
        assert save.write() == fits
        assert len(board.power_on().game(KEPT)) == 3543


def test_records_that_do_not_fit_leave_the_last_save():
    board, history = played(Rp2, 1)
    save = board.power_on()
    for table in range(256):
        save.add_record(table, 0, "ANN", 2**30, 2**29, 2**28)
    assert (save.write(), save.problem) == (False, "Save is full")
    assert contents(board.power_on()) == history[-1]


@every_chip
@pytest.mark.parametrize(
    "fill",
    [b"\xff" * 8192, bytes(8192), random.Random(2).randbytes(8192)],
    ids=["ones", "zeros", "foreign"],
)
def test_blank_or_foreign_nvm_gives_defaults_and_is_left_alone_until_a_save(model, fill):
    board = Board(model, fill[: model.size])
    save = board.power_on()
    assert (save.status, contents(save)) == (OK, NOTHING)
    assert not (save.unsaved() or board.chip.writes or board.drive.erases)
    wanted = change(save, 1)
    assert save.write()
    again = Save(board.chip)
    assert (again.status, contents(again)) == (OK, wanted)


@pytest.mark.parametrize("nvm", [None, bytearray(), bytearray(4095)], ids=["none", "0", "4095"])
def test_without_enough_nvm_records_last_until_power_off(nvm):
    save = Save(nvm, True)
    save.mend()
    save.add_record(0, 0, "ANN", 5)
    assert (save.status, save.records(0)) == (NO_NVM, [("ANN", 5, 0, 0)])
    assert (save.unsaved(), save.write(), save.problem) == (False, False, "No memory for saves")


def test_nvm_that_cannot_be_read_is_not_written_over(capsys):
    class Faulty(Esp32):
        def __getitem__(self, span):
            raise OSError("no answer")

    board = Board(Faulty)
    save = board.power_on()
    change(save, 1)
    assert (save.status, save.write(), board.chip.writes) == (NO_NVM, False, 0)
    assert "no answer" in capsys.readouterr().out


@every_chip
@pytest.mark.parametrize(
    ("fault", "problem"),
    [
        (RuntimeError("Unable to write to nvm."), "Flash write failed"),
        (None, "Flash write failed"),
        (MemoryError(), "Out of memory"),
    ],
)
def test_a_write_that_fails_or_does_not_stick_is_reported_and_can_be_repeated(
    model, fault, problem, monkeypatch
):
    def worn_out(*_):
        if fault:
            raise fault

    board, _ = played(model, 1)
    board.drive.computer = True
    save = board.power_on()
    wanted = change(save, 1)
    with monkeypatch.context() as patch:
        patch.setattr(model, "__setitem__", worn_out)
        assert (save.write(), save.problem, save.status) == (False, problem, DAMAGED)
    assert save.unsaved() and save.write()
    assert contents(board.power_on()) == wanted


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("full", [False, True])
def test_rp2_erases_at_most_once_in_fifty_records_and_initials(full, restarts):
    board = Board(Rp2)
    save = board.power_on()
    if full:
        fill_tables(save)
        save.settings.update(ALL_SETTINGS)
        save.keep_game(SUSPENDED, bytes(600))
        save.write()
    erases = [0]
    for n in range(400):
        save = board.power_on() if restarts else save
        if n % 2:
            save.rename_record(n // 2 % 7, 0, "BOB")
            save.settings[69] = n
        else:
            save.add_record(n // 2 % 7, 0, "AAA", 700_000 + n, 15, 150)
        assert save.write()
        erases.append(board.chip.erases)
    assert max(erases[n + 50] - erases[n] for n in range(350)) == 1


def test_rp2_makes_room_at_power_on_so_that_a_suspend_needs_no_erase():
    board = Board(Rp2)
    for n in range(60):
        save = board.power_on()
        erases = board.chip.erases
        save.keep_game(SUSPENDED, bytes([n]) * 600)
        assert save.write() and board.chip.erases == erases
    assert erases


@every_chip
def test_an_ordinary_power_on_reads_nvm_about_once_and_writes_nothing(model):
    board = played(model, 5)[0].copy()
    board.power_on()
    assert board.chip.bytes_read <= 4096 and (board.chip.writes, board.drive.erases) == (0, 0)
