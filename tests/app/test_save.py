import random
import struct
import zlib
from pathlib import Path

import pytest

from tests.app.flash import Esp32, PowerCut, Rp2, Samd51
from tetris_app import save_write
from tetris_app.save import DAMAGED, NEWER, NO_NVM, OK, Save

SAMPLE = Path(__file__).parents[1] / "data" / "save-v1.nvm"
DEFAULTS = ({}, [[]] * 7, b"")
every_chip = pytest.mark.parametrize("model", [Rp2, Samd51, Esp32])


def power_on(chip):
    return Save(chip, chip.appends)


def contents(save):
    return dict(save.settings), [save.records(table) for table in range(7)], save.suspended


def change(save, n):
    """Make the nth of a series of changes, whose saves all differ in content and size."""
    save.settings[n % 20] = n
    save.add_record(n % 7, 0, "ABC", 1000 + n)
    save.suspended = random.Random(n).randbytes(n * 97 % 301)
    return contents(save)


def played(model, saves):
    """Return a chip after some saves, and what it held before and after each."""
    chip = model()
    save = power_on(chip)
    history = [DEFAULTS]
    for n in range(saves):
        history.append(change(save, n))
        assert save.write()
    return chip, history


def frame(version, serial, body):
    data = b"TeTr" + struct.pack("<BIH", version, serial, len(body)) + body
    return data + struct.pack("<I", zlib.crc32(data))


def holding(model, data):
    chip = model()
    chip.image[512 : 516 + len(data)] = data + b"\xff" * 4
    return chip


def after_each_cut(chip, action):
    """Yield a copy of the chip for each step at which the power can fail during an action."""
    for steps in range(1000):
        copy = type(chip)(chip.image)
        save = power_on(copy)
        copy.steps_left = steps
        try:
            action(save)
        except PowerCut:
            copy.steps_left = None
            yield copy
        else:
            assert steps > 0
            return


def save_change(n):
    return lambda save: (change(save, n), save.write())


def test_the_version_1_sample_loads():
    save = power_on(Rp2(SAMPLE.read_bytes()))
    assert save.status == OK
    assert contents(save) == (
        {0: 10, 1: 3, 255: 65535},
        [[("ANN", 987654), ("BOB", 1200)], [("Z 9", 3725)], [], [], [], [], [("MAX", 2**32 - 1)]],
        bytes(range(256)),
    )
    assert not save.unsaved()


def test_a_save_is_laid_out_as_documented():
    chip = Rp2()
    save = power_on(chip)
    save.settings[7] = 0x0102
    save.add_record(3, 0, "ANN", 0x030405)
    save.suspended = b"game"
    save.write()
    body = b"\1\0\1\0" + b"\7\2\1" + b"\3ANN\5\4\3\0" + b"game"
    assert chip.image == holding(Rp2, frame(1, 2, body)).image


@every_chip
def test_every_save_is_there_after_power_off_and_the_first_512_bytes_stay(model):
    chip = model()
    chip.image[:512] = theirs = random.Random(0).randbytes(512)
    for n in range(60):
        save = power_on(chip)
        wanted = change(save, n)
        assert save.write()
        again = power_on(chip)
        assert (again.status, contents(again)) == (OK, wanted)
    assert chip.image[:512] == theirs
    assert chip.writes == 60


@every_chip
def test_unchanged_data_is_not_written(model):
    chip, _ = played(model, 2)
    save = power_on(chip)
    save.settings[1] = 99
    assert save.unsaved()
    save.settings = {1: 1, 0: 0}
    assert not save.unsaved()
    assert save.write()
    assert chip.writes == 2


@pytest.mark.parametrize(
    ("lowest_wins", "held", "ranks"),
    [
        (False, [50, 40, 30, 20, 10], {51: 0, 50: 1, 11: 4, 10: -1}),
        (True, [10, 20, 30, 40, 50], {9: 0, 10: 1, 49: 4, 50: -1}),
        (True, [10], {5: 0, 99: 1}),
    ],
)
def test_a_value_must_beat_a_record_to_take_its_place(lowest_wins, held, ranks):
    save = Save(None, False)
    for rank, value in enumerate(held):
        save.add_record(2, rank, "AAA", value)
    assert {value: save.rank(2, value, lowest_wins) for value in ranks} == ranks


def test_a_sixth_record_pushes_out_the_worst_of_its_own_table():
    save = Save(None, False)
    save.add_record(1, 0, "ONE", 1)
    for value in (10, 60, 30, 20, 50, 40):
        save.add_record(0, save.rank(0, value, False), f"P{value}", value)
    assert save.records(0) == [(f"P{value}", value) for value in (60, 50, 40, 30, 20)]
    assert save.records(1) == [("ONE", 1)]


