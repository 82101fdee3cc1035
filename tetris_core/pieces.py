"""The seven pieces: their shapes and their wall kicks.

A shape is `kind * 4 + state`, where the state counts clockwise turns from spawn. A shape's
origin is the bottom left corner of the smallest rectangle around its cells.
"""

NAMES = " IJLOSTZ"
I_PIECE = 1
O_PIECE = 4
T_PIECE = 6
GARBAGE = 8

# The spawn states' cells as y * 10 + x, within the square that each piece turns in.
_SPAWN_CELLS = (
    (20, 21, 22, 23),
    (10, 11, 12, 20),
    (10, 11, 12, 22),
    (0, 1, 10, 11),
    (10, 11, 21, 22),
    (10, 11, 12, 21),
    (11, 12, 20, 21),
)

# Five (dx, dy) tests for the clockwise turn out of each state, then the same for I.
# A counter-clockwise turn uses the tests of the turn that it undoes, negated.
KICKS = (
    (0, 0, -1, 0, -1, 1, 0, -2, -1, -2),
    (0, 0, 1, 0, 1, -1, 0, 2, 1, 2),
    (0, 0, 1, 0, 1, 1, 0, -2, 1, -2),
    (0, 0, -1, 0, -1, -1, 0, 2, -1, 2),
    (0, 0, -2, 0, 1, 0, -2, -1, 1, 2),
    (0, 0, -1, 0, 2, 0, -1, 2, 2, -1),
    (0, 0, 2, 0, -1, 0, 2, 1, -1, -2),
    (0, 0, 1, 0, -2, 0, 1, -2, -2, 1),
)

MASKS = [0] * 32  # a shape's rows, four bits each, the lowest row in the lowest bits
WIDTHS = bytearray(32)
HEIGHTS = bytearray(32)
LEFTS = bytearray(32)  # where the origin lies within the square that the piece turns in
BOTTOMS = bytearray(32)


def _turn_every_piece() -> bytes:
    cells = bytearray(128)
    for kind in range(1, 8):
        edge = 3 if kind == I_PIECE else 1 if kind == O_PIECE else 2
        xs = [cell % 10 for cell in _SPAWN_CELLS[kind - 1]]
        ys = [cell // 10 for cell in _SPAWN_CELLS[kind - 1]]
        for shape in range(kind * 4, kind * 4 + 4):
            left = LEFTS[shape] = min(xs)
            bottom = BOTTOMS[shape] = min(ys)
            WIDTHS[shape] = max(xs) - left + 1
            HEIGHTS[shape] = max(ys) - bottom + 1
            for i in range(4):
                x, y = xs[i] - left, ys[i] - bottom
                cells[shape * 4 + i] = y * 10 + x
                MASKS[shape] |= 1 << y * 4 + x
                xs[i], ys[i] = ys[i], edge - xs[i]
    return bytes(cells)


CELLS = _turn_every_piece()  # CELLS[shape * 4 + i] is cell i, as dy * 10 + dx from the origin


def spawn_shape(kind: int) -> int:
    """The shape in which a piece enters a modern game."""
    return kind * 4
