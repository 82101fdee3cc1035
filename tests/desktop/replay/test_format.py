"""The replay file: what is written comes back, and all else is refused with its reason."""

import random
import struct
import tracemalloc
import zlib

import pytest

from tests.desktop.replay.games import DATA, SAMPLE, drops, record
from tetris_core.moves import HELD
from tetris_desktop.replay import format
from tetris_desktop.replay.format import Move, ReplayError, pack, unpack
from tetris_desktop.replay.playback import outcome

GOOD = SAMPLE.read_bytes()
HEADER_BYTES = 45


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


@pytest.mark.parametrize(
    ("name", "choices", "counts"),
    [
        ("classic", {"level": 7, "length": 25, "height": 3}, (26, 0, 10)),
        ("master", {"death": 0}, (147, 9, 34)),
        ("trainer", {}, (2245, 9, 35)),
        ("zen", {"gravity": 1}, (1753, 6, 29)),
    ],
)
def test_the_version_2_samples_end_on_their_results(name, choices, counts):
    replay = unpack((DATA / f"{name}-v2.replay").read_bytes())
    assert (replay.mode, replay.choices, replay.result[1:4]) == (name, choices, counts)
    assert outcome(replay) == replay.result


@pytest.mark.parametrize("seed", [0, -1, 2**63 - 1, -(2**63), 2**63, 2**64, -(10**400)], ids=hash)
def test_any_seed_deals_the_same_pieces_again(seed):
    _, replay = record(drops(6), seed=seed)
    loaded = unpack(pack(replay))
    assert outcome(loaded) == replay.result
    assert (loaded.seed == seed) == (-(2**63) <= seed < 2**63)


@pytest.mark.parametrize("name", ["marathon-v1.replay", "zen-v2.replay"])
def test_every_truncation_is_called_one(name):
    data = (DATA / name).read_bytes()
    for size in range(1, len(data)):
        with pytest.raises(ReplayError, match="cut short"):
            unpack(data[:size])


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
        (with_bytes(5, b"\x03"), "version 3"),
        (with_bytes(5, b"\x00"), "header is wrong"),
        (with_bytes(10, b"\x63"), "does not know"),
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


@pytest.mark.parametrize("move", [Move(0, 0), Move(0, HELD + 32)])
def test_classic_has_only_its_five_buttons(move):
    _, replay = record([], "classic")
    with pytest.raises(ReplayError, match="impossible move"):
        unpack(pack(replay._replace(moves=[move])))


def test_a_small_file_that_unpacks_to_a_great_deal_is_refused_in_little_memory():
    data = with_stream(bytes(30_000_000))
    tracemalloc.start()
    with pytest.raises(ReplayError, match="limit of 500,000 moves"):
        unpack(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8_000_000


def damaged(data, rolls):
    """With a good checksum, and either a few other bytes in the header or other moves."""
    header = len(data) - 4 - struct.unpack_from("<I", data, 6)[0]
    body = bytearray(data[:-4])
    if rolls.randrange(2):
        for _ in range(rolls.randint(1, 3)):
            body[rolls.randrange(5, header)] = rolls.randrange(rolls.choice([16, 256]))
    else:
        stream = bytes(rolls.randrange(rolls.choice([8, 64, 140])) for _ in range(40))
        body[header:] = zlib.compress(stream, 9, -15)
        body[6:10] = struct.pack("<I", len(body) - header)
    return sealed(bytes(body))


@pytest.mark.parametrize("path", sorted(DATA.glob("*.replay")), ids=lambda path: path.stem)
def test_whatever_is_not_refused_can_be_played_and_written_again(path, monkeypatch):
    monkeypatch.setattr(format, "MAX_TICKS", 5000)  # which caps the time that any of them takes
    rolls, accepted = random.Random(1), 0
    for _ in range(100):
        try:
            replay = unpack(damaged(path.read_bytes(), rolls))
        except ReplayError as error:
            assert "\n" not in str(error)
        else:
            accepted += 1
            assert outcome(replay).ticks <= replay.result.ticks
            assert unpack(pack(replay)) == replay
    assert 10 < accepted < 90
