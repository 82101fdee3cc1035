"""Asks before a game is thrown away, with the safe answer selected."""

from hw.input.buttons import START
from tetris_app.ui.menu import Menu, Row

if False:
    from typing import Any

    from tetris_app.app import App


class Confirm(Menu):
    """`question` is a heading; the label and help of yes; whether yes gives the present game up;
    and the screens that yes and no go to, each with its argument.
    """

    def __init__(self, app: "App", question: "Any") -> None:
        heading, label, hint, self._gives_up, self._yes, self._no = question
        super().__init__(app, heading)
        self.lay_out([Row("NO", "Keep the game", self.back), Row(label, hint, self._agree)])

    def press(self, button: int) -> None:
        if button == START:  # never yes, so that Start is safe wherever the cursor is
            self.app.go(*(("play", True) if self.app.paused else self._no))
        else:
            super().press(button)

    def back(self) -> None:
        self.app.go(*self._no)

    def _agree(self) -> None:
        self.app.go(*self._yes)
        if self._gives_up:
            self.app.finish_game()


SCREEN = Confirm
