"""The list of modes, and the way to the settings."""

from tetris_app import settings
from tetris_app.menu import Menu

if False:
    from typing import Any

    from tetris_app.app import App

_CONTINUE = (("CONTINUE: Your suspended game", ("start",)),)
_ENTRIES = (
    ("MARATHON: Faster each 10 lines", ("mode", "marathon")),
    ("SPRINT: Race to 40 lines", ("mode", "sprint")),
    ("ULTRA: Score in 2 minutes", ("mode", "ultra")),
    ("DIG: Race through garbage", ("mode", "dig")),
    ("CLASSIC: Strict 8-bit rules", ("mode", "classic")),
    ("SETTINGS: Feel, look and sound", ("options",)),
    ("BACK: Title and controls", ("title",)),
)


class MainMenu(Menu):
    """The cursor starts on the entry called `name`, or on the last mode played."""

    def __init__(self, app: "App", name: "str | None") -> None:
        super().__init__(app, "MENU")
        entries = (_CONTINUE if app.save.suspended else ()) + _ENTRIES
        name = name or settings.MODES[app.settings.get(settings.MODE)]
        cursor = [entry[0].startswith(name.upper()) for entry in entries].index(True)
        self.lay_out(entries, self.top, self.bottom, cursor)

    def choose(self, choice: "Any") -> None:
        self.app.go(*choice)

    def back(self) -> None:
        self.app.go("title")


SCREEN = MainMenu
