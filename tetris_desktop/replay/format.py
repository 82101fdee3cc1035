"""A recorded game, and its bytes. docs/replay-format.md gives the format."""

import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from tetris_core import Game, modes
from tetris_core.classic import Classic
from tetris_core.dealer import SEEDS
from tetris_core.game import SONIC
from tetris_core.modes import new_game

MAGIC = b"\x89TeRp"
VERSION = 1
TICKS_PER_SECOND = 60
MAX_HOURS = 10
MAX_TICKS = MAX_HOURS * 3600 * TICKS_PER_SECOND
MAX_MOVES = 500_000
MAX_FILE_BYTES = 2 << 20

# A move's number is its place here. HELD follows: the soft drop's factor, or Classic's buttons.
CALLS = (
    *(("shift", -1), ("shift", 1), ("rotate", 1), ("rotate", -1)),
    *(("step_down",), ("hold",), ("hard_drop",)),
)
HELD = len(CALLS)
ENDINGS = ("unfinished", "lost", "won")

# Magic, version, bytes of moves, mode, start level, length, seed, and then a Result.
_HEADER = struct.Struct("<5sBIBBHq4IHBI")
_CRC = struct.Struct("<I")
_MAX_UNPACKED_BYTES = 4 * MAX_MOVES  # More than the most moves in the most ticks can take.


class ReplayError(ValueError):
    """These bytes are no replay that can be shown. The message follows the file's name."""


class Move(NamedTuple):
    """Made after `tick` frames. Only HELD has a `value`."""

    tick: int
    number: int
    value: int = 0


class Result(NamedTuple):
    """Where a game stands. `ending` is a place in ENDINGS, and `well` is a checksum."""

    ticks: int
    score: int
    lines: int
    pieces: int
    level: int
    ending: int
    well: int


class Replay(NamedTuple):
    """All that makes a game again, and what it came to."""

    mode: str
    level: int
    length: int
    seed: int
    moves: list[Move]
    result: Result

    def new_game(self) -> Game | Classic:
        """The game before its first move."""
        return new_game(self.mode, self.seed, self.level, self.length)


def result_of(game: Game | Classic) -> Result:
    """Where `game` stands now."""
    board = game.board
    well = zlib.crc32(bytes(board.kind_at(x, y) for y in range(board.height) for x in range(10)))
    counts = game.ticks, game.score, game.lines, game.pieces, game.level
    return Result(*counts, game.over + game.won, well)


def pack(replay: Replay) -> bytes:
    """The contents of a replay file."""
    stream, tick = bytearray(), 0
    for move in replay.moves:
        stream += _varint((move.tick - tick) * 8 + move.number)
        if move.number == HELD:
            stream += _varint(move.value)
        tick = move.tick
    moves = zlib.compress(stream, 9, -zlib.MAX_WBITS)
    seed = replay.seed
    if not -(1 << 63) <= seed < 1 << 63:
        seed = (seed + SEEDS // 2) % SEEDS - SEEDS // 2  # deals the same pieces, and fits
    rules = modes.MODES.index(replay.mode), replay.level, replay.length, seed
    data = _HEADER.pack(MAGIC, VERSION, len(moves), *rules, *replay.result) + moves
    return data + _CRC.pack(zlib.crc32(data))


def unpack(data: bytes) -> Replay:
    """The replay in a file's contents. Raises ReplayError, and nothing else, if there is none."""
    _check_envelope(data)
    _, _, _, mode, level, length, seed, *numbers = _HEADER.unpack_from(data)
    result = Result(*numbers)
    if result.ticks > MAX_TICKS:
        raise ReplayError(f"is longer than the limit of {MAX_HOURS} hours")
    if mode >= len(modes.MODES) or result.ending >= len(ENDINGS):
        raise ReplayError("has a mode or an ending that this version does not know")
    replay = Replay(modes.MODES[mode], level, length, seed, [], result)
    try:
        classic = isinstance(replay.new_game(), Classic)
    except ValueError as error:
        raise ReplayError(f"has impossible rules: {error}") from None
    for move in _moves(_inflate(data[_HEADER.size : -_CRC.size])):
        possible = (move.number == HELD and move.value < 32) if classic else move.value <= SONIC
        if not possible or move.tick > result.ticks:
            raise ReplayError("is damaged: it has an impossible move")
        if len(replay.moves) == MAX_MOVES:
            raise _too_many_moves()
        replay.moves.append(move)
    return replay


def _check_envelope(data: bytes) -> None:
    if not data:
        raise ReplayError("is empty")
    if not MAGIC.startswith(data[: len(MAGIC)]):
        raise ReplayError("is not a replay. Make one with 'tetris play --record FILE'")
    if len(data) > len(MAGIC) and data[len(MAGIC)] > VERSION:
        raise ReplayError(
            f"is a version {data[len(MAGIC)]} replay, and this tetris reads version {VERSION}. "
            "Upgrade it"
        )
    if len(data) > MAX_FILE_BYTES:
        raise ReplayError(f"is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    spare = len(data) - _HEADER.size - _CRC.size
    if spare < 0 or spare < _HEADER.unpack_from(data)[2]:
        raise ReplayError("is cut short")
    if _CRC.pack(zlib.crc32(data[: -_CRC.size])) != data[-_CRC.size :]:
        raise ReplayError("is damaged: its checksum is wrong")
    if _HEADER.unpack_from(data)[1:3] != (VERSION, spare):
        raise ReplayError("is damaged: its header is wrong")


def _inflate(packed: bytes) -> bytes:
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        stream = inflater.decompress(packed, _MAX_UNPACKED_BYTES + 1)
    except zlib.error:
        stream = b""
    if len(stream) > _MAX_UNPACKED_BYTES:
        raise _too_many_moves()
    if not inflater.eof or inflater.unused_data:
        raise ReplayError("is damaged: its moves do not unpack")
    return stream


def _too_many_moves() -> ReplayError:
    return ReplayError(f"has more than the limit of {MAX_MOVES:,} moves")


def _moves(stream: bytes) -> Iterator[Move]:
    rest, tick = iter(stream), 0
    for first in rest:
        wait, number = divmod(_read_varint(first, rest), 8)
        tick += wait
        yield Move(tick, number, _read_varint(next(rest, 128), rest) if number == HELD else 0)


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _read_varint(byte: int, rest: Iterator[int]) -> int:
    number = 0
    for shift in range(0, 28, 7):
        number |= (byte & 127) << shift
        if byte < 128:
            return number
        byte = next(rest, 128)
    raise ReplayError("is damaged: a move has no end")
