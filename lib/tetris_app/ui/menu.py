"""A screen that is a list of rows, and scrolls. Down and A are enough to work it."""

from hw.input.buttons import DOWN, LEFT, NOTHING, RIGHT, START, UP, A, B
from hw.input.repeat import Repeat
from tetris_app.ui import text
from tetris_app.ui.page import Page
from tetris_app.ui.table import Table, columns_for, split
from tetris_app.ui.theme import ACCENT, DIM, TEXT, VALUE

if False:
    from collections.abc import Callable
    from typing import Any


class Row:
    """A chooses it, or steps its value as left and right do. With no `hint` it is only read."""

    def __init__(
        self,
        label: str,
        hint: "str | None",
        choose: "Callable[[], object] | None" = None,
        value: "Callable[[], str] | str" = "",
        step: "Callable[[int], object] | None" = None,
    ) -> None:
        self.label = label
        self.hint = hint
        self.choose = choose
        self.value = value
        self.step = step


class Menu(Page):
    """A subclass calls `lay_out` with its rows, and says what `back` does."""

    def __init__(self, app: "Any", heading: str) -> None:
        super().__init__(app, heading)
        self.rows: list[Row] = []
        self.cursor = self._first_line = 0
        self._columns = columns_for(self) - 1  # after the cursor
        self._repeat = Repeat(400, 120)

    def link(self, label: str, hint: str, screen: str, argument: "Any" = None) -> Row:
        """A row that opens another screen."""
        return Row(label, hint, lambda: self.app.go(screen, argument))

    def room(self) -> int:
        """How many lines can be seen at once."""
        return ((self.bottom - self.top) // self.unit - 1) // 9

    def lines_of(self, row: Row, here: bool = False) -> "list[tuple[str, str]]":
        value = row.value if isinstance(row.value, str) else row.value()
        if row.step:
            value = text.LESS + value + text.MORE if here else " " + value + " "
        return split(row.label, value, self._columns)

    def lay_out(self, rows: "list[Row]", label: "str | None" = None) -> None:
        """Draw the rows, with the cursor on the one of this label or else the first."""
        self.rows = rows
        open_rows = [index for index, row in enumerate(rows) if row.hint is not None]
        self.cursor = ([index for index in open_rows if rows[index].label == label] + open_rows)[0]
        lines = sum([len(self.lines_of(row)) for row in rows])
        self._table = Table(self, self.top, self.bottom, lines)
        grids = self.app.painter.grids
        for line in self.footer_lines:  # to the back, so that the cursor is painted before its help
            grids.remove(line)
            grids.append(line)
        self.redraw()

    def redraw(self) -> None:
        """Bring every row and the help up to date, with the cursor's row in view."""
        lines: list[list[Any]] = []
        for index, row in enumerate(self.rows):
            here = index == self.cursor
            if here:
                start = len(lines)
            colour = ACCENT if here else DIM if row.hint is None else TEXT
            mark = text.CURSOR if here else " "
            for name, value in self.lines_of(row, here):
                lines.append([mark, name, value, colour, VALUE if row.step else TEXT])
                mark = " "
            if here:
                end = len(lines)
        height = self._table.height
        # A line beyond the cursor stays in view, and the arrow that says there are more goes there.
        first = min(max(self._first_line, end + 1 - height), start - 1, len(lines) - height)
        first = self._first_line = max(0, first, min(start, end - height))
        seen = lines[first : first + height]
        if first and seen[0][0] == " ":
            seen[0][0] = text.UP
        if first + height < len(lines) and seen[-1][0] == " ":
            seen[-1][0] = text.DOWN
        seen += [["", "", "", TEXT, TEXT]] * (height - len(seen))
        for place, (mark, name, value, colour, value_colour) in enumerate(seen):
            self._table.show(place, mark + name, value, colour, value_colour)
        self.say(self.rows[self.cursor].hint or "")

    def back(self) -> None:
        """B was pressed."""

    def press(self, button: int) -> None:
        self._repeat.start(button if button <= DOWN else NOTHING, self.app.buttons.when)
        self._act(button)

    def release(self, button: int) -> None:
        if button == self._repeat.button:
            self._repeat.button = NOTHING

    def work(self, now: int) -> bool:
        if self._repeat.due(now):
            self._act(self._repeat.button)
        return False

    def _act(self, button: int) -> None:
        row = self.rows[self.cursor]
        if button in (UP, DOWN):
            self._move(1 if button == DOWN else -1)
        elif button == B:
            self.back()
            return
        elif row.step and button in (LEFT, RIGHT, A):
            row.step(-1 if button == LEFT else 1)
        elif row.choose and button in (A, START):
            self.app.click(True)
            row.choose()
            return
        else:
            return
        self.redraw()
        self.app.click(False)

    def _move(self, direction: int) -> None:
        while True:
            self.cursor = (self.cursor + direction) % len(self.rows)
            if self.rows[self.cursor].hint is not None:
                return
