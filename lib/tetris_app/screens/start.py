"""Makes the game that `play` then shows, once the last screen and the last game are let go."""

from tetris_app.store.save import KEPT
from tetris_core import modes

if False:
    from typing import Any

    from tetris_app.app import App


class Start:
    """Never shown. `what` is a slot to continue, or a mode and its choices.

    With None for the choices it takes the last ones, or the game that the mode kept.
    """

    def __init__(self, app: "App", what: "Any") -> None:
        app.game = None
        app.paused = False
        slot = _slot_of(app, what)
        if slot is None:
            self._begin(app, *what)
            return
        try:
            app.game = app.games.resume(slot)
        except ValueError:
            app.save.keep_game(slot, b"")
            app.go("title", "That game is damaged")
        else:
            app.go("play", isinstance(what, int))

    def _begin(self, app: "App", mode: str, choices: "dict[str, int] | None") -> None:
        if choices is None:
            choices = app.games.last_choices(mode)
        if not modes.load(mode).needs_cable:
            app.game = app.games.start(mode, choices, app.new_seed())
        elif app.link and app.link.found():
            app.game = app.link.start(mode, choices)
        else:
            app.go("link", (mode, choices, False))
            return
        if app.on_game:
            app.on_game(app.game)
        app.choose_tune(app.game.rules.mood, True)
        app.go("play", app.game.rules.needs_cable)  # One board may be slower to get there.


def _slot_of(app: "App", what: "Any") -> "int | None":
    """Where the game to continue is, or None for a new game."""
    if isinstance(what, int):
        return what
    mode, choices = what
    kept = choices is None and modes.load(mode).kept_on_leaving and app.save.game(KEPT)
    return KEPT if kept else None


SCREEN = Start
