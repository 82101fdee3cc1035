"""Brings back the suspended game, and shows nothing of its own."""

from tetris_app.screen import Screen

if False:
    from tetris_app.app import App


class Resume(Screen):
    """The game stays in nvm until it ends, so a flat battery cannot lose it."""

    def __init__(self, app: "App", _: None) -> None:
        from tetris_core import snapshot

        super().__init__(app)
        app.game = None
        try:
            app.game = snapshot.load(app.save.suspended)
        except ValueError:
            app.save.suspended = b""
            app.go("title", "That game is damaged")
        else:
            app.resumed = True
            app.go("play")


SCREEN = Resume
