"""A screen that is a list of entries. Down and A are enough to work it."""

from hw.input.buttons import DOWN, LEFT, NOTHING, RIGHT, START, UP, A, B
from hw.input.repeat import Repeat
from tetris_app import font, sound
from tetris_app.page import Page
from tetris_app.text import END
from tetris_app.theme import ACCENT, TEXT, VALUE

if False:
    from typing import Any

    from tetris_app.app import App


class Menu(Page):
    """An entry is ("NAME: help", choice). A subclass says what `choose` and `back` do.

    An entry whose choice is an int, such as a setting's id, is a value that left, right and A step.
    """

    def __init__(self, app: "App", heading: str) -> None:
        super().__init__(app, heading)
        self.cursor = 0
        self.repeat = Repeat(400, 120)

    def lay_out(self, entries: "Any", top: int, bottom: int, cursor: int = 0) -> None:
        """Draw the entries, spread between `top` and `bottom`."""
        unit, letter = self.unit, self.app.font.width
        pitch = min(15, (bottom - top) // unit // len(entries)) * unit
        y = (top + bottom - pitch * (len(entries) - 1) - 7 * unit) // 2
        self.entries = entries = [words.split(": ", 1) + [choice] for words, choice in entries]
        self.rows = []
        for name, _, choice in entries:
            value = None
            if self.value(choice):
                width = min(9, self.columns - len(name) - 1)
                x = self.left + (self.columns - width) * letter
                value = self.line(width, x, y, VALUE, END)
            self.rows.append((self.line(len(name) + 1, self.left, y, TEXT), value))
            y += pitch
        grids = self.app.painter.grids
        grids.remove(self._footer)  # to the back, so that the cursor is painted before its help
        grids.append(self._footer)
        self.cursor = cursor
        self.redraw()

    def redraw(self) -> None:
        """Bring every row and the help up to date."""
        for index in range(len(self.entries)):
            self._draw_row(index)

    def value(self, choice: "Any") -> str:
        """What to show on the right of an entry, or ""."""
        return ""

    def choose(self, choice: "Any") -> None:
        """A or Start was pressed on an entry that is not a value."""

    def adjust(self, key: int, direction: int) -> None:
        """Step a value on, or back."""
        self.app.settings.step(key, direction)

    def back(self) -> None:
        """B was pressed."""

    def press(self, button: int) -> None:
        self.repeat.start(button if button <= DOWN else NOTHING, self.app.buttons.when)
        self._act(button)

    def release(self, button: int) -> None:
        if button == self.repeat.button:
            self.repeat.button = NOTHING

    def work(self, now: int) -> bool:
        if self.repeat.due(now):
            self._act(self.repeat.button)
        return False

    def _act(self, button: int) -> None:
        app = self.app
        old = self.cursor
        choice = self.entries[old][2]
        if button in (UP, DOWN):
            self.cursor = (old + (1 if button == DOWN else -1)) % len(self.entries)
            self._draw_row(old)
        elif button == B:
            self.back()
            return
        elif isinstance(choice, int) and button in (LEFT, RIGHT, A):
            self.adjust(choice, -1 if button == LEFT else 1)
        elif button in (A, START) and not isinstance(choice, int):
            self.choose(choice)
            app.sound.play(sound.SELECT)
            return
        else:
            return
        self._draw_row(self.cursor)
        app.sound.play(sound.CURSOR)

    def _draw_row(self, index: int) -> None:
        name, hint, choice = self.entries[index]
        label, value = self.rows[index]
        here = index == self.cursor
        label.write((font.CURSOR if here else " ") + name)
        label.recolour(self.app.theme.ink(ACCENT if here else TEXT))
        if value:
            marks = font.LESS + font.MORE if here and isinstance(choice, int) else "  "
            value.write(marks[0] + self.value(choice) + marks[1])
        if here:
            self.say(hint)