@pytest.mark.parametrize(("rank", "initials"), [(-1, "AAA"), (5, "AAA"), (0, "AB"), (0, "ÅSA")])
def test_a_record_that_cannot_be_stored_is_refused(rank, initials):
    with pytest.raises(ValueError, match="initials and a rank"):
        Save(None, False).add_record(0, rank, initials, 1)


def test_a_save_over_the_size_limit_is_refused_before_writing():
    chip = Rp2()
    save = power_on(chip)
    save.suspended = bytes(1006)
    with pytest.raises(ValueError, match="1025 bytes"):
        save.write()
    assert chip.writes == 0


@every_chip
def test_the_largest_save_fits_again_and_again(model):
    chip = model()
    for n in range(8):
        save = power_on(chip)
        save.suspended = bytes([n]) * 1005
        assert save.write()
        assert power_on(chip).suspended == bytes([n]) * 1005


@every_chip
@pytest.mark.parametrize(
    "fill",
    [b"\xff" * 8192, bytes(8192), random.Random(2).randbytes(8192)],
    ids=["ones", "zeros", "foreign"],
)
def test_blank_or_foreign_nvm_gives_defaults_and_is_left_alone_until_a_save(model, fill):
    chip = model(fill[: model.size])
    save = power_on(chip)
    assert (save.status, contents(save)) == (OK, DEFAULTS)
    assert not save.crowded() and not save.unsaved() and chip.writes == 0
    wanted = change(save, 1)
    assert save.write()
    again = power_on(chip)
    assert (again.status, contents(again)) == (OK, wanted)


@pytest.mark.parametrize(
    "nvm", [None, bytearray(), bytearray(256), bytearray(4095)], ids=["none", "0", "256", "4095"]
)
def test_without_enough_nvm_records_last_until_power_off(nvm):
    save = Save(nvm, True)
    save.add_record(0, 0, "ANN", 5)
    assert (save.status, save.records(0)) == (NO_NVM, [("ANN", 5)])
    assert not (save.unsaved() or save.write() or save.crowded() or save.tidy())


def test_nvm_that_cannot_be_read_is_not_written_over(capsys):
    class Starved(Esp32):
        def __getitem__(self, span):
            raise MemoryError

    chip = Starved()
    save = power_on(chip)
    change(save, 1)
    assert (save.status, save.write(), chip.writes) == (NO_NVM, False, 0)
    assert "MemoryError" in capsys.readouterr().out


@pytest.mark.parametrize("fault", [RuntimeError("Unable to write to nvm."), None])
def test_a_write_that_fails_or_does_not_stick_is_reported_and_can_be_repeated(fault, monkeypatch):
    def worn_out(*_):
        if fault:
            raise fault

    chip, _ = played(Rp2, 1)
    save = power_on(chip)
    wanted = change(save, 1)
    with monkeypatch.context() as patch:
        patch.setattr(Rp2, "__setitem__", worn_out)
        assert not save.write()
    assert save.unsaved() and save.write()
    assert contents(power_on(chip)) == wanted


@pytest.mark.parametrize("body", [b"", b"\xff\xff\0\0", b"\0\0\2\0" + b"\0ANN\1\0\0\0"])
def test_a_body_shorter_than_its_counts_is_damage(body):
    save = power_on(holding(Rp2, frame(1, 1, body)))
    assert (save.status, contents(save)) == (DAMAGED, DEFAULTS)


def test_magic_in_the_last_bytes_is_not_read_past_the_end():
    chip, history = played(Rp2, 1)
    chip.image[-4:] = b"TeTr"
    assert contents(power_on(chip)) == history[-1]


@pytest.mark.parametrize("at", range(1530, 1540))
def test_a_frame_is_found_across_the_edge_of_a_read(at):
    chip = holding(Rp2, bytes(at - 512) + frame(1, 1, b"\0\0\0\0game"))
    assert power_on(chip).suspended == b"game"


@every_chip
def test_a_newer_save_is_kept_until_the_player_agrees(model):
    chip = holding(model, frame(1, 8, b"\0\0\0\0old") + frame(2, 9, b"anything at all"))
    save = power_on(chip)
    assert (save.status, contents(save)) == (NEWER, DEFAULTS)
    wanted = change(save, 1)
    assert not (save.write() or save.crowded() or save.tidy() or chip.writes)
    save.allow_overwrite()
    assert save.write()
    again = power_on(chip)
    assert (again.status, contents(again)) == (OK, wanted)


