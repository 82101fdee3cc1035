"""The game against a slow, plain model that keeps a grid of cells and shares no code with it."""

import math

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.helpers import MOVES, name
from tetris_core import Board, Game

PICTURES = {
    "I": "..../####/..../....",
    "J": "#../###/...",
    "L": "..#/###/...",
    "O": "##/##",
    "S": ".##/##./...",
    "T": ".#./###/...",
    "Z": "##./.##/...",
}
# The other way to write SRS: a kick is the old state's offset less the new state's.
OFFSETS = [
    [(0, 0), (0, 0), (0, 0), (0, 0), (0, 0)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (0, 0), (0, 0), (0, 0), (0, 0)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
]
I_OFFSETS = [
    [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
    [(0, 0), (1, 0), (1, 0), (1, 1), (1, -2)],
    [(0, 0), (2, 0), (-1, 0), (2, -1), (-1, -1)],
    [(0, 0), (0, 0), (0, 0), (0, -2), (0, 1)],
]
POINTS = [[0, 100, 300, 500, 800], [100, 200, 400], [400, 800, 1200, 1600]]


class Model:
    def __init__(self, rows, pieces, level):
        self.grid = {
            (x, y): "#" for y, row in enumerate(rows[::-1]) for x in range(10) if row[x] == "#"
        }
        self.queue = list(pieces)
        self.level = self.start = level
        self.score = self.lines = self.combo = 0
        self.held = self.over = self.used_hold = self.difficult = self.soft = False
        self.spawn(self.queue.pop(0))

    def cells(self, dx=0, dy=0, turns=0):
        rows = PICTURES[self.piece].split("/")
        for _ in range((self.turns + turns) % 4):
            rows = list(zip(*rows[::-1], strict=True))
        filled = [(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#"]
        return sorted((self.left + dx + x, self.top + dy - y) for x, y in filled)

    def solid(self, x, y):
        return not (0 <= x < 10 and 0 <= y < 40) or (x, y) in self.grid

    def fits(self, *change):
        return not any(self.solid(*cell) for cell in self.cells(*change))

    def spawn(self, piece):
        self.piece, self.turns, self.left, self.top = piece, 0, 4 if piece == "O" else 3, 21
        self.falling = self.fits()
        self.over = not self.falling
        self.lowest, self.gravity = 99, 0
        if self.falling:
            self.top -= self.fits(0, -1)
            self.moved(None)

    def moved(self, kick):
        self.kick = kick
        bottom = min(y for _, y in self.cells())
        if bottom < self.lowest:
            self.lowest, self.timer, self.moves, self.has_rested = bottom, 0, 0, False
        if not self.fits(0, -1):
            self.has_rested, self.gravity = True, 0
            if self.moves >= 15:
                self.lock()

    def steer(self, dx, dy, turns, kick):
        if not self.fits(dx, dy, turns):
            return False
        self.left, self.top, self.turns = self.left + dx, self.top + dy, (self.turns + turns) % 4
        self.timer = 0
        self.moves += self.has_rested
        self.moved(kick)
        return True

    def turn(self, turns):
        table = I_OFFSETS if self.piece == "I" else OFFSETS
        pairs = enumerate(zip(table[self.turns], table[(self.turns + turns) % 4], strict=True), 1)
        any(self.steer(a[0] - b[0], a[1] - b[1], turns, test) for test, (a, b) in pairs)

    def fall(self, rows, points):
        while rows and self.falling and self.fits(0, -1):
            rows, self.top, self.score = rows - 1, self.top - 1, self.score + points
            self.moved(None)

    def spin(self):
        around = [(0, 0), (2, 0), (2, -2), (0, -2)]  # clockwise from the top left
        corners = [self.solid(self.left + x, self.top + y) for x, y in around]
        if self.piece != "T" or not self.kick or sum(corners) < 3:
            return 0
        return 2 if self.kick == 5 or corners[self.turns] and corners[(self.turns + 1) % 4] else 1

    def lock(self):
        spin = self.spin()
        self.grid.update(dict.fromkeys(self.cells(), self.piece))
        self.falling = self.used_hold = False
        self.over = all(y >= 20 for _, y in self.cells())
        if self.over:
            return
        full = [y for y in range(40) if all((x, y) in self.grid for x in range(10))]
        kept = [(x, y, piece) for (x, y), piece in self.grid.items() if y not in full]
        self.grid = {(x, y - sum(row < y for row in full)): piece for x, y, piece in kept}
        points = POINTS[spin][len(full)]
        if full:
            difficult = len(full) == 4 or spin > 0
            chained, self.difficult = difficult and self.difficult, difficult
            points = points * (1.5 if chained else 1) + 50 * self.combo
            if not self.grid:
                points += [800, 1200, 1800, 3200 if chained else 2000][len(full) - 1]
        self.combo = self.combo + 1 if full else 0
        self.score += points * self.level
        self.lines += len(full)
        self.level = min(20, max(self.start, 1 + self.lines // 10))
        self.wait = 24 if full else 6

    def tick(self):
        if not self.falling:
            self.wait -= 1
            if not self.wait:
                self.spawn(self.queue.pop(0))
        elif self.fits(0, -1):
            seconds = (0.8 - 0.007 * (self.level - 1)) ** (self.level - 1)
            self.gravity += math.ceil(65536 / 60 / seconds) * (20 if self.soft else 1)
            rows, self.gravity = divmod(self.gravity, 65536)
            self.fall(rows, self.soft)
        else:
            self.timer += 1
            if self.timer == 30:
                self.lock()

    def do(self, move):
        if move == "soft":
            self.soft = not self.soft
        elif move == "tick" and not self.over:
            self.tick()
        elif not self.falling:
            return
        elif move in ("left", "right"):
            self.steer(1 if move == "right" else -1, 0, 0, None)
        elif move in ("cw", "ccw"):
            self.turn(1 if move == "cw" else -1)
        elif move in ("down", "sonic"):
            self.fall(1 if move == "down" else 40, 1)
        elif move == "drop":
            self.fall(40, 2)
            if self.falling:
                self.lock()
        elif not self.used_hold:
            incoming, self.held, self.used_hold = self.held or self.queue.pop(0), self.piece, True
            self.spawn(incoming)


@st.composite
def row_with_a_gap(draw):
    start, width = draw(st.integers(2, 6)), draw(st.integers(1, 4))
    return ("#" * start + "." * width).ljust(10, "#")


PHRASES = [
    *(["left"], ["right"], ["cw"], ["ccw"], ["down"], ["hold"], ["soft"], ["tick"]),
    *(["left"] * 5, ["right"] * 5, ["tick"] * 29, ["left", "right", "cw", "ccw"] * 3),
    *(["sonic", "cw"], ["sonic", "ccw"], ["drop"] + ["tick"] * 24),
]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    rows=st.lists(row_with_a_gap(), max_size=20),
    pieces=st.text("IJLOSTTZ", min_size=1, max_size=7),
    level=st.integers(1, 20),
    phrases=st.lists(st.sampled_from(PHRASES), min_size=25, max_size=50),
)
def test_the_game_agrees_with_the_model(rows, pieces, level, phrases):
    game = Game(level=level, board=Board.from_rows(rows), pieces=pieces * 200)
    model = Model(rows, pieces * 200, level)
    for phrase in phrases:
        for move in phrase:
            model.do(move)
            if move == "soft":
                game.soft_drop(20 * model.soft)
            else:
                MOVES[move](game)
            assert (name(game.kind), game.cells()) == (model.piece, model.cells())
            for key in ("falling", "over", "score", "lines", "level"):
                assert getattr(game, key) == getattr(model, key), key
        assert_same_cells(game.board, model.grid)


def assert_same_cells(board, grid):
    everywhere = [(x, y) for x in range(10) for y in range(26)]
    assert {(x, y) for x, y in everywhere if board.rows[y] >> x & 1} == set(grid)
    kinds = {cell: " IJLOSTZ#"[board.kind_at(*cell)] for cell in everywhere}
    assert {cell: kind for cell, kind in kinds.items() if kind != " "} == grid
    assert board.height == max((y + 1 for _, y in grid), default=0)
