"""How the game went, with an instant retry."""

from tetris_app import records, settings
from tetris_app.menu import Menu
from tetris_app.theme import ACCENT, DIM, TEXT

if False:
    from typing import Any

    from tetris_app.app import App


class Results(Menu):
    """A record is saved at once, under the last initials used, which NAME can then change.

    `rank` is given when coming back from NAME, with the record already in its table.
    """

    def __init__(self, app: "App", rank: "int | None") -> None:
        game = app.game
        timed = records.timed(game.mode)
        self.rank = _enter_record(app) if rank is None else rank
        heading = "GAME OVER"
        if game.won:
            heading = "TIME UP" if game.mode == "ultra" else "COMPLETE"
        super().__init__(app, "NEW BEST" if self.rank == 0 else heading)
        if app.resumed:
            app.resumed = False
            app.save.suspended = b""
        speed = game.pieces * 6000 // max(1, game.ticks)
        result = records.result_text(game.mode, game.ticks if timed else game.score)
        values = [result, game.lines, game.pieces, f"{speed // 100}.{speed % 100:02}", game.quads]
        if game.mode != "classic":
            values += [game.spins, game.faults]
        names = (
            "TIME" if timed else "SCORE"
        ) + ",LINES,PIECES,PIECES/SEC,TETRISES,T-SPINS,EXTRA PRESSES"
        entries = [("RETRY: Play again", "start"), ("MENU: Choose a mode", "menu")]
        if self.rank >= 0:
            entries.insert(1, ("NAME: Sign your record", "name"))
        unit = self.unit
        pitch = (
            min(12, ((self.bottom - self.top) // unit - 6) // (len(values) + len(entries))) * unit
        )
        y = self.top + 3 * unit
        for name, value in zip(names.split(","), values):  # noqa: B905
            first = value is result
            self.pair(name, str(value), y, TEXT if first else DIM, ACCENT if first else TEXT)
            y += pitch
        self.lay_out(entries, y, self.bottom)

    def shown(self) -> None:
        app = self.app
        news = f"Record! Place {self.rank + 1} of 5" if self.rank >= 0 else ""
        if news or app.save.unsaved():
            self.say(app.store() or news or self.entries[0][1])

    def value(self, choice: "Any") -> str:
        if choice != "name":
            return ""
        return records.initials(self.app.settings.get(settings.INITIALS))

    def choose(self, choice: "Any") -> None:
        if choice == "start":
            self.app.go("start", self.app.game.mode)
        elif choice == "name":
            self.app.go("name", self.rank)
        else:
            self.back()

    def back(self) -> None:
        self.app.go("mode", self.app.game.mode)


def _enter_record(app: "App") -> int:
    """Put the game in its table if it has earned a place. Returns the place from 0, or -1."""
    game = app.game
    timed = records.timed(game.mode)
    if not (game.won if timed else game.score):
        return -1
    table = records.table(game.mode, game.length)
    value = game.ticks if timed else game.score
    rank = app.save.rank(table, value, timed)
    if rank >= 0:
        name = records.initials(app.settings.get(settings.INITIALS))
        app.save.add_record(table, rank, name, value)
    return rank


SCREEN = Results