@every_chip
@pytest.mark.parametrize("saves", [1, 3])
def test_any_corrupt_byte_gives_the_last_good_save_and_says_if_that_is_not_the_newest(model, saves):
    chip, history = played(model, saves)
    newest = chip.image.rindex(b"TeTr")
    end = newest + 15 + len(power_on(chip).body())
    for at in range(4096):
        byte = chip.image[at]
        # Every value for the newest frame's header, which steers the reader; a few elsewhere.
        flips = (
            range(1, 256)
            if newest <= at < newest + 11
            else (1, 128, 255)
            if 512 <= at < end
            else (255,)
        )
        for flip in flips:
            chip.image[at] = byte ^ flip
            save = power_on(chip)
            assert contents(save) == history[-2 if newest <= at < end else -1]
            assert save.status == (DAMAGED if newest <= at < end + 4 else OK)
        chip.image[at] = byte


@every_chip
@pytest.mark.parametrize("saves", [1, 3])
def test_damage_is_not_reported_again_after_a_good_write(model, saves):
    chip, history = played(model, saves)
    chip.image[chip.image.rindex(b"TeTr") + 12] ^= 1
    save = power_on(chip)
    assert save.status == DAMAGED and save.unsaved() and save.write()
    again = power_on(chip)
    assert (save.status, again.status, contents(again)) == (OK, OK, history[-2])


@pytest.mark.parametrize("saves", range(8))
def test_a_cut_while_appending_costs_only_that_save_and_no_erase(saves):
    chip, history = played(Rp2, saves)
    new = change(power_on(chip), saves)
    for cut in after_each_cut(chip, save_change(saves)):
        save = power_on(cut)
        assert contents(save) in (history[-1], new)
        if saves:  # Half of a first save cannot be told from another program's data.
            assert save.status == (OK if contents(save) == new else DAMAGED)
        wanted = change(save, 30)
        assert save.write() and contents(power_on(cut)) == wanted
        assert not (saves and cut.erases)


@every_chip
def test_a_cut_at_any_step_of_any_save_never_invents_data_or_stops_later_saves(model):
    for saves in (0, 1, 2, 12, 13, 14):
        chip, history = played(model, saves)
        history.append(change(power_on(chip), saves))
        for cut in after_each_cut(chip, save_change(saves)):
            save = power_on(cut)
            assert contents(save) in history
            wanted = change(save, 30)
            assert save.write()
            again = power_on(cut)
            assert (again.status, contents(again)) == (OK, wanted)


def test_a_tidy_is_safe_again_as_soon_as_the_pages_of_one_frame_are_back():
    chip, history = played(Rp2, 11)
    assert power_on(chip).crowded()
    found = [contents(power_on(cut)) for cut in after_each_cut(chip, Save.tidy)]
    assert len(power_on(chip).body()) + 15 <= 256
    steps_at_risk = 2 + 4 + 1  # The erase, the two pages below byte 512, and half of the frame's.
    assert found == [DEFAULTS] * steps_at_risk + [history[-1]] * (len(found) - steps_at_risk)


def test_tidying_at_power_on_keeps_erases_away_from_the_players_saves():
    chip = Rp2()
    tidies = 0
    for n in range(0, 200, 2):
        save = power_on(chip)
        if save.crowded():
            before = contents(save)
            assert save.tidy() and not save.crowded()
            assert contents(power_on(chip)) == before
            tidies += 1
        save.suspended = b""
        assert save.write()
        change(save, n)
        assert save.write()
    assert 0 < chip.erases == tidies <= 50


@pytest.mark.parametrize("model", [Samd51, Esp32])
def test_chips_that_always_erase_are_never_tidied(model):
    assert not power_on(played(model, 20)[0]).crowded()


def test_a_full_sector_is_rewritten_without_a_large_buffer_if_there_is_none(monkeypatch):
    def fragmented(size):
        if size > 1500:
            raise MemoryError
        return bytearray(size)

    monkeypatch.setattr(save_write, "bytearray", fragmented, raising=False)
    chip = Rp2()
    save = power_on(chip)
    for n in range(40):
        wanted = change(save, n)
        assert save.write()
        again = power_on(chip)
        assert (again.status, contents(again)) == (OK, wanted)
    assert chip.erases and again.crowded()


def test_loading_takes_few_small_reads():
    chip = Esp32(played(Esp32, 20)[0].image)
    power_on(chip)
    assert chip.reads == 7 and chip.longest_read < 1100
