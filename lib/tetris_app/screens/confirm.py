"""Asks before a game is thrown away, with the safe answer selected."""

from hw.input.buttons import START
from tetris_app.ui.menu import Menu, Row

if False:
    from typing import Any

    from tetris_app.app import App


class Confirm(Menu):
    """`question` is a heading; the label, help and action of yes; and where no goes to."""

    def __init__(self, app: "App", question: "Any") -> None:
        heading, label, hint, action, self._came_from = question
        super().__init__(app, heading)
        self.lay_out([Row("NO", "Keep the game", self.back), Row(label, hint, action)])

    def press(self, button: int) -> None:
        if button == START:  # never yes, so that Start is safe wherever the cursor is
            self.app.go(*(("play", True) if self.app.paused else self._came_from))
        else:
            super().press(button)

    def back(self) -> None:
        self.app.go(*self._came_from)


SCREEN = Confirm
