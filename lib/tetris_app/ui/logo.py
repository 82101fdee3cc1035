"""The game's name, built from cells."""

import displayio

from tetris_app.ui.theme import CLEAR

if False:
    from tetris_app.ui.theme import Theme

# Each digit is the kind of piece whose colour that cell has.
_PICTURE = (
    b"777 333 444 55  1 666",
    b" 7  3    4  5 5 1 6  ",
    b" 7  33   4  55  1 666",
    b" 7  3    4  5 5 1   6",
    b" 7  333  4  5 5 1 666",
)


def logo(theme: "Theme", width: int, height: int) -> displayio.TileGrid:
    """The logo, sized and placed for the top of a screen."""
    columns = len(_PICTURE[0])
    size = max(3, min(width * 15 // 16 // columns, height // 19))
    sheet = theme.sheet(8 * size, size, CLEAR)
    for kind in range(1, 8):
        theme.draw_cell(sheet, kind * size, 0, size, kind)
    grid = displayio.TileGrid(
        sheet, pixel_shader=theme.palette, width=columns, height=5, tile_width=size
    )
    grid.x = (width - columns * size) // 2
    grid.y = max(height // 32, (height - max(width, 128)) // 3)
    for index, code in enumerate(b"".join(_PICTURE)):
        grid[index] = code & 7
    return grid
