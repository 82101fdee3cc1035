"""The tile sheets of a stage, drawn in a theme at the size that the layout asks for."""

from collections import namedtuple

from bitmaptools import fill_region

from tetris_app.play.tiles import (
    BRIGHT,
    DANGER,
    FLASH,
    GHOST,
    GOLD_STAR,
    METER,
    RIM,
    SPIN_STAR,
    TARGET,
    TRAIL,
)
from tetris_app.ui.theme import ACCENT, BACK, DIM, FACES, FRAME, GRID, TEXT, WARN, WELL
from tetris_core.pieces import GARBAGE, T_PIECE

if False:
    from displayio import Bitmap

    from tetris_app.play.layout import Layout
    from tetris_app.ui.theme import Theme

Sheets = namedtuple("Sheets", ("well", "previews", "walls", "rival"))  # walls: left, right, floor


def draw_sheets(theme: "Theme", layout: "Layout", well: "Bitmap") -> Sheets:
    """All the sheets of a stage. The well's is drawn on `well`."""
    cell, wall, meter = layout.cell, layout.wall, layout.meter
    return Sheets(
        draw_well_sheet(theme, well),
        _preview_sheet(theme, layout.mini),
        (
            _wall_sheet(theme, meter + wall, cell, meter),
            _wall_sheet(theme, wall, cell, 0),
            _wall_sheet(theme, cell, layout.floor, 0),
        ),
        layout.rival and draw_well_sheet(theme, theme.blank_well_sheet(layout.rival_cell)),
    )


def draw_well_sheet(theme: "Theme", sheet: "Bitmap") -> "Bitmap":
    """Draw a column of the well's tiles on a `Theme.blank_well_sheet`, new or used."""
    size = sheet.width
    fill_region(sheet, 0, 0, size, sheet.height, WELL)
    line = 2 if size > 10 else 1
    middle = (size - 1) // 2

    def fill(tile: int, x: int, y: int, width: int, height: int, colour: int) -> None:
        fill_region(sheet, x, tile * size + y, x + width, tile * size + y + height, colour)

    if size > 3:
        fill(0, size - line, size - line, line, line, GRID)
    for kind in range(1, GARBAGE + 1):
        theme.draw_cell(sheet, 0, kind * size, size, kind)
    for kind in range(1, GARBAGE):
        if theme.one_bit:  # an outline would look like a cell
            fill(GHOST + kind, middle, middle, line, line, TEXT)
        else:
            edge = FACES + 4 * kind + (1 if size > 3 else 2)  # the smallest needs to be dimmer
            fill(GHOST + kind, 0, 0, size, size, edge if theme.bevelled else DIM)
            fill(GHOST + kind, line, line, size - 2 * line, size - 2 * line, WELL)
    fill(RIM, 0, 0, size, 2 * size, BACK)
    fill(RIM, 0, size - line, size // 2, line, FRAME)
    for y in range(size // 3, size):  # hazard stripes
        for x in range(size):
            if (x + y) % size < size // 2:
                sheet[x, DANGER * size + y] = WARN
    fill(FLASH, 0, 0, size, size, TEXT)
    for tile, colour in (GOLD_STAR, ACCENT), (SPIN_STAR, FACES + 4 * T_PIECE):
        fill(tile, 0, 0, size, size, colour if theme.bevelled else WELL)
        fill(tile, middle, 0, line, size, TEXT)
        fill(tile, 0, middle, size, line, TEXT)
    fill(TRAIL, middle, 0, line, size, DIM)
    for corner in range(4):
        fill(TARGET, corner % 2 * (size - line), corner // 2 * (size - line), line, line, ACCENT)
    fill(TARGET, middle, middle, size - 2 * middle, size - 2 * middle, ACCENT)
    return sheet


def _wall_sheet(theme: "Theme", width: int, height: int, meter: int) -> "Bitmap":
    """A column of a wall's tiles. Only the METER tile fills the first `meter` of the width."""
    sheet = theme.sheet(width, (METER + 1) * height, BACK)
    for tile in range(BRIGHT):
        colour = FACES + 4 * tile if tile else FRAME
        fill_region(sheet, meter, tile * height, width, (tile + 1) * height, colour)
    # Where every colour is the same, a dash stands for a bright tile.
    bright = height if theme.bevelled else (height + 1) // 3
    fill_region(sheet, meter, BRIGHT * height, width, BRIGHT * height + bright, TEXT)
    fill_region(sheet, 0, METER * height, width, (METER + 1) * height, WARN)
    return sheet


def _preview_sheet(theme: "Theme", size: int) -> "Bitmap":
    """A blank and a cell of each kind. A tile is a quarter of one, so that pieces can centre."""
    sheet = theme.sheet((GARBAGE + 1) * size, size, WELL)
    for kind in range(1, GARBAGE):
        theme.draw_cell(sheet, kind * size, 0, size, kind)
    if theme.one_bit:
        sheet[GARBAGE * size + 1, 1] = TEXT
    else:
        theme.draw_cell(sheet, GARBAGE * size, 0, size, GARBAGE)
    return sheet
