"""Three short lines beside the well that name what a lock achieved."""

from micropython import const

from tetris_app.layout import CALL_OUT_COLUMNS
from tetris_app.text import CENTRE
from tetris_app.theme import ACCENT, TEXT, VALUE

if False:
    from typing import Any

    from tetris_app.layout import Layout
    from tetris_app.screen import Screen

_SHOW_TICKS = const(100)
_SPINS = b",T-MINI,T-SPIN".split(b",")
_CLEARS = b",SINGLE,DOUBLE,TRIPLE,TETRIS".split(b",")


class CallOuts:
    """Shows its news for a moment, and then its `resting` three lines."""

    def __init__(self, screen: "Screen", layout: "Layout") -> None:
        x, y = layout.call_out
        self.lines = [
            screen.line(CALL_OUT_COLUMNS, x, y + 8 * layout.unit * row, colour, CENTRE)
            for row, colour in enumerate((ACCENT, VALUE, TEXT))
        ]
        self.resting = (b"", b"", b"")
        self.combo = bytearray(b"COMBO 0")
        self.ticks = 0

    def announce(self, game: "Any", levelled_up: bool) -> None:
        """Name what the last lock did, if it was anything much."""
        first = _SPINS[game.last_spin] or (_CLEARS[4] if game.last_lines == 4 else b"")
        second = _CLEARS[game.last_lines] if game.last_spin else b""
        if game.last_b2b:
            second = b"B-TO-B"
        if game.last_perfect:
            second = b"PERFECT"
        third: "bytes | bytearray" = b"LEVEL\x12" if levelled_up else b""
        if game.last_combo:
            third = self.combo
            combo = min(game.last_combo, 99)
            third[5] = 48 + combo // 10 if combo > 9 else 32
            third[6] = 48 + combo % 10
        if first or second or third:
            self._write(first, second, third)
            self.ticks = _SHOW_TICKS

    def rest(self, lines: "tuple[bytes, bytes, bytes]", now: bool = False) -> None:
        """Set what shows when there is no news. With `now`, it replaces the news."""
        self.resting = lines
        if now or not self.ticks:
            self.ticks = 0
            self._write(lines[0], lines[1], lines[2])

    def tick(self) -> None:
        if self.ticks:
            self.ticks -= 1
            self.rest(self.resting)

    def _write(self, first: bytes, second: bytes, third: "bytes | bytearray") -> None:
        self.lines[0].write(first)
        self.lines[1].write(second)
        self.lines[2].write(third)
