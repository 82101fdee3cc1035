"""Searches for a puzzle's solution, with the presses that every board has."""

from collections import deque

from tests.core.helpers import do
from tetris_core.pieces import HEIGHTS, MASKS

# `sonic` is a soft drop held until the piece rests, so that no press needs timing.
FOUR_BUTTONS = ("left", "right", "cw", "sonic")
STRAIGHT_DOWN = ("left", "right", "cw")


def shallow(game):
    """A copy that is good for moving the piece. It shares the board, so it must not lock."""
    other = object.__new__(type(game))
    other.__dict__.update(vars(game))
    return other


def placements(game, presses):
    """The fewest presses to each place where the piece can lock, turning last or not."""
    start = shallow(game)
    start.y = min(start.y, start.board.height + 3)  # all of the open air is alike
    queue, seen, found = deque([(start, "")]), set(), {}
    while queue:
        piece, path = queue.popleft()
        turned = piece.kind == 6 and piece.y == piece.ghost_y() and piece._kick
        if (place := (piece.shape, piece.x, piece.y, turned)) not in seen:
            seen.add(place)
            top = piece.ghost_y() + HEIGHTS[piece.shape]
            found.setdefault((top, MASKS[piece.shape], piece.x, turned), path + "drop next ")
            queue.extend((do(shallow(piece), press), f"{path}{press} ") for press in presses)
    return sorted(found.items())


def solutions(game, presses, ceiling):
    """Each way to win in which no piece reaches above `ceiling`, which cleared rows lower."""
    for (top, *_), path in placements(game, presses):
        if top <= ceiling - game.lines:
            after = do(game.copy(), path)
            if after.won:
                yield path
            elif not after.over:
                yield from (path + rest for rest in solutions(after, presses, ceiling))
