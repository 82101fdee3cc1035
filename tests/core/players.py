"""Ways to play any mode through `game.play`: well, and at random."""

from tetris_core import moves
from tetris_core.classic import Classic
from tetris_core.player import Player

_MASHING = [moves.LEFT, moves.RIGHT, moves.CW, moves.CCW, moves.STEP, moves.HOLD, moves.DROP]
_MASHING += [moves.HELD, moves.HELD + 20, moves.RECEIVE + 1]


def mash(game, rolls, others=()):
    """One frame, perhaps after a random move or two. `others` are more moves to choose from."""
    if isinstance(game, Classic):
        if not rolls.randrange(10):
            game.play(moves.HELD + rolls.choice([0, 1, 2, 4, 4, 4, 8, 16, 9, 31]))
    else:
        while not rolls.randrange(3):
            game.play(rolls.choice(_MASHING + list(others)))
    game.tick()


def play_until(game, done):
    """The computer places each piece on the frame that it appears."""
    player = Player(game)
    while not game.over and not done(game):
        while game.falling and not player.think():
            pass
        while player.move():
            pass
        game.tick()
    return game


def play_out(game):
    return play_until(game, lambda game: False)
