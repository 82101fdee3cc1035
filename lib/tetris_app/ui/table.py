"""Lines of a name on the left and a value on the right, through a window that scrolls."""

from tetris_app.ui.text import END, START, wrap
from tetris_app.ui.theme import CLEAR, DIM, TEXT

if False:
    from tetris_app.ui.screen import Screen

_VALUE_LETTERS = 13


def columns_for(screen: "Screen") -> int:
    """The letters in a line of a table."""
    return min(24, (screen.app.width - 2 * screen.unit) // screen.app.font.width)


def split(name: str, value: str, columns: int) -> "list[tuple[str, str]]":
    """One line, or more where the panel is too narrow for both."""
    lines = [(part, "") for part in wrap(name, columns)]
    if 0 < len(value) <= min(_VALUE_LETTERS, columns - 1 - len(lines[-1][0])):
        lines[-1] = lines[-1][0], value
    elif value:
        lines += [("", part) for part in wrap(value, min(columns, _VALUE_LETTERS))]
    return lines


class Table:
    """As many of `wanted` lines as fit between `top` and `bottom`; `height` says how many."""

    def __init__(self, screen: "Screen", top: int, bottom: int, wanted: int) -> None:
        app, unit = screen.app, screen.unit
        self._ink = app.theme.ink
        columns = columns_for(screen)
        room = (bottom - top) // unit - 1
        self.height = min(wanted, room // 9)
        pitch = min(14, room // self.height) * unit
        y = (top + bottom - pitch * (self.height - 1) - 7 * unit) // 2
        left = (app.width - columns * app.font.width) // 2
        value_letters = min(columns, _VALUE_LETTERS)
        x = left + (columns - value_letters) * app.font.width
        self.lines = [
            (
                screen.line(columns, left, y + row * pitch, DIM, START),
                screen.line(value_letters, x, y + row * pitch, TEXT, END, CLEAR),
            )
            for row in range(self.height)
        ]
        self.top = y
        self.bottom = y + (self.height - 1) * pitch + 8 * unit

    def show(self, row: int, name: str, value: str, colour: int, value_colour: int) -> None:
        left, right = self.lines[row]
        left.write(name)
        left.recolour(self._ink(colour))
        right.write(value)
        right.recolour(self._ink(value_colour, CLEAR))
