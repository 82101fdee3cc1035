"""One mode: its start level and length, its top five, and the way in."""

from tetris_app import records, settings
from tetris_app.menu import Menu
from tetris_app.save import PLACES
from tetris_app.theme import DIM, FRAME

if False:
    from typing import Any

    from tetris_app.app import App

_LENGTHS = {
    settings.MARATHON_LINES: ("LINES: Where the game ends", settings.MARATHON_LINES),
    settings.DIG_ROWS: ("ROWS: Garbage to dig out", settings.DIG_ROWS),
}


class Mode(Menu):
    def __init__(self, app: "App", mode: str) -> None:
        super().__init__(app, mode.upper())
        self.mode = mode
        entries: list = [("PLAY: Start a new game", "play")]
        if mode in settings.LEVEL_OF:
            entries.append(("LEVEL: Speed to start at", settings.LEVEL_OF[mode]))
        if mode in settings.LENGTH_OF:
            entries.append(_LENGTHS[settings.LENGTH_OF[mode]])
        entries.append(("BACK: Choose another mode", "back"))
        unit = self.unit
        pitch = min(11, (self.bottom - self.top) // unit // 10) * unit
        y = self.bottom - PLACES * pitch - unit
        self.box(self.left, y - 3 * unit, app.width - 2 * self.left, unit, FRAME)
        x = self.left + app.font.width
        self.places = [self.line(self.columns - 2, x, y + n * pitch, DIM) for n in range(PLACES)]
        self.lay_out(entries, self.top + unit, y - 3 * unit)
        self._list_records()

    def value(self, choice: "Any") -> str:
        if not isinstance(choice, int):
            return ""
        value = self.app.settings.get(choice)
        return "ENDLESS" if choice == settings.MARATHON_LINES and not value else str(value)

    def adjust(self, key: int, direction: int) -> None:
        super().adjust(key, direction)
        self._list_records()

    def _list_records(self) -> None:
        mode = self.mode
        held = self.app.save.records(records.table(mode, self.app.settings.rules(mode)[1]))
        for place, line in enumerate(self.places):
            name, result = "...", "-"
            if place < len(held):
                name, result = held[place][0], records.result_text(mode, held[place][1])
            line.write(f"{place + 1} {name}" + " " * (line.columns - 5 - len(result)) + result)

    def choose(self, choice: "Any") -> None:
        if choice == "back":
            self.back()
            return
        self.app.settings.set(settings.MODE, settings.MODES.index(self.mode))
        self.app.store()
        self.app.go("start", self.mode)

    def back(self) -> None:
        self.app.store()
        self.app.go("main_menu", self.mode)


SCREEN = Mode
