"""The pause screen, which hides the well."""

from hw.input.buttons import START
from tetris_app.ui.menu import Menu, Row
from tetris_core import moves

if False:
    from typing import Any

    from tetris_app.app import App


class Pause(Menu):
    """The cursor starts on the row called `label`. Start always goes back to the game."""

    def __init__(self, app: "App", label: "str | None") -> None:
        super().__init__(app, "PAUSED")
        app.paused = True
        rules = app.game.rules
        rows = [Row("CONTINUE", "Back to the game", self.back)]
        if rules.can_undo:
            rows.append(Row("UNDO", "Take a piece back", self._undo))
        again = "start", (app.game.mode, rules.choices)
        rows.append(self._giving_up("RESTART", "Start over", "Give up, start over", again))
        if not (rules.needs_cable or rules.kept_on_leaving):
            rows.append(self.link("SUSPEND", "Save it for later", "suspend"))
        rows.append(self.link("SETTINGS", "Feel, look and sound", "options"))
        if rules.kept_on_leaving:
            rows.append(self.link("LEAVE", "The game is kept", "suspend"))
        else:
            hint = "Give up this game"
            rows.append(self._giving_up("QUIT", hint, hint, ("given_up", None)))
        self.lay_out(rows, label)

    def press(self, button: int) -> None:
        if button == START:
            self.back()
        else:
            super().press(button)

    def back(self) -> None:
        self.app.go("play", not self.app.game.rules.can_undo)  # such a mode has no clock

    def _giving_up(self, label: str, hint: str, warning: str, then: "tuple[str, Any]") -> Row:
        question = label + "?", label, warning, True, then, ("pause", label)
        return self.link(label, hint, "confirm", question)

    def _undo(self) -> None:
        if self.app.game.play(moves.UNDO):
            self.back()
        else:
            self.say("Nothing to take back")


SCREEN = Pause
