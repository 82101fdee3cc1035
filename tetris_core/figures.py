"""The figures that modes show and rank: what each is called, how it is read and how written."""

if False:
    from collections.abc import Callable
    from typing import Any

# Ways to write a value. CLOCK and AHEAD take ticks; WORD takes an index into the figure's `words`.
NUMBER, CLOCK, AHEAD, HUNDREDTHS, WORD = range(5)
NO_VALUE = -0x3FFFFFFF


class Figure:
    """`read` takes a game. A counter's `name` has up to five letters; any other, thirteen.

    `short` is its name in a table of records.
    """

    def __init__(
        self,
        name: str,
        read: "Callable[[Any], int]",
        style: int = NUMBER,
        words: "tuple[bytes, ...]" = (),
        short: str = "",
    ) -> None:
        self.name = name
        self.short = short or name
        self.read = read
        self.style = style
        self.words = words

    def text(self, value: int) -> str:
        if self.style == CLOCK:
            return f"{value // 3600}:{value // 60 % 60:02}.{value % 60 * 100 // 60:02}"
        if self.style == HUNDREDTHS:
            return f"{value // 100}.{value % 100:02}"
        if self.style == WORD and value < len(self.words):
            return self.words[value].decode()
        return str(value)


def _pace(game: "Any") -> int:
    """How far behind an even run at the best time, if the next line were cleared now."""
    best = game.rules.best
    if not best:
        return NO_VALUE
    return game.ticks - best * min(game.lines + 1, game.line_goal) // game.line_goal


SCORE = Figure("SCORE", lambda game: game.score)
LEVEL = Figure("LEVEL", lambda game: game.level)
LINES = Figure("LINES", lambda game: game.lines)
TIME = Figure("TIME", lambda game: game.ticks, CLOCK)
# A counter drops what is under a tenth of a second, and a countdown should reach 0 only at its end.
TIME_LEFT = Figure("TIME", lambda game: game.remaining() + 5, CLOCK)
LEFT = Figure("LEFT", lambda game: game.remaining())
PACE = Figure("PACE", _pace, AHEAD)
PIECES = Figure("PIECES", lambda game: game.pieces, short="PCS")
SPEED = Figure(
    "PIECES/SEC", lambda game: game.pieces * 6000 // max(1, game.ticks), HUNDREDTHS, short="PPS"
)
QUADS = Figure("TETRISES", lambda game: game.quads)
SPINS = Figure("T-SPINS", lambda game: game.spins)
FAULTS = Figure("EXTRA PRESSES", lambda game: game.faults)
