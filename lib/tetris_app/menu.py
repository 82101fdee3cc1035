"""A screen that is a list of entries. Down and A are enough to work it."""

import displayio

from hw.buttons import DOWN, LEFT, NOTHING, RIGHT, START, UP, A, B
from hw.repeat import Repeat
from tetris_app import font, loader, sound
from tetris_app.screen import Screen
from tetris_app.text import END, Text
from tetris_app.theme import ACCENT, BACK, BAND, FRAME, TEXT, VALUE

if False:
    from typing import Any

    from tetris_app.app import App


class Menu(Screen):
    """An entry is (name, help, choice). A subclass says what `choose` and `back` do.

    An entry whose choice is an int, such as a setting's id, is a value that left, right and A step.
    """

    def __init__(self, app: "App", heading: str) -> None:
        super().__init__(app)
        self.top = self.heading(heading)
        self.bottom = self.footer()
        self.cursor = 0
        self._repeat = Repeat(400, 120)

    def prose(self, words: str, y: int, colour: int, size: int = 1, paper: int = BACK) -> None:
        """Draw a centred line, `size` times the usual size."""
        app = self.app
        x = (app.width - (len(words) * app.font.width - self.unit) * size) // 2
        layer = displayio.Group(scale=size, x=x, y=y)
        app.painter.layers.append(layer)
        label = loader.label_class()
        if label:
            rgb = app.theme.palette[colour]
            y = app.font.height
            layer.append(label(app.font, text=words, color=rgb, base_alignment=True, y=y))
        else:  # tiles look the same
            text = Text(app.font, app.theme.ink(colour, paper), len(words), 0, 0)
            text.write(words)
            app.painter.add(text, layer)

    def heading(self, words: str) -> int:
        """Draw the band at the top of a page, for up to ten letters. Returns where it ends."""
        unit = self.unit
        self.box(0, 0, self.app.width, 18 * unit, BAND)
        self.box(0, 18 * unit, self.app.width, unit, FRAME)
        self.prose(words, 2 * unit, ACCENT, 2, BAND)
        return 19 * unit

    def lay_out(self, entries: "Any", top: int, bottom: int, cursor: int = 0) -> None:
        """Draw the entries, spread between `top` and `bottom`."""
        unit, letter = self.unit, self.app.font.width
        pitch = min(15, (bottom - top) // unit // len(entries)) * unit
        y = (top + bottom - pitch * (len(entries) - 1) - 7 * unit) // 2
        self.entries = entries
        self._rows = []
        for name, _, choice in entries:
            value = None
            if self.value(choice):
                width = min(9, self.columns - len(name) - 1)
                x = self.left + (self.columns - width) * letter
                value = self.line(width, x, y, VALUE, END)
            self._rows.append((self.line(len(name) + 1, self.left, y, TEXT), value))
            y += pitch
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

    def shown(self) -> None:
        if self.app.write_failed:
            self.say("Could not save!")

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
        app = self.app
        was = self.cursor
        choice = self.entries[was][2]
        if button in (UP, DOWN):
            self.cursor = (was + (1 if button == DOWN else -1)) % len(self.entries)
            self._draw_row(was)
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
        name, help_line, choice = self.entries[index]
        name_text, value_text = self._rows[index]
        here = index == self.cursor
        name_text.write((font.CURSOR if here else " ") + name)
        name_text.recolour(self.app.theme.ink(ACCENT if here else TEXT))
        if value_text:
            arrows = font.LESS + font.MORE if here and isinstance(choice, int) else "  "
            value_text.write(arrows[0] + self.value(choice) + arrows[1])
        if here:
            self.say(help_line)
