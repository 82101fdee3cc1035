"""One mode: how it is played, its options, its best record, and the way in."""

from tetris_app.store.save import KEPT
from tetris_app.store.settings import step
from tetris_app.ui.menu import Menu, Row
from tetris_app.ui.text import TICK
from tetris_app.ui.theme import DIM
from tetris_core import modes

if False:
    from tetris_app.app import App
    from tetris_core.mode import Option


class ModePage(Menu):
    """`place` is the mode, and the label of the cursor's row or None."""

    def __init__(self, app: "App", place: "tuple[str, str | None]") -> None:
        self._mode, label = place
        super().__init__(app, self._mode.upper())
        rules = self._rules = modes.choose(self._mode, app.games.last_choices(self._mode))
        self.prose(rules.describe(), DIM, 2 if self.letters >= 20 else 56 // self.letters + 1)
        self._kept = rules.kept_on_leaving and app.save.game(KEPT)
        rows = [Row("PLAY", "Start a new game", self._play)]
        if self._kept:
            rows.insert(0, self.link("CONTINUE", "The game you left", "start", KEPT))
        rows += [self._option_row(option) for option in rules.options if len(option.values) > 1]
        if rules.tables:
            rows.append(self.link("RECORDS", "Your top five", "records", self._mode))
            rows[-1].value = self._best
        self.lay_out(rows + [Row("BACK", "Choose another mode", self.back)], label)

    def back(self) -> None:
        self.app.go("main_menu", self._mode.upper())

    def _play(self) -> None:
        start, stay = ("start", (self._mode, self._rules.choices)), ("mode", (self._mode, None))
        if self._kept:
            self.app.go(
                "confirm", ("NEW GAME?", "REPLACE", "Lose the game left", False, start, stay)
            )
        else:
            self.app.go(*start)

    def _best(self) -> str:
        records = self.app.save.records(self._rules.table())
        return self._rules.recorded()[0].text(records[0][1]) if records else "-"

    def _option_row(self, option: "Option") -> Row:
        rules, app = self._rules, self.app

        def value() -> str:
            chosen = rules.choices[option.key]
            solved = option.key == rules.solves and app.save.solved(chosen)
            return option.text(chosen) + (TICK if solved else "")

        def change(direction: int) -> None:
            rules.choices[option.key] = step(option.values, rules.choices[option.key], direction)
            app.games.remember(self._mode, rules.choices)
            self.rewrite_prose(rules.describe())

        return Row(option.name, option.hint, value=value, step=change)


SCREEN = ModePage
