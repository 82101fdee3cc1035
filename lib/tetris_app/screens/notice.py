"""Tells the player at power-on that the save is damaged, or is from a newer version."""

from tetris_app.store.save import NEWER
from tetris_app.ui.menu import Menu, Row
from tetris_app.ui.theme import TEXT

if False:
    from typing import Any

    from tetris_app.app import App


class Notice(Menu):
    """`then` is the screen to go on to, and its argument."""

    def __init__(self, app: "App", then: "Any") -> None:
        super().__init__(app, "YOUR SAVE")
        self._then = then
        if app.save.status == NEWER:
            self.prose("A newer version of the game made it.", TEXT)
            rows = [
                Row("KEEP IT", "Play without saving", self._go_on),
                Row("ERASE IT", "Lose its records", self._erase),
            ]
        else:
            self.prose("It was damaged. What could be read is kept.", TEXT)
            rows = [Row("OK", "Carry on", self._go_on)]
        self.lay_out(rows)

    def _erase(self) -> None:
        self.app.save.allow_overwrite()
        self._go_on()

    def _go_on(self) -> None:
        self.app.go(*self._then)
        self.app.store()


SCREEN = Notice
