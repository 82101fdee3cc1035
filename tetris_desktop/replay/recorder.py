"""Records games by wrapping their moves from outside, so that a board pays nothing for it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from tetris_core import Game, modes
from tetris_core.classic import Classic
from tetris_core.game import SOFT_DROP, SONIC
from tetris_desktop.replay import format
from tetris_desktop.replay.format import CALLS, HELD, Move, Replay, result_of
from tetris_desktop.replay.playback import outcome


@contextmanager
def recording(keep: Callable[[Replay], None]) -> Iterator[None]:
    """Record every game that `modes.new_game` starts inside the `with`.

    `keep` gets each one when it ends, reaches the format's limits, or is left unfinished.
    """
    new_game = modes.new_game
    recorder: Recorder | None = None

    def new_recorded_game(
        mode: str, seed: int, level: int | None = None, length: int | None = None
    ) -> Game | Classic:
        nonlocal recorder
        if recorder:
            recorder.stop()
        game = new_game(mode, seed, level, length)
        recorder = Recorder(game, keep)
        return game

    modes.new_game = new_recorded_game
    try:
        yield
    finally:
        modes.new_game = new_game
        if recorder:
            recorder.stop()


class Recorder:
    """Notes the moves of a game that has had none yet, and gives `keep` the replay once."""

    def __init__(self, game: Game | Classic, keep: Callable[[Replay], None]) -> None:
        self._game = game
        self._keep = keep
        self._moves: list[Move] = []
        self._held = 0
        self._moving = False
        names = {"tick", "soft_drop", *(call[0] for call in CALLS)}
        self._names = {"tick"} if isinstance(game, Classic) else names
        for name in self._names:
            setattr(game, name, partial(self._call, name, getattr(game, name)))

    def stop(self) -> None:
        """Hand over the game as it stands, unless that has been done."""
        if not self._names:
            return
        game = self._game
        while self._names:
            delattr(game, self._names.pop())
        rules = game.mode, game.start_level, game.length, game.seed
        replay = Replay(*rules, self._moves, result_of(game))
        if self._moving:  # Ctrl-C came in mid-move, and left the game half changed.
            replay = replay._replace(result=outcome(replay))
        self._keep(replay)

    def _call(self, name: str, method: Callable[..., bool | None], *args: int) -> bool | None:
        if self._moving:  # One move is using another, as it will again in the replay.
            return method(*args)
        game = self._game
        tick = game.ticks
        self._moving = True
        changed = method(*args)
        if name == "soft_drop":
            self._note_held(tick, min(args[0] if args else SOFT_DROP, SONIC))
        elif name != "tick":
            if changed:
                self._moves.append(Move(tick, CALLS.index((name, *args))))
        elif isinstance(game, Classic):
            self._note_held(tick, args[0] if args else 0)
        self._moving = False
        if game.over or game.ticks == format.MAX_TICKS or len(self._moves) == format.MAX_MOVES:
            self.stop()
        return changed

    def _note_held(self, tick: int, value: int) -> None:
        if value != self._held:
            self._held = value
            self._moves.append(Move(tick, HELD, value))
