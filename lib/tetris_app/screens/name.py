"""Entering three initials for a record."""

from tetris_app import records, settings
from tetris_app.menu import Menu

if False:
    from typing import Any

    from tetris_app.app import App

_ENTRIES = (
    ("FIRST: Left, right: letter", 0),
    ("SECOND: Left, right: letter", 1),
    ("THIRD: Left, right: letter", 2),
    ("DONE: Sign the record", "done"),
)


class Name(Menu):
    """`rank` is the record's place in the table of the app's game."""

    def __init__(self, app: "App", rank: int) -> None:
        super().__init__(app, "INITIALS")
        self.rank = rank
        name = records.initials(app.settings.get(settings.INITIALS))
        self.letters = [records.LETTERS.index(letter) for letter in name]
        self.lay_out(_ENTRIES, self.top, self.bottom)

    def value(self, choice: "Any") -> str:
        return "" if choice == "done" else records.LETTERS[self.letters[choice]]

    def adjust(self, key: int, direction: int) -> None:
        self.letters[key] = (self.letters[key] + direction) % len(records.LETTERS)

    def choose(self, choice: "Any") -> None:
        self.back()

    def back(self) -> None:
        app = self.app
        number = 0
        for letter in self.letters:
            number = number * len(records.LETTERS) + letter
        app.settings.set(settings.INITIALS, number)
        table = records.table(app.game.mode, app.game.length)
        app.save.rename_record(table, self.rank, records.initials(number))
        app.go("results", self.rank)


SCREEN = Name
