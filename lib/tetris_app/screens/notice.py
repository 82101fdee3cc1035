"""Tells the player at power-on that the save is damaged, or is from a newer version."""

from tetris_app.menu import Menu
from tetris_app.save import NEWER
from tetris_app.theme import TEXT

if False:
    from typing import Any

    from tetris_app.app import App

_DAMAGED = (
    ("The last save was", "damaged. What could", "be read is kept."),
    (("OK: Carry on", None),),
)
_NEWER = (
    ("A newer version of", "the game made the", "save on this board."),
    (("KEEP IT: Play without saving", None), ("ERASE IT: Lose its records", "write")),
)


class Notice(Menu):
    """`then` is the screen to go on to, and its argument."""

    def __init__(self, app: "App", then: "Any") -> None:
        super().__init__(app, "YOUR SAVE")
        self.then = then
        lines, entries = _NEWER if app.save.status == NEWER else _DAMAGED
        y = self.top + 8 * self.unit
        for line in lines:
            self.prose(line, y, TEXT)
            y += 11 * self.unit
        self.lay_out(entries, y, self.bottom)

    def choose(self, choice: "Any") -> None:
        if choice == "write":
            self.app.save.allow_overwrite()
        self.app.store()
        self.app.go(*self.then)


SCREEN = Notice
