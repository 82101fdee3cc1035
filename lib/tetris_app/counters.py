"""The labelled numbers beside the well."""

from micropython import const

from hw.display.painter import Grid
from tetris_app.font import load_sheet
from tetris_app.records import timed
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


# The first has the longest slot. The last is left out where there is no room.
_OF_MODE = {
    "marathon": "SCORE LEVEL LINES BEST",
    "sprint": "TIME LEFT PACE BEST",
    "ultra": "SCORE TIME LINES BEST",
    "dig": "TIME LEFT USED BEST",
    "classic": "SCORE LEVEL LINES BEST",
}


def _read(name: str, game: "Any", best: int) -> int:
    if name == "SCORE":
        return game.score
    if name == "LEVEL":
        return game.level
    if name == "LINES":
        return game.lines
    if name == "TIME":
        return (game.remaining() + 5 if game.tick_limit else game.ticks) // 6
    if name == "LEFT":
        return game.remaining()
    if name == "USED":
        return game.pieces
    # The pace: how far behind an even run at the best time, if the next line were cleared now.
    return (
        (game.ticks - best * min(game.lines + 1, game.length) // game.length) // 6
        if best
        else _NONE
    )


class Counter(Grid):
    """One number, in narrow digits."""

    def __init__(
        self,
        screen: "Screen",
        sheet: "Any",
        slot: "tuple[int, int, int, int]",
        name: str,
        style: int,
    ) -> None:
        x, y, end, digits = slot
        self.name, self.style = name, style
        screen.text(name, x, y, DIM)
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
        self.most = 10 ** (digits - (0, 2, 2)[self.style]) - 1
        if self.style == _CLOCK:
            self.most = min(10 ** (digits - 5) * 600, 1 << 29) - 1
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
        rest = min(abs(value), self.most)
        if self.style != _NUMBER:
            wanted[index] = rest % 10
            wanted[index - 1] = _POINT
            rest //= 10
            index -= 2
        if self.style == _CLOCK:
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
        if self.style == _SIGNED:
            wanted[index] = _MINUS if value < 0 else _PLUS


class Counters:
    """The counters of a game's mode. `best` is the record to beat, or 0."""

    def __init__(self, screen: "Screen", layout: "Layout", game: "Any", best: int) -> None:
        sheet = load_sheet("digits.txt", 75, 8, layout.digit_scale)
        self.all = []
        for slot, name in zip(layout.counters, _OF_MODE[game.mode].split()):  # noqa: B905
            clock = name == "TIME" or name == "BEST" and timed(game.mode)
            style = _CLOCK if clock else _SIGNED if name == "PACE" else _NUMBER
            counter = Counter(screen, sheet, slot, name, style)
            if name == "BEST":
                counter.write((best // 6 if clock else best) or _NONE)
            else:
                self.all.append(counter)
        self.game = game
        self._best = best
        self.tick()

    def tick(self) -> None:
        for counter in self.all:
            value = _read(counter.name, self.game, self._best)
            if value != counter.value:
                counter.write(value)
