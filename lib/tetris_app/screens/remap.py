"""Choosing which button does what in play. Menus and pause keep their buttons."""

from hw.input.buttons import DOWN, LEFT, NOTHING, RIGHT, SELECT, START, UP, A, B
from tetris_app.ui.menu import Menu, Row

if False:
    from tetris_app.app import App

_ACTIONS = (
    (LEFT, "LEFT", "Move left"),
    (RIGHT, "RIGHT", "Move right"),
    (A, "TURN", "Clockwise"),
    (B, "TURN BACK", "The other way"),
    (DOWN, "SOFT DROP", "Fall faster"),
    (UP, "HARD DROP", "Drop and lock"),
    (SELECT, "HOLD", "Keep for later"),
)


class Remap(Menu):
    """Choose an action and press a button. The two swap jobs, so no action is ever left out."""

    def __init__(self, app: "App", _: None) -> None:
        super().__init__(app, "BUTTONS")
        self._asking = NOTHING
        rows = [self._row(*action) for action in _ACTIONS if action[0] in app.labels]
        self.lay_out(rows + [Row("BACK", "Keep these buttons", self.back)])

    def press(self, button: int) -> None:
        app = self.app
        if button == START and app.paused:
            app.go("play", True)
            app.store()
        elif self._asking == NOTHING:
            super().press(button)
        else:
            if button in app.settings.mappable:
                app.settings.assign(self._asking, button)
            self._asking = NOTHING
            self.redraw()

    def back(self) -> None:
        self.app.go("options", ("SETTINGS", "BUTTONS"))
        self.app.store()

    def _row(self, action: int, label: str, hint: str) -> Row:
        app = self.app

        def ask() -> None:
            self._asking = action
            self.redraw()
            self.say("Press its new button")

        def button() -> str:
            return "?" if action == self._asking else app.labels[app.settings.button_for(action)]

        return Row(label, hint, ask, button)


SCREEN = Remap
