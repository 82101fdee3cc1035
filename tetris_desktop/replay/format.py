"""A recorded game, and its bytes. docs/replay-format.md gives the format."""

import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from tetris_core import Game, modes
from tetris_core.classic import Classic
from tetris_core.dealer import SEEDS
from tetris_core.game import SONIC
from tetris_core.moves import HELD

MAGIC = b"\x89TeRp"
VERSION = 2
TICKS_PER_SECOND = 60
MAX_HOURS = 10
MAX_TICKS = MAX_HOURS * 3600 * TICKS_PER_SECOND
MAX_MOVES = 500_000
MAX_FILE_BYTES = 2 << 20

ENDINGS = ("unfinished", "lost", "won")

_ENVELOPE = struct.Struct("<5sBI")  # magic, version, bytes of moves
# By version: the envelope, the mode, its choices, the seed, and then a Result.
_HEADERS = {1: struct.Struct("<5sBIBBHq4IHBI"), 2: struct.Struct("<5sBIBB4Hq4IHBI")}
_MAX_CHOICES = 4
_OTHER = 7  # in place of a move's number: a second number follows
_OTHERS_FROM = {1: HELD, 2: _OTHER}  # by version, the move that a second number of 0 stands for
_CRC = struct.Struct("<I")
_MAX_UNPACKED_BYTES = 4 * MAX_MOVES  # More than the most moves in the most ticks can take.


class ReplayError(ValueError):
    """These bytes are no replay that can be shown. The message follows the file's name."""


class Move(NamedTuple):
    """One of `tetris_core.moves`, made after `tick` frames."""

    tick: int
    number: int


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
    choices: dict[str, int]
    seed: int
    moves: list[Move]
    result: Result

    @property
    def level(self) -> int:
        """The level at which the game starts."""
        return self.new_game().start_level

    @property
    def length(self) -> int:
        return self.choices.get("length", 0)

    def new_game(self) -> Game | Classic:
        """The game before its first move."""
        return modes.new_game(self.mode, self.seed, **self.choices)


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
        stream += _varint((move.tick - tick) * 8 + min(move.number, _OTHER))
        if move.number >= _OTHER:
            stream += _varint(move.number - _OTHER)
        tick = move.tick
    moves = zlib.compress(stream, 9, -zlib.MAX_WBITS)
    seed = replay.seed
    if not -(1 << 63) <= seed < 1 << 63:
        seed = (seed + SEEDS // 2) % SEEDS - SEEDS // 2  # deals the same pieces, and fits
    values = modes.choose(replay.mode, replay.choices).values()
    choices = len(values), *values, *[0] * (_MAX_CHOICES - len(values))
    rules = modes.number_of(replay.mode), *choices, seed
    data = _HEADERS[VERSION].pack(MAGIC, VERSION, len(moves), *rules, *replay.result) + moves
    return data + _CRC.pack(zlib.crc32(data))


def unpack(data: bytes) -> Replay:
    """The replay in a file's contents. Raises ReplayError, and nothing else, if there is none."""
    header = _check_envelope(data)
    _, version, _, number, *numbers = header.unpack_from(data)
    *values, seed = numbers[: -len(Result._fields)]
    result = Result(*numbers[-len(Result._fields) :])
    if result.ticks > MAX_TICKS:
        raise ReplayError(f"is longer than the limit of {MAX_HOURS} hours")
    mode = modes.numbered(number)
    if mode is None or result.ending >= len(ENDINGS):
        raise ReplayError("has a mode or an ending that this version does not know")
    try:
        if version == 1:
            game = modes.new_game(mode, seed, *values)
        else:
            game = modes.restart(number, seed, values[1 : 1 + values[0]])
    except ValueError as error:
        raise ReplayError(f"has impossible rules: {error}") from None
    replay = Replay(mode, game.rules.choices, seed, [], result)
    possible = range(HELD, HELD + 32) if isinstance(game, Classic) else range(HELD + SONIC + 1)
    for move in _moves(_inflate(data[header.size : -_CRC.size]), _OTHERS_FROM[version]):
        if move.number not in possible or move.tick > result.ticks:
            raise ReplayError("is damaged: it has an impossible move")
        if len(replay.moves) == MAX_MOVES:
            raise _too_many_moves()
        replay.moves.append(move)
    return replay


def _check_envelope(data: bytes) -> struct.Struct:
    """Returns the layout of the header."""
    if not data:
        raise ReplayError("is empty")
    if not MAGIC.startswith(data[: len(MAGIC)]):
        raise ReplayError("is not a replay. Make one with 'tetris play --record FILE'")
    if len(data) > len(MAGIC) and data[len(MAGIC)] > VERSION:
        raise ReplayError(
            f"is a version {data[len(MAGIC)]} replay, and this tetris reads up to {VERSION}. "
            "Upgrade it"
        )
    if len(data) > MAX_FILE_BYTES:
        raise ReplayError(f"is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    if len(data) < _ENVELOPE.size:
        raise ReplayError("is cut short")
    _, version, size = _ENVELOPE.unpack_from(data)
    header = _HEADERS.get(version, _HEADERS[1])
    spare = len(data) - header.size - _CRC.size
    if spare < size:
        raise ReplayError("is cut short")
    if _CRC.pack(zlib.crc32(data[: -_CRC.size])) != data[-_CRC.size :]:
        raise ReplayError("is damaged: its checksum is wrong")
    if version not in _HEADERS or spare != size:
        raise ReplayError("is damaged: its header is wrong")
    return header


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


def _moves(stream: bytes, others_from: int) -> Iterator[Move]:
    rest, tick = iter(stream), 0
    for first in rest:
        wait, number = divmod(_read_varint(first, rest), 8)
        tick += wait
        if number == _OTHER:
            number = others_from + _read_varint(next(rest, 128), rest)
        yield Move(tick, number)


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
