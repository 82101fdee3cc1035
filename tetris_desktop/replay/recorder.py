"""Records games by listening to their moves, so that a board pays nothing for it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tetris_core import Game
from tetris_core.classic import Classic
from tetris_desktop.replay import format
from tetris_desktop.replay.format import Move, Replay, result_of
from tetris_desktop.replay.playback import outcome


class Recorder:
    """Records one game at a time, and gives `keep` the replay of each, once.

    That is when the game ends, reaches the format's limits, or is left for the next.
    """

    def __init__(self, keep: Callable[[Replay], None]) -> None:
        self._keep = keep
        self._game: Game | Classic | None = None
        self._moves: list[Move] = []

    def watch(self, game: Game | Classic) -> None:
        """Record this game, which `modes.new_game` has just made, in place of the last."""
        self.stop()
        self._game = game
        self._moves = []
        game.listener = self._hear

    def poll(self) -> None:
        """Call this now and then: a game that ends on a frame, not on a move, tells nobody."""
        game = self._game
        if game and (game.over or game.ticks >= format.MAX_TICKS):
            self.stop()

    def stop(self, interrupted: bool = False) -> None:
        """Hand over the game as it stands. If `interrupted`, it may be halfway through a move."""
        game, self._game = self._game, None
        if not game:
            return
        game.listener = None
        result = result_of(game)._replace(ticks=min(game.ticks, format.MAX_TICKS))
        replay = Replay(game.mode, game.rules.choices, game.seed, self._moves, result)
        if interrupted or result.ticks < game.ticks:
            replay = replay._replace(result=outcome(replay))
        self._keep(replay)

    def _hear(self, tick: int, move: int) -> None:
        if tick <= format.MAX_TICKS:
            self._moves.append(Move(tick, move))
        if len(self._moves) == format.MAX_MOVES:
            self.stop()
        self.poll()


@contextmanager
def recording(keep: Callable[[Replay], None]) -> Iterator[Recorder]:
    """A recorder whose last game is handed over at the end of the `with`, however that comes."""
    recorder = Recorder(keep)
    try:
        yield recorder
    except BaseException:
        recorder.stop(interrupted=True)
        raise
    recorder.stop()
