"""Choosing which button does what in play. Menus and pause keep their buttons."""

from hw.input.buttons import DOWN, LEFT, RIGHT, SELECT, UP, A, B
from tetris_app.menu import Menu

if False:
    from typing import Any

    from tetris_app.app import App

_ACTIONS = (
    ("LEFT: Move left", LEFT),
    ("RIGHT: Move right", RIGHT),
    ("TURN: Clockwise", A),
    ("TURN BACK: Counter-clockwise", B),
    ("SOFT DROP: Fall faster", DOWN),
    ("HARD DROP: Drop and lock", UP),
    ("HOLD: Keep for later", SELECT),
)


class Remap(Menu):
    """Choose an action and press a button. The two swap jobs, so no action is ever left out."""

    def __init__(self, app: "App", _: None) -> None:
        super().__init__(app, "BUTTONS")
        self._asking = -1
        entries: list = [(words, (action,)) for words, action in _ACTIONS if action in app.labels]
        self.lay_out(entries + [("BACK: Keep these buttons", None)], self.top, self.bottom)

    def value(self, choice: "Any") -> str:
        if not choice:
            return ""
        if choice[0] == self._asking:
            return "?"
        return self.app.labels[self.app.settings.button_for(choice[0])]

    def press(self, button: int) -> None:
        if self._asking < 0:
            super().press(button)
            return
        if button in self.app.settings.mappable:
            self.app.settings.assign(self._asking, button)
        self._asking = -1
        self.redraw()

    def choose(self, choice: "Any") -> None:
        if not choice:
            self.back()
            return
        self._asking = choice[0]
        self.redraw()
        self.say("Press its new button")

    def back(self) -> None:
        self.app.store()
        self.app.go("options", ("SETTINGS", 1))


SCREEN = Remap
