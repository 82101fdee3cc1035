"""The tile sheets of the play screen, drawn in a theme at the size that the layout asks for."""

from bitmaptools import fill_region

from tetris_app.theme import BACK, DIM, FACES, FRAME, GRID, TEXT, WARN, WELL
from tetris_core.pieces import CELLS, GARBAGE, HEIGHTS, WIDTHS, spawn_shape

if False:
    from displayio import Bitmap

    from tetris_app.theme import Theme

# The well's tiles. 0 is empty and 1 to 8 are the kinds of cell; GHOST + kind is that one's outline.
GHOST = 8
RIM, DANGER, FLASH = 16, 17, 18


def well_sheet(theme: "Theme", size: int) -> "Bitmap":
    """A column of the well's tiles."""
    sheet = theme.sheet(size, (FLASH + 1) * size, WELL)
    line = 2 if size > 10 else 1
    fill_region(sheet, size - line, size - line, size, size, GRID)
    for kind in range(1, GARBAGE + 1):
        theme.draw_cell(sheet, 0, kind * size, size, kind)
    for kind in range(1, GARBAGE):
        y = (GHOST + kind) * size
        fill_region(sheet, 0, y, size, y + size, FACES + 4 * kind + 1 if theme.bevelled else DIM)
        fill_region(sheet, line, y + line, size - line, y + size - line, WELL)
    fill_region(sheet, 0, RIM * size, size, FLASH * size, BACK)
    fill_region(sheet, 0, DANGER * size - line, size // 2, DANGER * size, FRAME)
    for y in range(size // 3, size):  # hazard stripes
        for x in range(size):
            if (x + y) % size < size // 2:
                sheet[x, DANGER * size + y] = WARN
    fill_region(sheet, 0, FLASH * size, size, sheet.height, TEXT)
    return sheet


def preview_sheet(theme: "Theme", size: int) -> "Bitmap":
    """A blank and a cell of each piece. A tile is a quarter of one, so that pieces can centre."""
    sheet = theme.sheet(GARBAGE * size, size, WELL)
    for kind in range(1, GARBAGE):
        theme.draw_cell(sheet, kind * size, 0, size, kind)
    return sheet


def preview_tiles(kind: int) -> bytearray:
    """The 8 x 4 tiles that show a piece in the middle of its box, or for 0 an empty box."""
    tiles = bytearray(32)
    shape = spawn_shape(kind)
    for cell in CELLS[4 * shape : 4 * shape + 4] if kind else b"":
        at = 8 * HEIGHTS[shape] + 4 - WIDTHS[shape] + cell % 10 * 2 - cell // 10 * 16
        for y in range(2):
            for x in range(2):
                tiles[at + 8 * y + x] = 2 * (GARBAGE * y + kind) + x
    return tiles
