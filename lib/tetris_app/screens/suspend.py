"""Saves the paused game for later, after asking if it would take the place of another."""

if False:
    from tetris_app.app import App


class Suspend:
    """Never shown."""

    def __init__(self, app: "App", confirmed: "bool | None") -> None:
        if not confirmed and app.games.suspend_replaces(app.game):
            yes, no = ("suspend", True), ("pause", "SUSPEND")
            app.go("confirm", ("SUSPEND?", "SUSPEND", "Lose the other game", False, yes, no))
        else:
            app.go("title", "Safe to switch off")
            app.suspend_game()


SCREEN = Suspend
