"""Classic: score under the 8-bit rules, until the end (A-type) or for 25 lines (B-type)."""

from tetris_core import classic
from tetris_core.board import WIDTH
from tetris_core.figures import LEFT, LEVEL, LINES, PIECES, QUADS, SCORE, SPEED, Figure
from tetris_core.mode import Mode, Option

_ROWS = (0, 3, 5, 8, 10, 12)  # of garbage, by height
_HEIGHT = Figure("HEIGHT", lambda game: game.rules.choices["height"])


class Classic(Mode):
    about = "No hold, ghost or hard drop. Score!"
    options = (
        Option("level", "LEVEL", "Speed to start at", range(20)),
        Option("length", "TYPE", "A: no end B: 25 rows", (0, 25), {0: "A", 25: "B"}),
        Option("height", "HEIGHT", "Garbage, in type B", range(len(_ROWS))),
    )
    results = (LINES, PIECES, SPEED, QUADS)
    tabled_by = ("length",)
    tables = {(0,): 4, (25,): 12}

    def __init__(self, choices: "dict[str, int]") -> None:
        super().__init__(choices)
        if choices["length"]:
            self.about = "Clear 25 lines at one speed. No hold."
            self.counters = (SCORE, LEVEL, LEFT)
            self.beside = (LEVEL, _HEIGHT)

    def start(self, seed: int) -> classic.Classic:
        return classic.Classic(seed, self.choices["level"])

    def set_up(self, game: classic.Classic, level: int, lines: int, height: int) -> None:
        if not lines:
            return
        game.line_goal = lines
        game.level_rises = False
        for y in range(_ROWS[height]):
            filled = game.holes.below(1 << WIDTH) & ~(1 << game.holes.below(WIDTH))
            for x in range(WIDTH):
                if filled >> x & 1:
                    game.board.fill(x, y)

    def on_lock(self, game: classic.Classic) -> None:
        if not game.remaining():
            game.add_score(1000 * (game.level % 10 + self.choices["height"]))
            game.end(True)


MODE = Classic
