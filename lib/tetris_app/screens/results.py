"""How the game went and how far it was from the best, with an instant retry."""

from tetris_app.ui.menu import Menu, Row
from tetris_core.figures import WORD

if False:
    from typing import Any

    from tetris_app.app import App


class Results(Menu):
    """`place` is the game's in its table, from 0, or -1."""

    def __init__(self, app: "App", place: int) -> None:
        game = app.game
        rules = game.rules
        super().__init__(app, "NEW BEST" if place == 0 else rules.endings[game.won])
        news = f"Record! Place {place + 1} of 5" if place >= 0 else "Play again"
        actions = [
            self.link("RETRY", news, "start", (game.mode, rules.choices)),
            Row("MENU", "Choose a mode", self.back),
        ]
        if rules.solves and game.won:
            actions.insert(0, self.link("NEXT", "On to the next one", "start", (game.mode, None)))
        figures = _headline(game) + [
            Row(figure.name, None, value=figure.text(figure.read(game))) for figure in rules.results
        ]
        # Figures that do not fit above the choices come after them, where the cursor can reach.
        room = self.room() - len(actions)
        above = 0
        for row in figures:
            room -= len(self.lines_of(row))
            if room >= 0:
                above += 1
            else:
                row.hint = ""
        self.lay_out(figures[:above] + actions + figures[above:])

    def back(self) -> None:
        self.app.go("mode", (self.app.game.mode, None))


def _headline(game: "Any") -> "list[Row]":
    """The figure that is ranked, and its distance from the best before this game."""
    rules = game.rules
    if rules.table() < 0:
        return []
    figure = rules.recorded()[0]
    value = figure.read(game)
    rows = [Row(figure.name, None, value=figure.text(value))]
    if rules.best and (figure.style == WORD or not rules.earned(game)):
        rows.append(Row("BEST", None, value=figure.text(rules.best)))
    elif rules.best:
        sign = "-" if value < rules.best else "+"
        rows.append(Row("VS BEST", None, value=sign + figure.text(abs(value - rules.best))))
    return rows


SCREEN = Results
