"""A computer that plays through the buttons."""

from tests.app.helpers import hard_drop
from tests.core.solver import FOUR_BUTTONS, solutions
from tetris_core import Board, Game
from tetris_core.pieces import MASKS, NAMES
from tetris_core.player import Player

_MOST_TAPS = 12  # for one piece: a tall stack or strong gravity can put its place out of reach


def _tap(sim, button):
    sim.tap(button, *((34, 34) if sim.wiring.stick else (17, 34)))


def _plan(game):
    board = Board()
    board.rows[:], board.height = game.board.rows, game.board.height
    trial = Game(board=board, pieces=NAMES[game.kind])
    player = Player(trial)
    while trial.falling:
        if player.think():
            player.move()
    return MASKS[trial.shape], trial.x


def place_piece(sim):
    """Steer the falling piece to where the computer player would put it, and drop it."""
    game = sim.app.game
    spawns, (mask, x) = game.spawns, _plan(game)

    def falling():
        return game.falling and game.spawns == spawns and sim.app.playing

    for _ in range(_MOST_TAPS):
        turned = MASKS[game.shape] == mask
        if not falling() or turned and game.x == x:
            break
        _tap(sim, "a" if not turned else "left" if game.x > x else "right")
    if falling() and isinstance(game, Game):
        sim.run(60)  # a stick's up counts only from rest
        hard_drop(sim)
    if falling():
        sim.down("down")
        while falling() and not sim.stopped:
            sim.run(50)
        sim.up("down")
        sim.run(34)


def follow_advice(sim, advice):
    """Make the presses that Trainer shows, and drop."""
    for sign in advice:
        if sign in "\x1a\x1b":
            sim.tap("left" if sign == "\x1a" else "right", 350, 34)
        else:
            _tap(sim, {"\x14": "left", "\x15": "right", "\x1c": "a", "\x1d": "b"}[sign])
    sim.run(60)
    hard_drop(sim)


def solve_puzzle(sim):
    game = sim.app.game
    ceilings = range(game.board.height, game.board.height + 4)
    found = (path for ceiling in ceilings for path in solutions(game.copy(), FOUR_BUTTONS, ceiling))
    for press in next(found).split():
        if press == "sonic":
            sim.tap("down", 1200, 200)
        elif press == "drop":
            sim.run(60)
            hard_drop(sim)
        elif press == "next":
            sim.run(400)
        else:
            _tap(sim, "a" if press == "cw" else press)
