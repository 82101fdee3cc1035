"""Makes the game that `play` then shows. On a small heap, there is room for that only before it."""

from tetris_app import loader
from tetris_core import modes

if False:
    from tetris_app.app import App


class Start:
    """Starts a game of `mode`, or with None brings back the suspended one. It is never shown."""

    def __init__(self, app: "App", mode: "str | None") -> None:
        app.game = None
        app.resumed = False
        app.sound.rewind()
        if mode:
            level, length = app.settings.rules(mode)
            app.game = loader.with_room(modes.new_game, mode, app.new_seed(), level, length)
            app.go("play", False)
            return
        snapshot = loader.load("tetris_core.snapshot")
        try:
            # It stays in nvm until it ends, so that a flat battery cannot lose it.
            app.game = loader.with_room(snapshot.load, app.save.suspended)
        except ValueError:
            app.save.suspended = b""
            app.go("title", "That game is damaged")
        else:
            app.resumed = True
            app.go("play", True)


SCREEN = Start
