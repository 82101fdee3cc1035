"""A game's Stage as text: the tiles and words that the board shows, laid out for a terminal."""

import sys
from typing import Any

from tetris_core import pieces
from tetris_desktop.terminal.canvas import COLOURS, Picture, block, put, words_of

_COLUMNS, _ROWS = 10, 21  # the row above the rim is shown, so that a new piece is whole
_WELL, _NEXT = 15, 38  # the columns at which these start
_COUNTER_WIDTH = 11
_CALL_OUT_STYLES = ("bold_yellow", "bold_cyan", "bold")
# By the names of tetris_app.play.tiles.
_MARKS = {
    "RIM": ("  ", ""),
    "DANGER": ("//", "red"),
    "FLASH": ("##", "black_on_white"),
    "GOLD_STAR": ("**", "black_on_yellow"),
    "SPIN_STAR": ("**", "black_on_magenta"),
    "TRAIL": (" '", "bright_black"),
    "TARGET": ("()", "bold_yellow"),
}


def draw(picture: Picture, app: Any, stage: Any, rival_column: int) -> None:
    """Draw the stage of the app's present screen."""
    tiles, game = sys.modules["tetris_app.play.tiles"], stage.game
    cells = {0: (" .", "bright_black")} | {getattr(tiles, name): m for name, m in _MARKS.items()}
    for kind in range(1, pieces.GARBAGE + 1):
        cells[kind] = block(kind)
        cells.setdefault(tiles.GHOST + kind, ("::", f"bold_{COLOURS[kind]}"))
    for index, tile in enumerate(stage.well.grid.wanted):
        put(picture, _WELL + 2 * (index % _COLUMNS), index // _COLUMNS, *cells[tile])
    _draw_walls(picture, app, tiles)
    put(picture, _WELL - 1, _ROWS, f"+{f' {game.mode.upper()} ':-^{2 * _COLUMNS}}+")
    if stage.rival:
        _draw_rival(picture, stage.rival, cells, rival_column)
    if stage.layout.hold:
        put(picture, 0, 1, "HOLD", "bold")
        _draw_piece(picture, 0, 3, game.held, game.can_hold)
    if stage.layout.previews:
        put(picture, _NEXT, 1, "NEXT", "bold")
    for place in range(stage.layout.previews):
        _draw_piece(picture, _NEXT, 3 + 3 * place, game.preview(place))
    for place, counter in enumerate(stage.counters):
        name = counter.figure.name
        value = words_of(counter).removeprefix(name).strip()
        put(picture, 0, 7 + 2 * place, name, "bold")
        put(picture, 0, 8 + 2 * place, value.rjust(_COUNTER_WIDTH))
    for place, line in enumerate(stage.call_outs.lines):
        words = words_of(line).strip().center(_COUNTER_WIDTH)
        put(picture, 0, 17 + place, words, _CALL_OUT_STYLES[place])


def _draw_walls(picture: Picture, app: Any, tiles: Any) -> None:
    """In the level's colour, lit up for a feat, and with the garbage that is on its way."""
    walls = [grid for grid in app.painter.grids if grid.tiles.height == _ROWS - 1]
    for wall, column in zip(walls, (_WELL - 1, _WELL + 2 * _COLUMNS), strict=True):
        for line, tile in enumerate(wall.wanted, 1):
            if tile == tiles.METER:
                put(picture, column, line, "!", "black_on_red")
            else:
                put(picture, column, line, "|", "bold" if tile == tiles.BRIGHT else COLOURS[tile])


def _draw_rival(picture: Picture, well: Any, cells: dict[int, tuple[str, str]], left: int) -> None:
    """One character a cell."""
    for index, tile in enumerate(well.grid.wanted):
        text, style = cells[tile]
        character = "#" if text == "[]" else text[1]
        put(picture, left + 1 + index % _COLUMNS, index // _COLUMNS, character, style)
    for line in range(1, _ROWS):
        put(picture, left, line, "|")
        put(picture, left + 1 + _COLUMNS, line, "|")
    put(picture, left, _ROWS, f"+{' RIVAL ':-^{_COLUMNS}}+")


def _draw_piece(picture: Picture, column: int, line: int, kind: int, usable: bool = True) -> None:
    if not kind:
        return
    start = pieces.spawn_shape(kind) * 4
    cells = [divmod(cell, _COLUMNS) for cell in pieces.CELLS[start : start + 4]]
    top, left = max(y for y, _ in cells), min(x for _, x in cells)
    text, style = block(kind) if usable else ("::", COLOURS[kind])
    for y, x in cells:
        put(picture, column + 2 * (x - left), line + top - y, text, style)
