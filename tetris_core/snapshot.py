"""A game as a few bytes, from which it continues exactly. docs/core.md gives the format."""

from tetris_core import modes
from tetris_core.base import MAX_COUNT, MAX_SCORE
from tetris_core.board import HEIGHT, VISIBLE_ROWS, WIDTH, Board, check_range
from tetris_core.dealer import SEEDS
from tetris_core.game import BY_LEVEL, MAX_GRAVITY, MAX_INCOMING, MAX_LEVEL, SONIC, Game
from tetris_core.pieces import GARBAGE, HEIGHTS, WIDTHS

if False:
    from typing import Any

    Fields = tuple[tuple[str, int, int], ...]

VERSION = 2
MAX_BYTES = 300  # for each well
_HEADER_BYTES = 10  # the version, the mode's number and the seed

# Attributes with their ranges. Add new ones at the end, and never change a lowest value.
# fmt: off
_COMMON = (
    ("falling", 0, 1), ("over", 0, 1), ("won", 0, 1), ("danger", 0, 1),
    ("shape", 4, 31), ("x", 0, 9), ("y", 0, 39), ("level", 0, 0xFFFF), ("wait", 0, 0xFFFF),
    ("score", 0, MAX_SCORE), ("lines", 0, MAX_COUNT), ("pieces", 0, MAX_COUNT),
    ("spawns", 0, MAX_COUNT), ("ticks", 0, MAX_COUNT), ("quads", 0, MAX_COUNT),
    ("faults", 0, MAX_COUNT), ("soft_rows", 0, MAX_COUNT),
    ("last_lines", 0, 4), ("last_rows", 0, 0xFFFFFF), ("last_perfect", 0, 1),
)
_MODERN = _COMMON + (
    ("held", 0, 7), ("can_hold", 0, 1), ("garbage", -1, HEIGHT), ("spins", 0, MAX_COUNT),
    ("last_spin", 0, 2), ("last_b2b", 0, 1), ("last_combo", 0, MAX_COUNT), ("last_drop", 0, 39),
    ("streak", 0, MAX_COUNT), ("difficult", 0, 1), ("incoming", 0, MAX_INCOMING),
    ("last_attack", 0, 255), ("attack", 0, MAX_COUNT), ("sent", 0, MAX_COUNT),
    ("gravity", BY_LEVEL, MAX_GRAVITY), ("lock_ticks", 0, 0xFFFF), ("entry_ticks", 1, 0xFFFF),
    ("clear_ticks", 1, 0xFFFF), ("_soft", 0, SONIC), ("_floor", 0, 39), ("_lowest", 0, 63),
    ("_fall", 0, 0xFFFF), ("_rested", 0, 0xFFFF), ("_resets", -1, 15), ("_kick", 0, 5),
)
_CLASSIC = _COMMON + (
    ("_down", 0, 31), ("_buttons", 0, 31), ("_das", 0, 16), ("_fall", 0, 96), ("_hang", 0, 96),
    ("_soft", 0, 2),
)
# fmt: on


def dump(game: "Any") -> bytes:
    """The whole state of a game, in at most MAX_BYTES for each of its wells."""
    rules = game.rules
    out = _Writer(bytes([VERSION, modes.number_of(game.mode)]))
    out.data.extend((game.seed % SEEDS).to_bytes(8, "little"))
    # A game with no mode comes back as an endless Marathon, or as Classic's A-type.
    out.numbers(rules.values() if rules else [game.start_level, 0])
    out.fields(rules, rules.kept if rules else ())
    wells = [game, rules.opponent] if rules and rules.opponent else [game]
    out.bits(len(wells) - 1, 1)
    for well in wells:
        out.well(well)
    if len(out.data) > MAX_BYTES * len(wells):
        raise ValueError(f"the game has too many named pieces left to fit in {MAX_BYTES} bytes")
    return bytes(out.data)


def load(data: bytes) -> "Any":
    """The game that `dump` saved, in any version. Raises ValueError if the data is not one."""
    if not isinstance(data, (bytes, bytearray)) or not _HEADER_BYTES < len(data) <= 2 * MAX_BYTES:
        raise ValueError(f"snapshot must be {_HEADER_BYTES + 1} to {2 * MAX_BYTES} bytes")
    if data[0] == VERSION:
        reader = _Reader(data)
        seed = int.from_bytes(data[2:_HEADER_BYTES], "little")
        wells = reader.wells(modes.restart(data[1], seed, reader.numbers()))
    elif data[0] == 1:
        from tetris_core import snapshot_v1

        wells = [snapshot_v1.read(data)]
    else:
        raise ValueError(f"snapshot has version {data[0]}; only 1 to {VERSION} are known")
    for well in wells:
        well.kind = well.shape >> 2
        if not (_can_deal(well) and _can_go_on(well)):
            raise ValueError("snapshot contradicts itself")
    game = wells[0]
    game.rules.on_load(game)
    for well in wells:
        well.events = 0
    return game


