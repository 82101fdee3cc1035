"""The colours of each theme, and how it draws a cell."""

import displayio
from bitmaptools import fill_region

# Places in a theme's palette. Then come four for each kind of cell: face, light, shade and mark.
BACK, WELL, GRID, FRAME, BAND, TEXT, DIM, ACCENT, VALUE, WARN, CLEAR = range(11)
FACES = 8  # the face of kind k is at FACES + 4 * k
WELL_TILES = 23

NAMES = ("COLOUR", "PATTERN", "LCD")
ONE_BIT = -1  # the theme of a panel that has only lit and dark; it cannot be chosen

# fmt: off
# For each theme: the colours from BACK to WARN; the faces of I J L O S T Z and garbage; a 3 x 3
# mark for each of those, one octal digit a row; and whether cells are bevelled.
_THEMES = (
    (
        (0x101838, 0x000008, 0x202848, 0x7888C8, 0x283878,
         0xFFFFFF, 0x98A8D8, 0xFFD830, 0x60E8F8, 0xFF5048),
        (0x10C8E8, 0x3868F8, 0xF88818, 0xF0D018, 0x38C840, 0xB048E8, 0xF03840, 0x788090),
        (0, 0, 0, 0, 0, 0, 0, 0), True,
    ),
    (
        (0x181820, 0x000000, 0x282830, 0xA0A0B0, 0x383848,
         0xFFFFFF, 0xB0B0C0, 0xF8E048, 0x78C8F8, 0xFF9020),
        (0xF0F0F0, 0x1850C0, 0xE8A010, 0xF0E040, 0x70C8F8, 0xB868A0, 0xB04800, 0x484848),
        (0, 0o070, 0o222, 0o757, 0o124, 0o272, 0o421, 0o525), True,
    ),
    (
        (0x98A888, 0xA8B898, 0x98A888, 0x182018, 0x889878,
         0x182018, 0x485840, 0x000000, 0x182018, 0x000000),
        (0x182018, 0x182018, 0x182018, 0x182018, 0x182018, 0x182018, 0x182018, 0x586850),
        (0o757, 0o757, 0o757, 0o757, 0o757, 0o757, 0o757, 0o757), False,
    ),
    (
        (0, 0, 0, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF),
        (0xFFFFFF, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF),
        (0, 0, 0, 0, 0, 0, 0, 0), False,
    ),
)
# fmt: on


def _halfway(colour: int, other: int) -> int:
    return (colour >> 1 & 0x7F7F7F) + (other >> 1 & 0x7F7F7F)


class Theme:
    """One of NAMES, by its number, or ONE_BIT."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.one_bit = number == ONE_BIT
        self._colours, faces, self._marks, self.bevelled = _THEMES[number]
        self.inks: dict[int, displayio.Palette] = {}  # those of the present screen
        palette = self.palette = displayio.Palette(FACES + 36)
        for index, colour in enumerate(self._colours):
            palette[index] = colour
        palette.make_transparent(CLEAR)
        well = self._colours[WELL]
        index = FACES + 4
        for face in faces:
            light, shade, mark = face, well, well
            if self.bevelled:
                light, shade = _halfway(face, 0xFFFFFF), _halfway(face, 0)
                mark = 0 if face & 0xFF00 > 0x8000 else 0xFFFFFF
            for colour in (face, light, shade, mark):
                palette[index] = colour
                index += 1

    def rgb(self, colour: int, paper: int) -> int:
        """What text in `colour` looks like on `paper`: dark, if the paper is that colour too."""
        rgb = self._colours[colour]
        return self._colours[BACK] if paper != CLEAR and rgb == self._colours[paper] else rgb

    def ink(self, colour: int, paper: int = BACK) -> displayio.Palette:
        """The palette for text in `colour` on `paper`, which may be CLEAR."""
        key = colour * 16 + paper
        if key not in self.inks:
            ink = self.inks[key] = displayio.Palette(2)
            if paper == CLEAR:
                ink.make_transparent(0)
            else:
                ink[0] = self._colours[paper]
            ink[1] = self.rgb(colour, paper)
        return self.inks[key]

    def sheet(self, width: int, height: int, colour: int) -> displayio.Bitmap:
        """A bitmap for this palette, all of one colour."""
        sheet = displayio.Bitmap(width, height, len(self.palette))
        fill_region(sheet, 0, 0, width, height, colour)  # Blinka's `fill` leaves stripes
        return sheet

    def blank_well_sheet(self, cell: int) -> displayio.Bitmap:
        """Room for a column of the well's tiles, in any theme."""
        return self.sheet(cell, WELL_TILES * cell, WELL)

    def draw_cell(self, sheet: displayio.Bitmap, x: int, y: int, size: int, kind: int) -> None:
        """Draw one cell of a piece, or of garbage, with its top left corner at x, y."""
        face = FACES + 4 * kind
        right, bottom = x + size, y + size
        if size < 3:
            fill_region(sheet, x, y, right, bottom, face)
            return
        edge = 2 if size > 10 and self.bevelled else 1
        fill_region(sheet, x, y, right, bottom, face + 2)
        fill_region(sheet, x, y, right - 1, bottom - 1, face + 1 if size > 3 else face)
        fill_region(sheet, x + edge, y + edge, right - 1, bottom - 1, face)
        if edge == 2:
            fill_region(sheet, x + 1, bottom - 2, right, bottom, face + 2)
            fill_region(sheet, right - 2, y + 1, right, bottom, face + 2)
        marks = self._marks[kind - 1]
        if marks and size > 4:
            dot = max(1, (size - 3) // 3)
            inset = (size - 3 * dot - (not self.bevelled)) // 2
            for bit in range(9):
                if marks << bit & 0o400:
                    left, top = x + inset + bit % 3 * dot, y + inset + bit // 3 * dot
                    fill_region(sheet, left, top, left + dot, top + dot, face + 3)
