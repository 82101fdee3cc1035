"""Boards as pictures and moves as words."""

from tetris_core import Board, Game
from tetris_core.pieces import NAMES


def draw(picture):
    return Board.from_rows(picture.split())


def picture(board):
    """The board's filled cells, top row first."""
    rows = [board.rows[y] for y in reversed(range(board.height))]
    return ["".join(".#"[row >> x & 1] for x in range(10)) for row in rows]


def sonic(game):
    while game.step_down():
        pass


def ticks(game, count):
    for _ in range(count):
        game.tick()


def wait_for_spawn(game):
    """Tick until there is a piece or the game is over, and return how many ticks that took."""
    start = game.ticks
    while not (game.falling or game.over):
        game.tick()
    return game.ticks - start


MOVES = {
    "left": lambda game: game.shift(-1),
    "right": lambda game: game.shift(1),
    "cw": lambda game: game.rotate(1),
    "ccw": lambda game: game.rotate(-1),
    "down": Game.step_down,
    "sonic": sonic,
    "hold": Game.hold,
    "drop": Game.hard_drop,
    "tick": Game.tick,
    "next": wait_for_spawn,
}


def do(game, moves):
    """Make the moves; `left*4` is four lefts."""
    for move in moves.split():
        name, _, count = move.partition("*")
        for _ in range(int(count or 1)):
            MOVES[name](game)
    return game


def play(pieces, moves="", board="", level=1):
    return do(Game(level=level, board=draw(board), pieces=pieces), moves)


def name(kind):
    return NAMES[kind]


def state(game):
    """Everything that a caller can see."""
    seen = {key: value for key, value in vars(game).items() if not key.startswith("_")}
    del seen["dealer"], seen["seed"], seen["events"], seen["listener"]
    seen["holes"] = list(game.holes.words)
    if rules := seen.pop("rules"):
        seen["kept"] = [getattr(rules, name) for name, _, _ in rules.kept]
        seen["choices"] = rules.choices
        seen["target"] = rules.target_shape, rules.target_x, rules.target_y
        seen["opponent"] = rules.opponent and state(rules.opponent)
    seen["board"] = [game.board.kind_at(x, y) for y in range(40) for x in range(10)]
    seen["rows"] = list(game.board.rows), game.board.height
    seen["coming"] = [game.preview(i) for i in range(game.previews)]
    seen["ghost"] = game.ghost_y()
    return seen