class _Writer:
    def __init__(self, header: bytes) -> None:
        self.data = bytearray(header)
        self._free = 0  # bits, in the last byte

    def bits(self, value: int, count: int) -> None:
        while count > self._free:
            if self._free:
                self.data[-1] |= value << 8 - self._free & 255
            value >>= self._free
            count -= self._free
            self.data.append(0)
            self._free = 8
        self.data[-1] |= value << 8 - self._free
        self._free -= count

    def numbers(self, values: "list[int]") -> None:
        for value in [len(values)] + values:
            while value > 0:
                self.bits((value & 7) << 1 | 1, 4)
                value >>= 3
            self.bits(0, 1)

    def fields(self, owner: "Any", fields: "Fields") -> None:
        self.numbers([getattr(owner, name) - low for name, low, _ in fields])

    def well(self, game: "Any") -> None:
        dealer, board = game.dealer, game.board
        self.fields(game, _MODERN if isinstance(game, Game) else _CLASSIC)
        for word in dealer.random.words + game.holes.words + [dealer.queue]:
            self.bits(word, 16)
        for kind in list(dealer.bag) + [dealer.in_bag]:
            self.bits(kind, 3)
        self.numbers(list(dealer.named[dealer.named_dealt :]))
        self.bits(board.height, 6)
        row = bytearray(WIDTH)
        for y in range(board.height):
            board.read_row(y, row, 0)
            kinds = [kind for kind in row if kind]
            coloured = kinds != [GARBAGE] * len(kinds)
            self.bits(board.rows[y] | coloured << WIDTH, WIDTH + 1)
            for kind in kinds if coloured else ():
                self.bits(kind - 1, 3)


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = _HEADER_BYTES
        self._ahead = self._count = 0  # bits that were fetched and not yet used

    def bits(self, count: int) -> int:
        while self._count < count:
            if self._at == len(self._data):
                raise ValueError("snapshot is cut short")
            self._ahead |= self._data[self._at] << self._count
            self._at += 1
            self._count += 8
        value = self._ahead & (1 << count) - 1
        self._ahead >>= count
        self._count -= count
        return value

    def number(self) -> int:
        value = shift = 0
        while self.bits(1):
            check_range("snapshot number's length", shift, 0, 27)
            value |= self.bits(3) << shift
            shift += 3
        return value

    def numbers(self) -> "list[int]":
        return [self.number() for _ in range(self.number())]

    def fields(self, owner: "Any", fields: "Fields") -> None:
        values = self.numbers()
        check_range("snapshot field count", len(values), 0, len(fields))
        for index, value in enumerate(values):
            name, low, high = fields[index]
            value += low
            if value > high:
                raise ValueError(f"snapshot has an impossible {name}")
            setattr(owner, name, bool(value) if isinstance(getattr(owner, name), bool) else value)

    def wells(self, game: "Any") -> "list[Any]":
        self.fields(game.rules, game.rules.kept)
        wells = [game, game.rules.opponent] if self.bits(1) else [game]
        if wells[-1] is not (game.rules.opponent or game):
            raise ValueError("snapshot has the wrong number of wells")
        for well in wells:
            self.well(well)
        if self._at != len(self._data):
            raise ValueError("snapshot has bytes after its end")
        return wells

    def well(self, game: "Any") -> None:
        dealer = game.dealer
        self.fields(game, _MODERN if isinstance(game, Game) else _CLASSIC)
        for random in dealer.random, game.holes:
            random.words = [self.bits(16) for _ in range(4)]
        dealer.queue = self.bits(16)
        dealer.bag = bytearray([self.bits(3) for _ in range(7)])
        dealer.in_bag = self.bits(3)
        dealer.named = bytes([min(kind, 255) for kind in self.numbers()])
        dealer.named_dealt = 0
        self.board(game.board)

    def board(self, board: Board) -> None:
        board.crop(0)
        row = bytearray(WIDTH)
        height = self.bits(6)
        check_range("snapshot height", height, 0, HEIGHT)
        for y in range(height):
            filled = self.bits(WIDTH + 1)
            for x in range(WIDTH):
                row[x] = filled >> x & 1 and (self.bits(3) + 1 if filled >> WIDTH else GARBAGE)
            board.write_row(y, row, 0)


def _can_deal(game: "Any") -> bool:
    dealer = game.dealer
    coming = [game.preview(i) for i in range(game.previews)] + list(dealer.named)
    if not (min(coming) or dealer.runs_out) or max(coming) > 7 or dealer.queue >> 3 * game.previews:
        return False
    return sorted(dealer.bag) == list(range(1, 8)) and dealer.in_bag < 7


def _can_go_on(game: "Any") -> bool:
    shape, x, y = game.shape, game.x, game.y
    modern = isinstance(game, Game)
    if x + WIDTHS[shape] > WIDTH or y + HEIGHTS[shape] > HEIGHT:
        return False
    if game.over:
        return not game.falling
    if game.won or 0 < game.tick_limit <= game.ticks:
        return False
    if modern and game.gravity == BY_LEVEL and not 1 <= game.level <= MAX_LEVEL:
        return False
    if not game.falling:
        return game.wait > 0
    if not modern:
        return y < VISIBLE_ROWS
    return game.board.fits(shape, x, y) and game.board.landing(shape, x, y) == game.ghost_y()
