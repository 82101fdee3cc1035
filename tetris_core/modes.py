"""The modes, and the one way to start a game of any of them."""

from tetris_core.base import check_range
from tetris_core.board import WIDTH, Board
from tetris_core.dealer import Random
from tetris_core.game import MAX_LEVEL, Game

if False:
    from tetris_core.classic import Classic

MODES = ("marathon", "sprint", "ultra", "dig", "classic")


def _marathon(seed: int, level: int, lines: int) -> Game:
    game = Game(seed, level)
    game.line_goal = lines
    return game


def _sprint(seed: int, level: int, lines: int) -> Game:
    game = _marathon(seed, level, lines)
    game.top_level = level
    return game


def _ultra(seed: int, level: int, seconds: int) -> Game:
    game = _sprint(seed, level, 0)
    game.tick_limit = seconds * 60
    return game


def _dig(seed: int, level: int, rows: int) -> Game:
    random = Random(seed)
    # Reseeded, so that the holes say nothing about the pieces.
    random = Random(random.below(1 << 15) << 15 | random.below(1 << 15))
    board = Board()
    hole = random.below(WIDTH)
    for y in range(rows):
        hole = (hole + 1 + random.below(WIDTH - 1)) % WIDTH
        for x in range(WIDTH):
            if x != hole:
                board.fill(x, y)
    game = Game(seed, level, board)
    game.top_level = level
    game.garbage = rows
    return game


def _classic(seed: int, level: int, _length: int) -> "Classic":
    from tetris_core.classic import Classic

    return Classic(seed, level)


# How each mode starts, its lowest and highest start level, and its lengths, the default first.
_RULES = (
    (_marathon, 1, MAX_LEVEL, (150, 0)),
    (_sprint, 1, 1, (40,)),
    (_ultra, 1, 1, (120,)),
    (_dig, 1, 1, (10, 18)),
    (_classic, 0, 19, (0,)),
)


def new_game(
    mode: str, seed: int, level: "int | None" = None, length: "int | None" = None
) -> "Game | Classic":
    """Start a game. Its `mode`, `seed`, `start_level` and `length` would start it again."""
    if mode not in MODES:
        raise ValueError(f"mode must be one of {', '.join(MODES)}, not {mode!r}")
    start, lowest, highest, choices = _RULES[MODES.index(mode)]
    level = lowest if level is None else level
    length = choices[0] if length is None else length
    check_range("level", level, lowest, highest)
    if not isinstance(length, int) or length not in choices:
        raise ValueError(f"length must be one of {list(choices)} in {mode}, not {length!r}")
    game = start(seed, level, length)
    game.mode = mode
    game.length = length
    return game
