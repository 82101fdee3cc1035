"""Long seeded games, to compare between interpreters. Runs on CPython, MicroPython and a board.

`summary(name, frames)` plays game after game and returns one line that depends on every frame.
"""

from tetris_core import Board, Game, moves, snapshot
from tetris_core.classic import Classic
from tetris_core.dealer import Random
from tetris_core.finesse import Finesse
from tetris_core.handling import Handling
from tetris_core.modes import load, new_game
from tetris_core.player import Player

NAMES = (
    "modern",
    "classic",
    "player",
    "blitz",
    "survival",
    "master",
    "combo",
    "zen",
    "trainer",
    "puzzle",
)
SEEDS = (1, -7, 2**40 + 3, -(10**30), 0)


def _trench():
    """A stack with a gap in the middle, where even random moves clear rows."""
    return Board.from_rows(["####..####", "####...###", "####..####"] * 3)


def _resumed(game, number):
    """Two games in three go through a snapshot or a copy first."""
    if number % 3 == 1:
        return snapshot.load(snapshot.dump(game))
    return game.copy() if number % 3 else game


class Masher:
    """Makes random moves of every kind, at every level."""

    def __init__(self, seed, number):
        self.game = _resumed(self.start(seed, number), number)
        self.handling = Handling(self.game, 10)
        self.finesse = Finesse(self.game)
        self.random = Random(number)

    def start(self, seed, number):
        return Game(seed, 1 + number * 7 % 20, _trench())

    def frame(self):
        roll = self.random.below(32)
        if roll < 6:
            self.finesse.press()
        if roll < 2:
            self.game.shift(roll * 2 - 1)
        elif roll < 6:
            self.handling.turn(roll % 2 * 2 - 1)
        elif roll == 6:
            self.handling.hold()
        elif roll == 7:
            self.handling.drop()
        elif roll == 8:
            self.game.step_down()
        elif roll < 12:
            self.game.soft_drop((0, 20, 9999)[roll - 9])
        elif roll == 12 and not self.random.below(8):
            self.game.play(moves.UNDO if self.random.below(4) else moves.RECEIVE + 2)
        self.finesse.tick()
        self.handling.tick()
        self.finesse.tick()


class ModeMasher(Masher):
    """One mode, at each of its choices in turn: the computer for a while, then random moves."""

    def __init__(self, seed, number, mode):
        self.mode = mode
        super().__init__(seed, number)
        self.player = Player(self.game)
        self.good_ticks = (300, 0, 12_000)[number // 2 % 3]

    def start(self, seed, number):
        options = load(self.mode).options
        choices = {option.key: option.values[number % len(option.values)] for option in options}
        return new_game(self.mode, seed, **choices)

    def frame(self):
        game = self.game
        if game.ticks >= self.good_ticks:
            Masher.frame(self)
            return
        while game.falling and self.player.think() and self.player.move():
            pass
        game.tick()


class ClassicMasher:
    """Holds random buttons for random times."""

    def __init__(self, seed, number):
        if number % 2:
            game = new_game("classic", seed, number * 7 % 20, 25, height=number % 5)
        else:
            game = Classic(seed, number * 7 % 20, _trench())
        self.game = _resumed(game, number)
        self.random = Random(number)
        self.buttons = 0

    def frame(self):
        if not self.random.below(12):
            self.buttons = (0, 1, 2, 4, 4, 4, 8, 16, 9, 31)[self.random.below(10)]
        self.game.tick(self.buttons)


class Computer:
    """The computer player, in each modern mode in turn."""

    def __init__(self, seed, number):
        self.game = new_game(("dig", "sprint", "marathon", "ultra")[number % 4], seed)
        self.player = Player(self.game)

    def frame(self):
        if self.player.think():
            self.player.move()
        self.game.tick()


def _play(driver, frames, digest, row):
    game = driver.game
    rules = game.rules
    while game.ticks < frames and not game.over:
        driver.frame()
        game.board.read_row(game.ticks % 20, row, 0)
        seen = game.shape + 32 * game.x + 512 * game.y + game.ghost_y() + game.preview(0)
        seen += row[game.ticks % 10] + game.score % 9973 + game.faults + game.remaining()
        seen += game.take_events()
        if rules:
            for figure in rules.counters:
                seen += figure.read(game) % 9973
            for line in rules.note:
                seen += line[0] if line else 0
        digest = (digest * 31 + seen) % 1_000_003
    return digest


def summary(name, frames, before=None, after=None):
    """Play this many frames. Nothing may allocate between the calls to `before` and `after`."""
    drivers = {"modern": Masher, "classic": ClassicMasher, "player": Computer}
    row = bytearray(10)
    most_frames = frames // 4 if name == "zen" else frames  # of one game: Zen has no end
    games = digest = lines = pieces = 0
    while frames:
        seed = SEEDS[games % len(SEEDS)] + games
        driver = drivers[name](seed, games) if name in drivers else ModeMasher(seed, games, name)
        if before:
            before()
        try:
            digest = _play(driver, min(frames, most_frames), digest, row)
        finally:
            if after:
                after()
        game = driver.game
        games += 1
        frames -= game.ticks
        lines += game.lines
        pieces += game.pieces
    rows = list(game.board.rows)[: game.board.height]
    totals = f"games={games} pieces={pieces} lines={lines} digest={digest}"
    return f"{name} {totals} score={game.score} rows={rows}"
