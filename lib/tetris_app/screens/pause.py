"""The pause screen, which hides the well."""

from tetris_app import loader
from tetris_app.menu import Menu

if False:
    from typing import Any

    from tetris_app.app import App


class Pause(Menu):
    def __init__(self, app: "App", _: None) -> None:
        super().__init__(app, "PAUSED")
        replaces = app.save.suspended and not app.resumed
        entries = (
            ("CONTINUE: Back to the game", "play"),
            ("RESTART: Start this mode over", "start"),
            ("SUSPEND: " + ("Replaces saved game!" if replaces else "Save it for later"), "save"),
            ("QUIT: Give up this game", "menu"),
        )
        self.lay_out(entries, self.top, self.bottom)

    def choose(self, choice: "Any") -> None:
        app = self.app
        if choice == "play":
            self.back()
        elif choice == "start":
            app.go("start", app.game.mode)
        elif choice == "save":
            app.save.suspended = loader.load("tetris_core.snapshot").dump(app.game)
            app.go("title", app.store() or "Safe to switch off")
        else:
            app.go("main_menu", app.game.mode)

    def back(self) -> None:
        self.app.go("play", True)


SCREEN = Pause
