"""Reads the first release's snapshots. docs/core.md gives the format."""

import struct

from tetris_core.base import MAX_COUNT, MAX_SCORE
from tetris_core.board import HEIGHT, WIDTH, check_range
from tetris_core.game import MAX_LEVEL, SONIC, Game
from tetris_core.modes import MODES, new_game

if False:
    from typing import Any

# Version, mode, start level, length, seed, generator, bag, pieces in it, queue, rows in use.
_HEADER = "<4BQ4H7sBHB"
# Attributes with their ranges. Each is stored less its lowest value, in the fewest bytes.
# fmt: off
_COMMON = (
    ("falling", 0, 1), ("over", 0, 1), ("won", 0, 1), ("shape", 4, 31), ("x", 0, 9), ("y", 0, 39),
    ("score", 0, MAX_SCORE), ("lines", 0, MAX_COUNT), ("pieces", 0, MAX_COUNT),
    ("spawns", 0, MAX_COUNT), ("ticks", 0, MAX_COUNT), ("quads", 0, MAX_COUNT),
    ("faults", 0, MAX_COUNT),
    ("last_lines", 0, 4), ("last_rows", 0, 0xFFFFFF), ("last_perfect", 0, 1),
)
_MODERN = (
    ("level", 1, MAX_LEVEL), ("held", 0, 7), ("can_hold", 0, 1), ("garbage", -1, HEIGHT),
    ("spins", 0, MAX_COUNT), ("last_spin", 0, 2), ("last_b2b", 0, 1), ("last_combo", 0, 255),
    ("wait", 0, 24), ("_soft", 0, SONIC), ("streak", 0, 255), ("difficult", 0, 1),
    ("_floor", 0, 39), ("_lowest", 0, 39), ("_fall", 0, 0xFFFF), ("_rested", 0, 30),
    ("_resets", -1, 15), ("_kick", 0, 5),
)
_CLASSIC = (
    ("level", 0, 0xFFFF), ("wait", 0, 38), ("_buttons", 0, 31), ("_das", 0, 16),
    ("_fall", 0, 96), ("_hang", 0, 96), ("_soft", 0, 2), ("soft_rows", 0, 20),
)
# fmt: on


def read(data: bytes) -> "Any":
    """The game as the bytes have it. `snapshot.load` then checks that it can be played."""
    at = struct.calcsize(_HEADER)
    if len(data) < at:
        raise ValueError("snapshot is cut short")
    header = struct.unpack_from(_HEADER, data)
    check_range("snapshot mode", header[1], 0, 4)
    game = new_game(MODES[header[1]], header[4], header[2], header[3])
    for name, low, high in _COMMON + (_MODERN if isinstance(game, Game) else _CLASSIC):
        size = (len(hex(high - low)) - 1) // 2
        value = int.from_bytes(data[at : at + size], "little") + low
        at += size
        check_range("snapshot " + name, value, low, high)
        setattr(game, name, bool(value) if high == 1 else value)
    cells = header[12] * WIDTH
    if header[12] > HEIGHT or at + cells // 2 > len(data):
        raise ValueError("snapshot is cut short")
    game.board.crop(0)
    for cell in range(cells):
        kind = data[at + cell // 2] >> cell % 2 * 4 & 15
        if kind:
            game.board.fill(cell % WIDTH, cell // WIDTH, kind)
    game.danger = False
    game.judge_danger()
    dealer = game.dealer
    dealer.random.words = list(header[5:9])
    dealer.bag = bytearray(header[9])
    dealer.in_bag, dealer.queue = header[10:12]
    dealer.named = bytes(data[at + cells // 2 :])
    return game
