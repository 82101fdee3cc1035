"""The rig's flash: its log, its power cuts, and who holds the drive."""

import pytest

from rig import BOARDS, FINISHED, Flash, fat
from rig.flash import Operation, cuts
from tetris_desktop.errors import UserError

on_both = pytest.mark.parametrize("board", BOARDS)

REWRITE_NVM = """
from microcontroller import nvm
print(nvm[0], nvm[-1])
if nvm[0] == 1:
    nvm[:] = b"\\2" * len(nvm)
"""
REWRITE_FILE = """
import os, storage
storage.remount("/", readonly=False)
file = open("kept.bin", "r+b")
file.seek(8192)
print(file.read(3))
file.seek(8192)
file.write(b"new" + bytes(509))
file.seek(0)
os.sync()
print("written")
while True:
    pass
"""


def test_an_operation_is_torn_in_three_ways():
    erase = Operation(0, "nvm", "erase", 0, 64, b"\xff" * 64)
    program = Operation(0, "nvm", "program", 16, 32, b"\x0f" * 32)
    old = Flash(b"\x3c" * 64, b"drive")
    found = {(cut.number, cut.tear): cut.flash.nvm for cut in cuts(old, [erase, program])}
    assert found[0, "before"] == old.nvm
    assert found[0, "half"] == b"\xff" * 32 + b"\x3c" * 32
    assert {byte & 0x3C for byte in found[0, "bits"]} == {0x3C} and len(set(found[0, "bits"])) > 8
    assert found[1, "before"] == b"\xff" * 64
    assert found[1, "half"] == b"\xff" * 16 + b"\x0f" * 16 + b"\xff" * 32
    assert {byte & 0x0F for byte in found[1, "bits"]} == {0x0F} and len(set(found[1, "bits"])) > 8
    assert old.after([program]) == Flash(b"\x3c" * 16 + b"\x0c" * 32 + b"\x3c" * 16, b"drive")
    assert [cut.flash.nvm for cut in cuts(old, [erase, program], 1)] == list(found.values())[3:]


def test_cuts_that_change_nothing_are_left_out():
    blank_page = Operation(0, "nvm", "program", 0, 4, b"\xff" * 4)
    assert len(list(cuts(Flash(b"\xff" * 4, b""), [blank_page] * 3))) == 1


@on_both
def test_a_board_wakes_with_what_a_cut_left_in_nvm(boot_program, board):
    size, page = BOARDS[board].nvm_bytes, BOARDS[board].page_bytes["nvm"]
    rig = boot_program(REWRITE_NVM, nvm=b"\1" * size)
    rig.run_until(FINISHED)
    assert [(o.memory, o.kind, o.address, o.size) for o in rig.operations] == [
        ("nvm", "erase", 0, size),
        *[("nvm", "program", address, page) for address in range(0, size, page)],
    ]
    assert rig.operations[1].ms - rig.operations[0].ms == pytest.approx(48, abs=4)
    assert rig.nvm == b"\2" * size
    for flash, printed in (rig.cut(0, "half"), "255 1"), (rig.cut(5), "2 255"):
        rig.power_cycle(flash)
        rig.run_until(FINISHED)
        assert rig.lines[0].text == printed


@on_both
def test_a_write_to_the_drive_is_logged_read_back_and_kept(boot, boot_program, tmp_path):
    (tmp_path / "kept.bin").write_bytes(b"old!" * 4096)
    rig = boot_program(REWRITE_FILE)
    before = rig.flash.files()
    rig.run_until("written")
    new = b"old!" * 2048 + b"new" + bytes(509) + b"old!" * 1920
    assert rig.flash.files() == before | {"kept.bin": new}
    assert [(o.memory, o.kind, o.size) for o in rig.operations] == [
        ("drive", "erase", 4096),
        *[("drive", "program", 256)] * 16,
    ]
    assert b"\xff" * 4096 in rig.cut(1).files()["kept.bin"]
    again = boot(rig.flash.drive)
    again.run_until("written")
    assert (rig.lines[0].text, again.lines[0].text) == ("b'old'", "b'new'")


@on_both
def test_a_drive_that_a_computer_holds_cannot_be_written(boot_program, tmp_path):
    (tmp_path / "kept.bin").write_bytes(bytes(16384))
    rig = boot_program(REWRITE_FILE, computer=True)
    rig.run_until(FINISHED)
    assert "RuntimeError: Cannot remount" in rig.console
    rig.computer = False
    rig.power_cycle()
    rig.run_until("written")


@on_both
def test_the_drive_is_laid_out_as_the_firmware_would_format_it(boot_program, board):
    rig = boot_program("")
    ours = rig.flash
    with pytest.raises(UserError, match="stopped before code.py"):
        rig.power_cycle(Flash(ours.nvm, b"\xff" * len(ours.drive)))
    layout = slice(11, 36)  # of the boot sector
    assert rig.flash.drive[layout] == ours.drive[layout]
    assert b"Hello World" in rig.flash.files()["code.py"]


def test_flash_of_the_wrong_size_is_refused(boot_program):
    with pytest.raises(UserError, match="nvm holds .* bytes, not 9000"):
        boot_program("", nvm=bytes(9000))


def test_a_drive_with_no_boot_sector_cannot_be_read(uf2):
    with pytest.raises(UserError, match="Cannot read the drive"):
        fat.read(b"\xff" * 65536)
