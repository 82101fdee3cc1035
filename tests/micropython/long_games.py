"""Long seeded games, to compare between interpreters. Runs on CPython, MicroPython and a board.

`summary(name, frames)` plays game after game and returns one line that depends on every frame.
"""

from tetris_core import Board, Game, snapshot
from tetris_core.classic import Classic
from tetris_core.dealer import Random
from tetris_core.finesse import Finesse
from tetris_core.handling import Handling
from tetris_core.modes import new_game
from tetris_core.player import Player

NAMES = ("modern", "classic", "player")
SEEDS = (1, -7, 2**40 + 3, -(10**30), 0)


def _trench():
    """A stack with a gap in the middle, where even random moves clear rows."""
    return Board.from_rows(["####..####", "####...###", "####..####"] * 3)


def _resumed(game, number):
    """Every other game goes through a snapshot first."""
    return snapshot.load(snapshot.dump(game)) if number % 2 else game


class Masher:
    """Makes random moves of every kind, at every level."""

    def __init__(self, seed, number):
        self.game = _resumed(Game(seed, 1 + number * 7 % 20, _trench()), number)
        self.handling = Handling(self.game, 10)
        self.finesse = Finesse(self.game)
        self.random = Random(number)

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
        self.finesse.tick()
        self.handling.tick()
        self.finesse.tick()


class ClassicMasher:
    """Holds random buttons for random times."""

    def __init__(self, seed, number):
        self.game = _resumed(Classic(seed, number * 7 % 20, _trench()), number)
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
    while game.ticks < frames and not game.over:
        driver.frame()
        game.board.read_row(game.ticks % 20, row, 0)
        seen = game.shape + 32 * game.x + 512 * game.y + game.ghost_y() + game.preview(0)
        seen += row[game.ticks % 10] + game.score % 9973 + game.faults + game.remaining()
        digest = (digest * 31 + seen) % 1_000_003
    return digest


def summary(name, frames, before=None, after=None):
    """Play this many frames. Nothing may allocate between the calls to `before` and `after`."""
    make_driver = (Masher, ClassicMasher, Computer)[NAMES.index(name)]
    row = bytearray(10)
    games = digest = lines = pieces = 0
    while frames:
        driver = make_driver(SEEDS[games % len(SEEDS)] + games, games)
        if before:
            before()
        digest = _play(driver, frames, digest, row)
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
