"""A mode's top five for its present choices, each with the figures that make it comparable."""

from tetris_app.ui.menu import Menu, Row
from tetris_core import modes

if False:
    from tetris_app.app import App


class Records(Menu):
    def __init__(self, app: "App", mode: str) -> None:
        super().__init__(app, "RECORDS")
        self._mode = mode
        rules = modes.choose(mode, app.games.last_choices(mode))
        chosen = [o.text(rules.choices[o.key]) for o in rules.options if o.key in rules.tabled_by]
        hint = " ".join([mode.upper()] + chosen)
        first, second, third = rules.recorded()
        rows = []
        for place, record in enumerate(app.save.records(rules.table()), 1):
            rows.append(Row(f"{place} {record[0]}", hint, self.back, first.text(record[1])))
            if record[2] or record[3]:  # the first release kept neither
                name = second.short + " " + second.text(record[2])
                rows.append(Row(name, None, value=third.short + " " + third.text(record[3])))
        self.lay_out(rows or [Row("None yet", hint, self.back)])

    def back(self) -> None:
        self.app.go("mode", (self._mode, "RECORDS"))


SCREEN = Records
