"""The bytes of a save: the samples, the documented layout, and bytes that are wrong."""

import random
import struct

import pytest

from tests.store.boards import (
    DATA,
    NOTHING,
    Board,
    change,
    contents,
    every_chip,
    frame,
    holding,
    log,
    played,
)
from tests.store.flash import Rp2
from tetris_app.store.save import DAMAGED, NEWER, OK, SUSPENDED, Save


def test_the_version_1_sample_loads():
    save = Save((DATA / "save-v1.nvm").read_bytes())
    assert (save.status, save.unsaved()) == (OK, False)
    assert contents(save) == (
        {0: 10, 1: 3, 255: 65535},
        {
            0: [("ANN", 987654, 0, 0), ("BOB", 1200, 0, 0)],
            1: [("Z 9", 3725, 0, 0)],
            6: [("MAX", 2**32 - 1, 0, 0)],
        },
        [bytes(range(256)), b"", b""],
        [],
    )


def test_the_version_2_sample_loads():
    save = Save((DATA / "save-v2.nvm").read_bytes())
    assert (save.status, save.unsaved()) == (OK, False)
    assert contents(save) == (
        {0: 100, 64: 1, 255: 65535},
        {
            0: [("ANN", 987654, 15, 150), ("BOB", 1200, 2, 11)],
            1: [("Z 9", 3725, 163, 101)],
            29: [("MAX", 2**32 - 1, 2**30 - 1, 65536)],
        },
        [bytes(range(256)), b"", b"zen"],
        [0, 39],
    )


def test_version_1s_mode_options_move_to_their_new_ids():
    settings = b"".join(struct.pack("<BH", key, key) for key in range(64, 70))
    save = holding(Rp2, frame(1, 1, b"\6\0\0\0" + settings)).power_on()
    assert save.settings == {64: 64, 128: 65, 129: 66, 140: 67, 144: 68, 69: 69}


def test_a_full_table_of_version_1_keeps_its_order():
    records = b"".join(struct.pack("<B3sI", 2, b"AAA", value) for value in (9, 8, 7, 6, 5))
    save = holding(Rp2, frame(1, 1, b"\0\0\5\0" + records)).power_on()
    assert [value for _, value, _, _ in save.records(2)] == [9, 8, 7, 6, 5]


def test_a_save_is_laid_out_as_documented():
    board = Board(Rp2)
    save = board.power_on()
    save.settings[7] = 0x0102
    save.add_record(3, 0, "ANN", 0x030405, 6, 0x0708)
    save.keep_game(SUSPENDED, b"game")
    save.mark_solved(9)
    save.write()
    save.add_record(3, 1, "BOB", 1)
    save.rename_record(3, 0, "EVE")
    del save.settings[7]
    save.keep_game(SUSPENDED, b"")
    save.write()
    whole = (
        b"\0\3\x0a\0ANN\x12\5\4\3\6\x08\7" + b"\1\0\4\0game" + b"\2\0\2\0\0\2" + b" \0\3\0\7\2\1"
    )
    changes = b"\x11\3\7\0BOB\0\1\0\0" + b"\x18\3\3\0EVE" + b"\x21\7\0\0" + b"\1\0\0\0"
    wanted = log(1, whole, changes, body=bytes(board.chip.image[523:531]))
    assert board.chip.image == holding(Rp2, wanted).chip.image


@pytest.mark.parametrize("body", [b"", b"\xff\xff\0\0", b"\0\0\2\0" + b"\0ANN\1\0\0\0"])
def test_a_body_shorter_than_its_counts_is_damage(body):
    save = holding(Rp2, frame(1, 1, body)).power_on()
    assert (save.status, contents(save)) == (DAMAGED, NOTHING)


def test_magic_in_the_last_bytes_is_not_read_past_the_end():
    board, history = played(Rp2, 1)
    board.chip.image[-4:] = b"TeTr"
    assert contents(board.power_on()) == history[-1]


@every_chip
def test_a_newer_save_is_kept_until_the_player_agrees(model):
    board = holding(model, frame(1, 8, b"\0\0\0\0old") + frame(3, 9, b"anything"))
    save = board.power_on()
    assert (save.status, contents(save)) == (NEWER, NOTHING)
    wanted = change(save, 1)
    assert (save.write(), save.problem) == (False, "Save is too new")
    assert not (board.chip.writes or board.drive.erases)
    save.allow_overwrite()
    assert save.write()
    again = board.power_on()
    assert (again.status, contents(again)) == (OK, wanted)


def test_a_corrupt_byte_gives_the_saves_before_it_and_says_so():
    board, history = played(Rp2, 0)
    save, ends = board.power_on(), []
    for n in range(3):
        history.append(change(save, n))
        save.write()
        ends.append(len(board.chip.image.rstrip(b"\xff")))
    for at in range(512, ends[-1] + 8):
        for flip in 1, 255:
            image = bytearray(board.chip.image)
            image[at] ^= flip
            save = Save(image)
            assert contents(save) == history[sum(end <= at for end in ends)]
            assert save.status == (DAMAGED if at < ends[-1] + 4 else OK)


@every_chip
def test_damage_is_not_reported_again_after_a_good_write(model):
    board, _ = played(model, 3)
    board.drive.second_copy = None
    board.chip.image[len(board.chip.image[:4096].rstrip(b"\xff\0")) - 9] ^= 1
    save = board.power_on()
    left = contents(save)
    assert save.status == DAMAGED and save.unsaved() and save.write()
    again = board.power_on()
    assert (save.status, again.status, contents(again)) == (OK, OK, left)


def nonsense(noise):
    """Changes of every kind with wrong lengths and data, which only a good checksum lets in."""
    changes = b""
    for _ in range(noise.randrange(8)):
        data = noise.randbytes(noise.choice([0, 1, 2, 3, 6, 7, 8, 16, 90]))
        kind = noise.choice([0, 0, 1, 2, 9, 16, 17, 23, 24, 25, 31, 32, 33, 255])
        length = noise.choice([len(data)] * 5 + [0, 65535])
        changes += struct.pack("<BBH", kind, noise.randrange(3), length) + data
    return changes


def test_no_bytes_stop_the_game_or_the_next_save():
    noise = random.Random(10)
    for _ in range(1500):
        serial = noise.choice([0, 1, 77, 2**30, 2**32 - 1])
        body = noise.randbytes(noise.choice([0, 3, 8, 8, 20]))
        data = noise.choice(
            [
                log(serial, *[nonsense(noise) for _ in range(noise.randrange(4))], body=body),
                frame(noise.randrange(4), serial, bytes([noise.randrange(3), 0] * 2) + body * 3),
            ]
        )
        board = holding(Rp2, noise.randbytes(noise.choice([0, 0, 5])) + data)
        for _ in range(noise.choice([0, 0, 1, 5])):
            board.chip.image[512 + noise.randrange(len(data))] = noise.randrange(256)
        save = Save(board.chip, noise.random() < 0.5)
        save.mend()
        save.allow_overwrite()
        save.add_record(0, 4, "AAA", 1)
        save.settings[0] = 1
        wanted = contents(save)
        assert save.write()
        assert contents(Save(board.chip)) == wanted
