"""A game as a few bytes, from which it continues exactly. docs/core.md gives the format."""

import struct

from tetris_core.base import MAX_SCORE
from tetris_core.board import HEIGHT, WIDTH
from tetris_core.dealer import SEEDS
from tetris_core.game import MAX_LEVEL, SONIC, Game
from tetris_core.modes import MODES

if False:
    from tetris_core.classic import Classic

VERSION = 1
MAX_BYTES = 300

# Version, mode, start level, length, seed, generator, bag, pieces in it, queue, rows in use.
HEADER = "<4BQ4H7sBHB"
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
    ("wait", 0, 24), ("_soft", 0, SONIC), ("streak", 0, 255), ("difficult", 0, 1),
    ("_floor", 0, 39), ("_lowest", 0, 39), ("_fall", 0, 0xFFFF), ("_rested", 0, 30),
    ("_resets", -1, 15), ("_kick", 0, 5),
)
_CLASSIC = (
    ("level", 0, 0xFFFF), ("wait", 0, 38), ("_buttons", 0, 31), ("_das", 0, 16),
    ("_fall", 0, 96), ("_hang", 0, 96), ("_soft", 0, 2), ("soft_rows", 0, 20),
)
# fmt: on


def dump(game: "Game | Classic") -> bytes:
    """The whole state of a game, in at most MAX_BYTES."""
    dealer = game.dealer
    board = game.board
    values = [VERSION, MODES.index(game.mode), game.start_level, game.length, game.seed % SEEDS]
    rest = [bytes(dealer.bag), dealer.in_bag, dealer.queue, board.height]
    data = bytearray(struct.pack(HEADER, *values, *dealer.random.words, *rest))
    for name, low, high in fields(game):
        data.extend((getattr(game, name) - low).to_bytes(size(high - low), "little"))
    for y in range(board.height):
        for x in range(0, WIDTH, 2):
            data.append(board.kind_at(x, y) | board.kind_at(x + 1, y) << 4)
    data.extend(dealer.named[dealer.named_dealt :])
    if len(data) > MAX_BYTES:
        raise ValueError(f"the game has too many named pieces left to fit in {MAX_BYTES} bytes")
    return bytes(data)


def load(data: bytes) -> "Game | Classic":
    """The game that `dump` saved. Raises ValueError if the data is not such a game."""
    from tetris_core.snapshot_read import read

    return read(data)


def fields(game: "Game | Classic") -> "tuple[tuple[str, int, int], ...]":
    """The name, lowest and highest value of each stored attribute."""
    return _COMMON + (_MODERN if isinstance(game, Game) else _CLASSIC)


def size(highest: int) -> int:
    """The bytes that a stored value takes."""
    return 1 if highest < 1 << 8 else 2 if highest < 1 << 16 else 3 if highest < 1 << 24 else 4
