"""The computer player's plans, carried out on a simulated board's buttons."""

from copy import deepcopy
from random import Random

from hw import ROLES
from tetris_core import Game
from tetris_core.classic import Classic
from tetris_core.pieces import CELLS, NAMES
from tetris_core.player import Player
from tetris_desktop.sim import Simulator

_MOST_TAPS = 12  # for one piece: a tall stack or strong gravity can put its place out of reach


def place_piece(sim: Simulator, random: Random) -> None:
    """Steer the falling piece to the player's choice, looking after each press, and drop it."""
    game = sim.app.game
    if "select" in sim.buttons and random.random() < 0.05:
        _tap(sim, "select")
    spawns = game.spawns
    cells, x = _plan(game)

    def falling() -> bool:
        return game.falling and game.spawns == spawns

    for _ in range(_MOST_TAPS):
        turned = _cells(game.shape) == cells
        if not falling() or (turned and game.x == x):
            break
        _tap(sim, "a" if not turned else "left" if game.x > x else "right")
    if falling() and game.mode != "classic":
        for action in ["up"] if "up" in sim.buttons else ["down", "down"]:
            _tap(sim, action)
    if falling():  # There is no hard drop, or it is switched off.
        button = _button(sim, "down")
        sim.down(button)
        while falling() and sim.app.playing and not sim.stopped:
            sim.run(50)
        sim.up(button)
        sim.run(20)


def _plan(game: Game | Classic) -> tuple[set[int], int]:
    """The cells and column of the best placement, found by playing the piece on a copy."""
    copy = Game(board=deepcopy(game.board), pieces=NAMES[game.kind])
    player = Player(copy)
    while copy.falling:
        if player.think():
            player.move()
    return _cells(copy.shape), copy.x


def _cells(shape: int) -> set[int]:
    return set(CELLS[4 * shape : 4 * shape + 4])


def _button(sim: Simulator, action: str) -> str:
    return ROLES[sim.app.settings.button_for(ROLES.index(action))]


def _tap(sim: Simulator, action: str) -> None:
    button = _button(sim, action)
    if button == "up" and sim.wiring.stick:
        sim.run(70)  # The stick's up counts only from rest.
    sim.tap(button, *((50, 35) if sim.wiring.stick else (20, 20)))
