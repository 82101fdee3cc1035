"""The power fails at every flash operation of a save, on both firmwares.

What each cut leaves is read by the store on this computer. The firmware is started on one of them,
or on all with ALL_CUTS=1, which takes some minutes.
"""

import os
from types import SimpleNamespace

import pytest

from bench.saves import NVM_BYTES, ask, nvm_with_tables, store_drive
from rig import BOARDS
from rig.flash import Flash
from tests.store.boards import DATA
from tetris_app.store.save import Save
from tetris_desktop import second_copy

both_boards = pytest.mark.parametrize("board", BOARDS)
CONTENTS = "save.settings, [save.records(n) for n in (0, 1, 29)], len(save.game(0)), save.solved(7)"
RECORD = "save.add_record(0, 0, 'NEW', 999999, 3, 4); save.mark_solved(7)"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = store_drive(tmp_path_factory.mktemp("store"))
    for name in "a.txt", "tetris_save/a.txt", "tetris_save/z.txt", "z.txt":
        (folder / name).write_bytes(b"somebody's work " * 100)
    return folder


def saved(rig, changes):
    assert ask(rig, "save.write()", changes)
    return ask(rig, CONTENTS)


def others(flash):
    return {name: data for name, data in flash.files().items() if name != second_copy.NAME}


def check_cuts(rig, first, old, new):
    """Cut at each operation from `first` on. Return which memories were erased."""
    erased = {each.memory for each in rig.operations[first:] if each.kind == "erase"}
    uid = ask(rig, "bytes(microcontroller.cpu.uid)")
    drive, files = rig.cut(first).drive, others(rig.cut(first))
    start = drive.index(second_copy.blank()[:70])
    end = start + len(second_copy.blank())
    cuts = []
    for number, tear, _, flash in rig.cuts(first):
        assert flash.drive[:start] == drive[:start], (number, tear)
        assert flash.drive[end:] == drive[end:], (number, tear)
        copy = flash.drive[start:end]
        second = SimpleNamespace(board_id=uid, read=lambda n, copy=copy: copy[8192:][:n])
        found = eval(CONTENTS, {"save": Save(flash.nvm, second_copy=second)})
        assert found in (old, new), (number, tear)
        cuts.append((flash.nvm, copy, found))
    if not os.environ.get("ALL_CUTS"):
        cuts = [max(cuts[1:], key=lambda cut: cut[0].count(0xFF))]  # where nvm has lost most
    for nvm, copy, found in cuts:
        rig.power_cycle(Flash(nvm, drive[:start] + copy + drive[end:]))
        assert ask(rig, CONTENTS) == found
        assert eval(CONTENTS, {"save": Save(rig.nvm)}) == found, "nvm was not mended"
        assert others(rig.flash) == files
    print(len(cuts), "starts")
    return erased


@both_boards
def test_a_cut_while_saving_a_record(boot, store, board):
    rig = boot(store, nvm=nvm_with_tables(board, 30))
    old = ask(rig, CONTENTS)
    first = len(rig.operations)
    new = saved(rig, RECORD)
    assert new[1][0][0] == ("NEW", 999999, 3, 4) != old[1][0][0]
    assert check_cuts(rig, first, old, new) == (set() if board == "pico" else {"drive", "nvm"})


@both_boards
def test_a_cut_while_migrating(boot, store, board):
    image = bytearray((DATA / "save-v1.nvm").read_bytes().ljust(NVM_BYTES[board], b"\xff"))
    image[4000] = 0  # leaves a Pico no room to append
    rig = boot(store, nvm=bytes(image))
    old = ask(rig, CONTENTS)
    assert old[1][1] == [("Z 9", 3725, 0, 0)] and old[2] == 256
    assert check_cuts(rig, 0, old, saved(rig, RECORD)) == {"drive", "nvm"}


@pytest.mark.parametrize("board", ["pico"])
def test_a_cut_while_a_full_log_is_rewritten(boot, store, board):
    rig = boot(store, nvm=nvm_with_tables(board, 30))
    for size in 600, 601, 500:
        old = saved(rig, f"save.keep_game(0, bytes({size}))")
    first = len(rig.operations)
    new = saved(rig, RECORD + "; save.keep_game(0, bytes(602))")
    assert check_cuts(rig, first, old, new) == {"drive", "nvm"}


@pytest.mark.parametrize("board", ["pygamer"])
def test_with_a_computer_holding_the_drive_only_nvm_is_written(boot, store, board):
    rig = boot(store, computer=True)
    new = saved(rig, RECORD)
    assert {each.memory for each in rig.operations} == {"nvm"}
    assert eval(CONTENTS, {"save": Save(rig.nvm)}) == new


@both_boards
def test_a_file_in_two_pieces_is_not_written(boot, store, board):
    rig = boot(store)
    pieces = second_copy.blank()[:100] + b"x" * (len(second_copy.blank()) - 100)
    # Replacing a file reuses its clusters, and takes the rest from beyond the next file.
    flash = rig.flash.with_files({second_copy.NAME: pieces[:10240], "gap.txt": bytes(2000)})
    flash = flash.with_files({second_copy.NAME: pieces})
    assert pieces not in flash.drive
    rig.power_cycle(Flash(bytes(len(flash.nvm)), flash.drive))
    saved(rig, RECORD)
    assert "fragmented" in rig.console
    assert {each.memory for each in rig.operations} == {"nvm"}
