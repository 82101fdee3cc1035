"""When the copy on the drive is written and believed, and when it is not."""

import pytest

from tests.store.boards import NOTHING, Board, change, contents, played, saving
from tests.store.flash import Samd51
from tetris_app.store.save import OK
from tetris_desktop import second_copy
from tetris_desktop.sim import Simulator


def wipe(board):
    board.chip.image[:] = b"\xff" * len(board.chip)


@pytest.mark.parametrize(
    ("attribute", "value", "reason"),
    [
        ("computer", True, ""),
        ("pieces", 2, "fragmented"),
        ("second_copy", None, "No such file"),
        ("second_copy", bytearray(20480), "some other file"),
        ("second_copy", bytearray(second_copy.blank()[:12000]), "some other file"),
    ],
)
def test_where_it_is_not_safe_only_nvm_is_written(attribute, value, reason, capsys):
    board = Board(Samd51)
    setattr(board.drive, attribute, value)
    save = board.power_on()
    wanted = change(save, 1)
    assert save.write() and contents(board.power_on()) == wanted
    assert board.drive.readonly and not board.drive.erases
    assert reason in capsys.readouterr().out


def test_it_is_not_written_with_auto_reload_off():
    board = Board(Samd51)
    save = board.power_on()
    board.modules["supervisor"].runtime.autoreload = False
    assert saving(1)(save)[1] and not board.drive.erases


def test_it_is_not_written_on_a_chip_whose_sectors_may_be_larger():
    class Stm32(Samd51):
        platform = "STM32F4"

    assert not played(Stm32, 2)[0].drive.erases


@pytest.mark.parametrize("readonly", [True, False])
def test_the_drive_is_left_mounted_as_it_was_and_its_directory_alone(readonly):
    board = Board(Samd51)
    save = board.power_on()
    board.drive.readonly = readonly
    for n in range(3):
        saving(n)(save)
        board.second_copy.watch_usb()
    drive = board.drive
    assert drive.erases and (drive.readonly, drive.directory_writes) == (readonly, 0)


def test_the_file_is_closed_when_a_computer_arrives_and_used_again_once_it_has_gone():
    board = Board(Samd51)
    save = board.power_on()
    saving(0)(save)
    board.drive.computer = True
    board.second_copy.watch_usb()
    assert board.drive.directory_writes == 1
    erases = board.drive.erases
    assert saving(1)(save)[1] and board.drive.erases == erases
    board.drive.computer = False
    wanted, _ = saving(2)(save)
    wipe(board)
    assert contents(board.power_on()) == wanted


def test_a_copy_that_fell_behind_is_mended_at_the_next_start():
    board, _ = played(Samd51, 1)
    board.drive.computer = True
    wanted, _ = saving(1)(board.power_on())
    board.drive.computer = False
    writes = board.chip.writes
    assert contents(board.power_on()) == wanted and board.chip.writes == writes
    wipe(board)
    save = board.power_on()
    assert (save.status, contents(save)) == (OK, wanted)


def test_a_block_that_only_begins_blank_is_still_written():
    board = Board(Samd51)
    board.drive.second_copy[8192:8196] = b"\xff" * 4
    wanted, _ = saving(1)(board.power_on())
    wipe(board)
    assert contents(board.power_on()) == wanted


@pytest.mark.parametrize("saves", [0, 1])
def test_another_boards_copy_is_ignored(saves):
    theirs, _ = played(Samd51, 9)
    ours, history = played(Samd51, saves)
    ours.drive.uid = b"another board"
    ours.drive.second_copy = theirs.drive.second_copy
    assert contents(ours.power_on()) == history[-1]


def test_a_backup_from_before_the_board_was_wiped_does_not_replace_later_records():
    board, _ = played(Samd51, 9)
    backup = board.drive.second_copy
    wipe(board)
    board.drive.second_copy = bytearray(second_copy.blank())
    save = board.power_on()
    assert contents(save) == NOTHING
    wanted, _ = saving(20)(save)
    board.drive.second_copy = backup
    assert contents(board.power_on()) == wanted


def test_the_simulators_board_finds_both_copies_by_itself(tmp_path):
    program = tmp_path / "code.py"
    program.write_text(
        "from hw.storage import open_second_copy\n"
        "from tetris_app.store.save import open_save\n"
        "save = open_save(open_second_copy())\n"
        "print(save.records(0))\n"
        "save.add_record(0, 0, 'ANN', 5)\n"
        "save.write()\n"
    )
    with Simulator("pygamer", program=program) as sim:
        sim.run(1)
        sim.nvm[:] = b"\xff" * len(sim.nvm)
        sim.power_cycle()
        sim.run(1)
        assert sim.console == "[]\n[('ANN', 5, 0, 0)]\n"
