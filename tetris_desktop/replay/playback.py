"""Plays a replay's moves on a new game."""

from collections import deque
from collections.abc import Callable

from tetris_core.classic import Classic
from tetris_desktop.replay.format import CALLS, HELD, Replay, Result, result_of


class Playback:
    """`game` is the game so far. `done` is true once it has had every move and frame."""

    def __init__(self, replay: Replay) -> None:
        self.game = replay.new_game()
        self.done = False
        self._moves = deque(replay.moves)
        self._ticks = replay.result.ticks
        self._buttons: tuple[int, ...] = ()

    def frame(self, changed: Callable[[], None] = lambda: None) -> None:
        """Make the moves that are due and run a frame, calling `changed` after each change."""
        game, moves = self.game, self._moves
        while moves and moves[0].tick <= game.ticks:
            _, number, value = moves.popleft()
            if isinstance(game, Classic):
                self._buttons = (value,)
            elif number == HELD:
                game.soft_drop(value)
            elif getattr(game, CALLS[number][0])(*CALLS[number][1:]):
                changed()
        self.done = game.over or game.ticks == self._ticks
        if not self.done and game.tick(*self._buttons):
            changed()


def outcome(replay: Replay) -> Result:
    """What the moves really come to."""
    playback = Playback(replay)
    while not playback.done:
        playback.frame()
    return result_of(playback.game)
