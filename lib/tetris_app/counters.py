"""The labelled numbers beside the well."""

from micropython import const

from hw.painter import Grid
from tetris_app.font import load_sheet
from tetris_app.theme import DIM, TEXT, WELL

if False:
    from typing import Any

    from tetris_app.layout import Layout
    from tetris_app.screen import Screen

# The tiles of digits.txt that follow 0 to 9.
_BLANK = const(10)
_COLON = const(11)
_POINT = const(12)
_PLUS = const(13)
_MINUS = const(14)
_NONE = const(-0x3FFFFFFF)

# Ways to write a value.
_NUMBER = const(0)
_CLOCK = const(1)  # tenths of a second, as 1:23.4
_SIGNED = const(2)  # tenths of a second, as +3.4


def _pace(game: "Any", best: int) -> int:
    """Tenths of a second behind an even run at the best time, when the next line is cleared."""
    return (
        (game.ticks - best * min(game.lines + 1, game.length) // game.length) // 6
        if best
        else _NONE
    )


_SCORE = "SCORE", _NUMBER, lambda game, best: game.score
_LEVEL = "LEVEL", _NUMBER, lambda game, best: game.level
_LINES = "LINES", _NUMBER, lambda game, best: game.lines
_LEFT = "LEFT", _NUMBER, lambda game, best: game.remaining()
_USED = "USED", _NUMBER, lambda game, best: game.pieces
_TIME = "TIME", _CLOCK, lambda game, best: game.ticks // 6
_TIME_LEFT = "TIME", _CLOCK, lambda game, best: (game.remaining() + 5) // 6
_PACE = "PACE", _SIGNED, _pace
_BEST_SCORE = "BEST", _NUMBER, lambda game, best: best or _NONE
_BEST_TIME = "BEST", _CLOCK, lambda game, best: best // 6 or _NONE

# The first has the longest slot. The last is left out where there is no room.
_OF_MODE = {
    "marathon": (_SCORE, _LEVEL, _LINES, _BEST_SCORE),
    "sprint": (_TIME, _LEFT, _PACE, _BEST_TIME),
    "ultra": (_SCORE, _TIME_LEFT, _LINES, _BEST_SCORE),
    "dig": (_TIME, _LEFT, _USED, _BEST_TIME),
    "classic": (_SCORE, _LEVEL, _LINES, _BEST_SCORE),
}


class Counter(Grid):
    """One number, in narrow digits."""

    def __init__(
        self, screen: "Screen", sheet: "Any", slot: "tuple[int, int, int, int]", kind: "Any"
    ) -> None:
        x, y, end, digits = slot
        self.caption, self._style, self.read = kind
        screen.text(self.caption, x, y, DIM)
        width = sheet.width // 15
        ink = screen.app.theme.ink(TEXT, WELL)
        y += 9 * screen.unit
        screen.box(
            x - screen.unit,
            y - screen.unit,
            end - x + screen.unit,
            sheet.height + screen.unit,
            WELL,
        )
        super().__init__(sheet, ink, (width, sheet.height), (digits, 1), end - digits * width, y)
        screen.app.painter.add(self)
        self._most = 10 ** (digits - (0, 2, 2)[self._style]) - 1
        if self._style == _CLOCK:
            self._most = min(10 ** (digits - 5) * 600, 1 << 29) - 1
        self.value = _NONE + 1

    def write(self, value: int) -> None:
        self.value = value
        wanted = self.wanted
        for index in range(self.columns):
            wanted[index] = _BLANK
        self.dirty = 1
        index = self.columns - 1
        if value == _NONE:
            wanted[index] = _MINUS
            return
        rest = min(abs(value), self._most)
        if self._style != _NUMBER:
            wanted[index] = rest % 10
            wanted[index - 1] = _POINT
            rest //= 10
            index -= 2
        if self._style == _CLOCK:
            wanted[index] = rest % 10
            wanted[index - 1] = rest % 60 // 10
            wanted[index - 2] = _COLON
            rest //= 60
            index -= 3
        while True:
            wanted[index] = rest % 10
            rest //= 10
            index -= 1
            if not rest:
                break
        if self._style == _SIGNED:
            wanted[index] = _MINUS if value < 0 else _PLUS


class Counters:
    """The counters of a game's mode. `best` is the record to beat, or 0."""

    def __init__(self, screen: "Screen", layout: "Layout", game: "Any", best: int) -> None:
        sheet = load_sheet("digits.txt", 75, 8, layout.digit_scale)
        kinds = zip(layout.counters, _OF_MODE[game.mode])  # noqa: B905
        self.all = [Counter(screen, sheet, slot, kind) for slot, kind in kinds]
        self._game = game
        self._best = best
        self.tick()

    def tick(self) -> None:
        for counter in self.all:
            value = counter.read(self._game, self._best)
            if value != counter.value:
                counter.write(value)
