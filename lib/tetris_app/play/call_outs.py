"""Three short lines beside the well that name what a lock achieved."""

from micropython import const

from tetris_app.ui.text import CENTRE
from tetris_app.ui.theme import ACCENT, TEXT, VALUE
from tetris_core import events

if False:
    from typing import Any

    from tetris_app.play.layout import Box
    from tetris_app.ui.screen import Screen

_SHOW_TICKS = const(100)
_SPINS = (b"", b"T-MINI", b"T-SPIN")
_CLEARS = (b"", b"SINGLE", b"DOUBLE", b"TRIPLE", b"TETRIS")


def _ending_in(words: bytearray, number: int) -> bytearray:
    number = min(number, 99)
    words[-2] = 48 + number // 10 if number > 9 else 32
    words[-1] = 48 + number % 10
    return words


class CallOuts:
    """Shows its news for a moment, and then its resting three lines."""

    def __init__(self, screen: "Screen", box: "Box") -> None:
        letters = box.width // screen.app.font.width
        self.lines = [
            screen.line(letters, box.x, box.y + 8 * screen.unit * row, colour, CENTRE)
            for row, colour in enumerate((ACCENT, VALUE, TEXT))
        ]
        self.resting: tuple[Any, Any, Any] = (b"", b"", b"")
        self._combo = bytearray(b"COMBO00")
        self._sent = bytearray(b"SENT 00")
        self._ticks = 0

    def announce(self, game: "Any", happened: int, sent: int) -> None:
        """Name what the last lock did, if it was anything much. It `sent` this many rows."""
        first = _SPINS[game.last_spin] or (_CLEARS[4] if game.last_lines == 4 else b"")
        second: Any = _CLEARS[game.last_lines] if game.last_spin else b""
        if game.last_b2b:
            second = b"B-TO-B"
        if game.last_perfect:
            second = b"PERFECT"
        third: Any = b"LEVEL\x12" if happened & events.LEVEL else b""
        if game.last_combo:
            third = _ending_in(self._combo, game.last_combo)
        if sent:
            second, third = second or third, _ending_in(self._sent, sent)
        if first or second or third:
            self._write(first, second, third)
            self._ticks = _SHOW_TICKS

    def rest(self, lines: "tuple[Any, Any, Any]", now: bool = False) -> None:
        """Set what shows when there is no news. With `now`, it replaces the news."""
        self.resting = lines
        if now or not self._ticks:
            self._ticks = 0
            self._write(lines[0], lines[1], lines[2])

    def tick(self) -> None:
        if self._ticks:
            self._ticks -= 1
            self.rest(self.resting)

    def _write(self, first: bytes, second: bytes, third: bytes) -> None:
        self.lines[0].write(first)
        self.lines[1].write(second)
        self.lines[2].write(third)
