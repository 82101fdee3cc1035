"""Plays a replay's moves on a new game."""

from collections import deque
from collections.abc import Callable
from copy import copy

from tetris_desktop.replay.format import Replay, Result, result_of


class Playback:
    """`game` is the game so far. `done` is true once it has had every move and frame."""

    def __init__(self, replay: Replay) -> None:
        self.game = replay.new_game()
        self.done = False
        self._moves = deque(replay.moves)
        self._ticks = replay.result.ticks

    def frame(self, after_move: Callable[[], None] | None = None) -> None:
        """Make the moves that are due and run a frame. `game.take_events()` says what happened."""
        game, moves = self.game, self._moves
        while moves and moves[0].tick <= game.ticks:
            game.play(moves.popleft().number)
            if after_move:
                after_move()
        self.done = game.over or game.ticks == self._ticks
        if not self.done:
            game.tick()

    def skip_to(self, tick: int) -> None:
        """Run every frame before this one, faster than `frame` would."""
        game, moves = self.game, self._moves
        tick, run_frame = min(tick, self._ticks), game.tick
        while not game.over:
            due = moves and moves[0].tick < tick
            for _ in range((moves[0].tick if due else tick) - game.ticks):
                run_frame()
            if not due:
                return
            game.play(moves.popleft().number)

    def excerpt(self, last_tick: int) -> "Playback":
        """An independent playback that goes on from here, but no further than this frame."""
        other = copy(self)
        other.game, other._moves = self.game.copy(), self._moves.copy()
        other._ticks = min(last_tick, self._ticks)
        return other

    def finish(self) -> Result:
        """Play to the end, and return what the moves really come to."""
        self.skip_to(self._ticks)
        self.frame()
        return result_of(self.game)


def outcome(replay: Replay) -> Result:
    """What the moves really come to."""
    return Playback(replay).finish()
