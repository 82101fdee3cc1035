"""The shapes as a computer player sees them when it drops one on the heights of the columns."""

from tetris_core.pieces import CELLS

STATES = (0, 2, 4, 4, 1, 2, 4, 2)  # how many of each kind's shapes differ


def outline(pick_top: bool) -> bytearray:
    """For each shape and column of it, the height of its top or of its underside."""
    edges = bytearray([0 if pick_top else 4] * 128)
    for i in range(16, 128):
        at = i & ~3 | CELLS[i] % 10
        y = CELLS[i] // 10
        edges[at] = max(edges[at], y + 1) if pick_top else min(edges[at], y)
    return edges


UNDERSIDES = outline(False)
