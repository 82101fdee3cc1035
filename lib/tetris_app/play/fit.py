"""Fits a game to a rectangle: the layout of its stage, and its tiles at that size.

Tiles need memory in large pieces, so they can be drawn before the rest of play is loaded.
"""

from tetris_app.store import settings
from tetris_core import Game

if False:
    from typing import Any

    from tetris_app.app import App
    from tetris_app.play.art import Sheets
    from tetris_app.play.layout import Layout


def fit(
    app: "App", game: "Any", area: "tuple[int, int, int, int] | None" = None
) -> "tuple[Layout, Sheets]":
    """The app keeps both, until another game or theme needs others."""
    rules = game.rules
    needs = (
        area or (0, 0, app.width, app.height),
        app.font.scale,
        min(game.previews, app.settings.get(settings.PREVIEWS)),
        isinstance(game, Game) and rules.holds,
        len(rules.counters[:3]) + (rules.table() >= 0),  # and the best record
        rules.opponent is not None,
    )
    if app.last_fit[0] != (needs, app.theme.number):
        app.last_fit = None, None
        from tetris_app.play.art import draw_sheets
        from tetris_app.play.layout import lay_out

        layout = lay_out(*needs)
        if app.well_sheet.width != layout.cell:
            app.well_sheet = app.font.sheet  # any other, so that the new one can take its place
            app.well_sheet = app.theme.blank_well_sheet(layout.cell)
        sheets = draw_sheets(app.theme, layout, app.well_sheet)
        app.last_fit = (needs, app.theme.number), (layout, sheets)
    return app.last_fit[1]
