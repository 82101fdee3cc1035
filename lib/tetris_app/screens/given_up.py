"""Where a game that was quit leads, once it has been ranked."""

if False:
    from tetris_app.app import App


class GivenUp:
    """Never shown."""

    def __init__(self, app: "App", _: None) -> None:
        if app.place < 0:
            app.go("main_menu", app.game.mode.upper())
        else:
            app.go("initials", app.place)


SCREEN = GivenUp
