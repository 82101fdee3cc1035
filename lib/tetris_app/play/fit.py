"""Fits a game to a rectangle. This can be done before the rest of play takes up memory."""

from tetris_app.store import settings
from tetris_core import Game

if False:
    from typing import Any

    from tetris_app.app import App
    from tetris_app.play.layout import Layout


def fit(app: "App", game: "Any", area: "tuple[int, int, int, int] | None" = None) -> "Layout":
    """The layout of its stage, which the app keeps until a game needs another."""
    rules = game.rules
    needs = (
        area or (0, 0, app.width, app.height),
        app.font.scale,
        min(game.previews, app.settings.get(settings.PREVIEWS)),
        isinstance(game, Game) and rules.holds,
        len(rules.counters[:3]) + (rules.table() >= 0),  # and the best record
        rules.opponent is not None,
    )
    if app.last_layout[0] != needs:
        from tetris_app.play.layout import lay_out

        app.last_layout = needs, lay_out(*needs)
    return app.last_layout[1]
