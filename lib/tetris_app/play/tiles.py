"""Which tile is which, in the sheets that `art` draws."""

# The well's. 0 is empty and 1 to 8 are the kinds of cell; GHOST + kind is that one's outline.
GHOST = 8
RIM, DANGER, FLASH, GOLD_STAR, SPIN_STAR, TRAIL, TARGET = range(16, 23)  # up to theme.WELL_TILES
# A wall's. 0 is the frame's colour, and 1 to 7 are the pieces'.
BRIGHT, METER = 8, 9
