"""Plays a replay's moves on a new game."""

from collections import deque
from collections.abc import Callable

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


def outcome(replay: Replay) -> Result:
    """What the moves really come to."""
    playback = Playback(replay)
    while not playback.done:
        playback.frame()
    return result_of(playback.game)
