"""The replay file: what is written comes back, and all else is refused with its reason."""

import struct
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.desktop.replay.games import DATA, SAMPLE, drops, record
from tetris_desktop.replay import format
from tetris_desktop.replay.format import HELD, Move, ReplayError, pack, unpack
from tetris_desktop.replay.playback import outcome

GOOD = SAMPLE.read_bytes()
HEADER_BYTES = 45
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def sealed(body):
    return body + struct.pack("<I", zlib.crc32(body))


def with_stream(stream):
    """The sample, with these unpacked moves and a good checksum."""
    moves = zlib.compress(stream, 9, -15)
    return sealed(GOOD[:6] + struct.pack("<I", len(moves)) + GOOD[10:HEADER_BYTES] + moves)


def with_bytes(at, data):
    return sealed(GOOD[:at] + data + GOOD[at + len(data) : -4])


@pytest.mark.parametrize(
    ("name", "counts"),
    [("marathon", (26364, 28, 75)), ("dig", (152, 1, 8)), ("classic", (9, 0, 14))],
)
def test_the_version_1_samples_end_on_their_results(name, counts):
    replay = unpack((DATA / f"{name}-v1.replay").read_bytes())
    assert (replay.mode, replay.result[1:4]) == (name, counts)
    assert outcome(replay) == replay.result


@pytest.mark.parametrize("seed", [0, -1, 2**63 - 1, -(2**63), 2**63, 2**64, -(10**400)], ids=hash)
def test_any_seed_deals_the_same_pieces_again(seed):
    _, replay = record(drops(6), seed=seed)
    loaded = unpack(pack(replay))
    assert outcome(loaded) == replay.result
    assert (loaded.seed == seed) == (-(2**63) <= seed < 2**63)


def test_every_truncation_is_called_one():
    for size in range(1, len(GOOD)):
        with pytest.raises(ReplayError, match="cut short"):
            unpack(GOOD[:size])


def test_every_flipped_bit_is_refused():
    for bit in range(8 * len(GOOD)):
        data = bytearray(GOOD)
        data[bit // 8] ^= 1 << bit % 8
        with pytest.raises(ReplayError):
            unpack(bytes(data))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "is empty"),
        (b"100 left\n", "not a replay"),
        (GOOD + b"\n", "checksum"),
        (with_bytes(5, b"\x02"), "version 2"),
        (with_bytes(5, b"\x00"), "header is wrong"),
        (with_bytes(10, b"\x09"), "does not know"),
        (with_bytes(11, b"\x63"), "impossible rules: level"),
        (with_bytes(22, b"\xff\xff\xff\xff"), "limit of 10 hours"),
        (with_bytes(HEADER_BYTES, b"\xff"), "do not unpack"),
        (GOOD + bytes(format.MAX_FILE_BYTES), "limit of 2 MiB"),
        (with_stream(bytes(20_000_000)), "limit of 500,000 moves"),
        (with_stream(b"\x80" * 1000), "no end"),
        (with_stream(b"\x07"), "no end"),
        (with_stream(b"\xf8\xff\x7f"), "impossible move"),
        (with_stream(b"\x07\xff\x7f"), "impossible move"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_reason(data, reason):
    with pytest.raises(ReplayError, match=reason):
        unpack(data)


def test_the_limit_on_moves_is_exact(monkeypatch):
    monkeypatch.setattr(format, "MAX_MOVES", 100)
    assert len(unpack(with_stream(bytes(100))).moves) == 100
    with pytest.raises(ReplayError, match="limit of 100 moves"):
        unpack(with_stream(bytes(101)))


@pytest.mark.parametrize("move", [Move(0, 0), Move(0, HELD, 32)])
def test_classic_has_only_its_five_buttons(move):
    _, replay = record([], "classic")
    with pytest.raises(ReplayError, match="impossible move"):
        unpack(pack(replay._replace(moves=[move])))


@seeded
@given(
    st.binary(max_size=80).map(lambda tail: GOOD[:6] + tail)
    | st.binary(max_size=60).map(with_stream)
    | st.builds(with_bytes, st.integers(5, 60), st.binary(min_size=1, max_size=2))
)
def test_whatever_is_not_refused_can_be_played_and_written_again(data):
    try:
        replay = unpack(data)
    except ReplayError as error:
        assert "\n" not in str(error)
    else:
        assert outcome(replay).ticks <= replay.result.ticks
        assert unpack(pack(replay)) == replay
