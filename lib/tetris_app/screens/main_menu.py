"""The modes, most of them in groups, and the way to the settings."""

from tetris_app.store.save import PUT_DOWN
from tetris_app.ui.menu import Menu, Row
from tetris_app.ui.text import MORE
from tetris_core.modes import CATALOGUE

if False:
    from tetris_app.app import App

_GROUP_HINTS = {
    "ARCADE": "Chase a high score",
    "CHALLENGE": "Dig, survive, combo",
    "PRACTICE": "Learn, or just relax",
    "BATTLE": "Beat an opponent",
}


class MainMenu(Menu):
    """Opens at the row called `label`, in its group if it has one; by default, at the last mode."""

    def __init__(self, app: "App", label: "str | None") -> None:
        groups = {name.upper(): group for name, _, group, _ in CATALOGUE}
        if label is None:
            label = app.games.last_mode().upper()
            label = groups[label] or label
        self._group = groups.get(label, "")
        super().__init__(app, self._group or "MENU")
        rows = [
            self.link(name.upper(), hint, "mode", (name, None))
            for name, _, group, hint in CATALOGUE
            if group == self._group
        ]
        if self._group:
            rows.append(Row("BACK", "To the main menu", self.back))
        else:
            rows = self._games_to_continue() + rows + self._groups()
            rows.append(self.link("SETTINGS", "Feel, look and sound", "options"))
            rows.append(Row("BACK", "Title and controls", self.back))
        self.lay_out(rows, label)

    def back(self) -> None:
        if self._group:
            self.app.go("main_menu", self._group)
        else:
            self.app.go("title")

    def _games_to_continue(self) -> "list[Row]":
        return [
            self.link(
                label,
                "The game left paused" if slot == PUT_DOWN else "Your suspended game",
                "start",
                slot,
            )
            for label, slot in zip(("CONTINUE", "SUSPENDED"), self.app.games.waiting())  # noqa: B905
        ]

    def _groups(self) -> "list[Row]":
        rows: list[Row] = []
        for name, _, group, _ in CATALOGUE:
            if group and group not in [row.label for row in rows]:
                rows.append(self.link(group, _GROUP_HINTS[group], "main_menu", name.upper()))
                rows[-1].value = MORE if self.letters >= 20 else ""
        return rows


SCREEN = MainMenu
