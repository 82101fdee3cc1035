"""A game as a few bytes, from which it continues exactly. docs/core.md gives the format."""

import struct

from tetris_core.base import MAX_SCORE, check_range
from tetris_core.board import HEIGHT, WIDTH, Board
from tetris_core.dealer import SEEDS
from tetris_core.game import CLEAR_TICKS, LOCK_TICKS, MAX_LEVEL, SONIC, Game
from tetris_core.modes import MODES, new_game
from tetris_core.pieces import GARBAGE, WIDTHS

if False:
    from tetris_core.classic import Classic

VERSION = 1
MAX_BYTES = 300

# Version, mode, start level, length, seed, generator, bag, pieces in it, queue, rows in use.
_HEADER = "<4BQ4H7sBHB"
_COUNT = 0x3FFFFFFF
# Attributes with their ranges. Each is stored less its lowest value, in the fewest bytes.
# fmt: off
_COMMON = (
    ("falling", 0, 1), ("over", 0, 1), ("won", 0, 1), ("shape", 4, 31), ("x", 0, 9), ("y", 0, 39),
    ("score", 0, MAX_SCORE), ("lines", 0, _COUNT), ("pieces", 0, _COUNT), ("spawns", 0, _COUNT),
    ("ticks", 0, _COUNT), ("quads", 0, _COUNT), ("faults", 0, _COUNT),
    ("last_lines", 0, 4), ("last_rows", 0, 0xFFFFFF), ("last_perfect", 0, 1),
)
_MODERN = (
    ("level", 1, MAX_LEVEL), ("held", 0, 7), ("can_hold", 0, 1), ("garbage", -1, HEIGHT),
    ("spins", 0, _COUNT), ("last_spin", 0, 2), ("last_b2b", 0, 1), ("last_combo", 0, 255),
    ("_wait", 0, CLEAR_TICKS), ("_soft", 0, SONIC), ("_streak", 0, 255), ("_difficult", 0, 1),
    ("_floor", 0, 39), ("_lowest", 0, 39), ("_fall", 0, 0xFFFF), ("_rested", 0, LOCK_TICKS),
    ("_resets", -1, 15), ("_kick", 0, 5),
)
_CLASSIC = (
    ("level", 0, 0xFFFF), ("_wait", 0, 38), ("_buttons", 0, 31), ("_das", 0, 16),
    ("_fall", 0, 96), ("_hang", 0, 96), ("_soft", 0, 2), ("_soft_rows", 0, 20),
)
# fmt: on


def dump(game: "Game | Classic") -> bytes:
    """The whole state of a game, in at most MAX_BYTES."""
    dealer = game.dealer
    board = game.board
    values = [VERSION, MODES.index(game.mode), game.start_level, game.length, game.seed % SEEDS]
    rest = [bytes(dealer.bag), dealer.in_bag, dealer.queue, board.height]
    data = bytearray(struct.pack(_HEADER, *values, *dealer.random.words, *rest))
    for name, low, high in _fields(game):
        data.extend((getattr(game, name) - low).to_bytes(_size(high - low), "little"))
    for y in range(board.height):
        for x in range(0, WIDTH, 2):
            data.append(board.kind_at(x, y) | board.kind_at(x + 1, y) << 4)
    data.extend(dealer.named[dealer.named_dealt :])
    if len(data) > MAX_BYTES:
        raise ValueError(f"the game has too many named pieces left to fit in {MAX_BYTES} bytes")
    return bytes(data)


def load(data: bytes) -> "Game | Classic":
    """The game that `dump` saved. Raises ValueError if the data is not such a game."""
    at = struct.calcsize(_HEADER)
    if not isinstance(data, (bytes, bytearray)) or not at <= len(data) <= MAX_BYTES:
        raise ValueError(f"snapshot must be {at} to {MAX_BYTES} bytes")
    header = struct.unpack_from(_HEADER, data)
    if header[0] != VERSION:
        raise ValueError(f"snapshot has version {header[0]}; only version {VERSION} is known")
    check_range("snapshot mode", header[1], 0, len(MODES) - 1)
    game = new_game(MODES[header[1]], header[4], header[2], header[3])
    for name, low, high in _fields(game):
        value = int.from_bytes(data[at : at + _size(high - low)], "little") + low
        at += _size(high - low)
        check_range("snapshot " + name, value, low, high)
        setattr(game, name, bool(value) if high == 1 else value)
    game.kind = game.shape >> 2
    end = at + header[12] * WIDTH // 2
    if header[12] > HEIGHT or end > len(data):
        raise ValueError("snapshot is cut short")
    game.board = _load_board(data[at:end])
    dealer = game.dealer
    dealer.random.words = list(header[5:9])
    dealer.bag = bytearray(header[9])
    dealer.in_bag, dealer.queue = header[10:12]
    dealer.named = bytes(data[end:])
    if not _is_playable(game):
        raise ValueError("snapshot contradicts itself")
    return game


def _fields(game: "Game | Classic") -> "tuple[tuple[str, int, int], ...]":
    return _COMMON + (_MODERN if isinstance(game, Game) else _CLASSIC)


def _size(highest: int) -> int:
    return 1 if highest < 1 << 8 else 2 if highest < 1 << 16 else 3 if highest < 1 << 24 else 4


def _load_board(data: bytes) -> Board:
    board = Board()
    for cell in range(len(data) * 2):
        kind = data[cell // 2] >> cell % 2 * 4 & 15
        if kind:
            check_range("snapshot cell", kind, 0, GARBAGE)
            board.fill(cell % WIDTH, cell // WIDTH, kind)
    return board


def _is_playable(game: "Game | Classic") -> bool:
    dealer = game.dealer
    coming = [game.preview(i) for i in range(game.previews)] + list(dealer.named)
    if min(coming) < 1 or max(coming) > 7 or dealer.queue >> 3 * game.previews:
        return False
    if sorted(dealer.bag) != list(range(1, 8)) or dealer.in_bag > 6:
        return False
    if game.x + WIDTHS[game.shape] > WIDTH:
        return False
    if game.over:
        return not game.falling
    if game.won or 0 < game.tick_limit <= game.ticks:
        return False
    if not game.falling:
        return game._wait > 0
    if not isinstance(game, Game):
        return game.y < 20
    shape, x, y = game.shape, game.x, game.y
    return game.board.fits(shape, x, y) and game.board.landing(shape, x, y) == game.ghost_y()
