"""The computer player's plans, carried out on a board's buttons."""

from random import Random

from bench.long_play.seat import Seat
from hw import ROLES
from rig.well import State, cells_of
from tetris_core import Game
from tetris_core.pieces import NAMES
from tetris_core.player import Player

_MOST_TAPS = 12  # for one piece: a tall stack or strong gravity can put its place out of reach
_PIECE = "app.playing and app.screen.game.falling and (app.game.spawns, app.game.shape, app.game.x)"


def place_piece(seat: Seat, random: Random) -> None:
    """Steer the falling piece to the player's choice, looking after each press, and drop it."""
    roles = seat.roles()
    actions = seat.ask("list(app.settings.actions())")
    buttons = {ROLES[actions[ROLES.index(role)]]: role for role in roles}

    def tap(action: str) -> None:
        seat.tap(buttons[action], *seat.tap_ms)

    if "select" in buttons and random.random() < 0.05:
        tap("select")
    state = State.of(seat)
    if not state.falling:
        return
    shape, x = _plan(state)

    def piece() -> tuple[int, int] | None:
        found = seat.ask(_PIECE)
        return found[1:] if found and found[0] == state.spawns else None

    for _ in range(_MOST_TAPS):
        if not (now := piece()):
            return
        turned = cells_of(now[0], 0, 0) == cells_of(shape, 0, 0)
        if turned and now[1] == x:
            break
        tap("a" if not turned else "left" if now[1] > x else "right")
    for action in ["up"] if "up" in buttons else ["down", "down"]:
        tap(action)
    if piece():  # There is no hard drop, or it is switched off.
        seat.down(buttons["down"])
        for _ in range(100):  # In a puzzle, only a hard drop locks.
            if piece():
                seat.run(50)
        seat.up(buttons["down"])
        seat.run(30)


def _plan(state: State) -> tuple[int, int]:
    """The shape and column of the best placement, found by playing the piece on a copy."""
    board = state.board()
    board.crop(20)
    copy = Game(board=board, pieces=NAMES[state.shape >> 2])
    player = Player(copy)
    while copy.falling:
        if player.think():
            player.move()
    return copy.shape, copy.x
