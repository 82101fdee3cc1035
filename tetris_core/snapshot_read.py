"""Rebuilds a game from a snapshot. It is apart so that suspending needs little memory."""

import struct

from tetris_core.board import HEIGHT, WIDTH, Board, check_range
from tetris_core.game import Game
from tetris_core.modes import MODES, new_game
from tetris_core.pieces import GARBAGE, WIDTHS
from tetris_core.snapshot import HEADER, MAX_BYTES, VERSION, fields, size

if False:
    from tetris_core.classic import Classic


def read(data: bytes) -> "Game | Classic":
    """Do the work of `snapshot.load`."""
    at = struct.calcsize(HEADER)
    if not isinstance(data, (bytes, bytearray)) or not at <= len(data) <= MAX_BYTES:
        raise ValueError(f"snapshot must be {at} to {MAX_BYTES} bytes")
    header = struct.unpack_from(HEADER, data)
    if header[0] != VERSION:
        raise ValueError(f"snapshot has version {header[0]}; only version {VERSION} is known")
    check_range("snapshot mode", header[1], 0, len(MODES) - 1)
    game = new_game(MODES[header[1]], header[4], header[2], header[3])
    for name, low, high in fields(game):
        value = int.from_bytes(data[at : at + size(high - low)], "little") + low
        at += size(high - low)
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
        return game.wait > 0
    if not isinstance(game, Game):
        return game.y < 20
    shape, x, y = game.shape, game.x, game.y
    return game.board.fits(shape, x, y) and game.board.landing(shape, x, y) == game.ghost_y()
