"""The checks of a long play, and the tally of what they saw."""

from collections import Counter
from random import Random
from typing import Any

from bench.long_play.seat import Seat
from rig.situations import read_save
from rig.well import HAS_GAME, State, Well, cells_of
from tetris_desktop.replay.format import Replay, pack, unpack
from tetris_desktop.replay.playback import outcome

_PICTURE_EVERY_MS = 1500
_SETTLES_WITHIN_MS = 8000  # longer than a countdown, a sweep, a break or the ending of a game
_SETTLED = (
    f"{HAS_GAME} and (app.playing or app.screen.name == 'demo') and app.screen.game.falling"
    " and app.screen.stage.well.settled()"
    " and not (app.screen.game.events or app.screen.stage.well.grid.dirty)"
)
# Checksums that the board and the desktop can both work out, in little memory.
_EARNED = (
    "sum((t + 1) * (i + 1) * (r[1] + sum(r[0].encode()))"
    " for t in range(32) for i, r in enumerate(save.records(t))),"
    " [sum(save.game(slot)) for slot in range(3)], sum(n for n in range(41) if save.solved(n))"
)
_SETTINGS = "sum((key + 1) * value for key, value in save.settings.items() if key < 64)"


class Inspector:
    """Lasts through every power cut. Each check raises AssertionError or GameError if it fails."""

    def __init__(self) -> None:
        self.tally: Counter[str] = Counter()
        self.screens: set[str] = set()
        self.modes: set[str] = set()
        self._saves: list[bytes] = []
        self._picture_due = 0.0

    def powered_on(self, seat: Seat) -> None:
        """The save must be one of those that the cut could leave."""
        self._picture_due = 0
        if self._saves:
            sums = f"{_EARNED}, {_SETTINGS}"
            found = _on_board(seat, sums)
            assert found in [_in_nvm(nvm, sums) for nvm in self._saves], "the save has changed"
            self.tally["saves"] += 1

    def powering_off(self, seat: Seat, random: Random) -> None:
        """All that was earned must be in flash by now. Then cut the power."""
        earned = _on_board(seat, _EARNED)
        assert earned == _in_nvm(seat.nvm, _EARNED), "the save lacks something that was earned"
        self._saves = seat.cut_power(random)
        self.tally.update(cuts=1, torn=len(self._saves) > 1)

    def look(self, seat: Seat) -> bool:
        """The game must not have failed, and from time to time the panel must show its state.

        Returns whether a piece is falling, with all else in the well painted.
        """
        seat.check_console()
        screen, mode, settled = seat.ask(
            f"app.screen.name, app.playing and app.game.mode, bool({_SETTLED})"
        )
        self.screens.add(screen)
        self.modes |= {mode} if mode else set()
        if settled and seat.now >= self._picture_due:
            self._check_picture(seat)
        return settled

    def wait_for_piece(self, seat: Seat) -> bool:
        """Run until a piece falls, or until the screen has no game. Returns which."""
        end = seat.now + _SETTLES_WITHIN_MS
        while not self.look(seat):
            if not seat.ask(HAS_GAME):
                return False
            assert seat.now < end, "the game has stuck between pieces"
            seat.run(50)
        return True

    def check_replay(self, replay: Replay) -> None:
        """Through its file, a replay must end on its recorded result."""
        found = outcome(unpack(pack(replay)))
        assert found == replay.result, (
            f"a {replay.mode} replay ends on {found}, not {replay.result}"
        )
        self.tally.update(replays=1, lines=found.lines)

    def _check_picture(self, seat: Seat) -> None:
        """In any theme, no two of the stack or piece, the ghost and the empty well look alike."""
        state = State.of(seat)
        if not (state.falling and seat.ask(_SETTLED)):
            return
        well, image = Well(seat), seat.image()
        ghost, *target = seat.ask(
            "(lambda s, r: (s.well.ghost, r.target_shape, r.target_x, r.target_y))"
            "(app.screen.stage, app.screen.game.rules)"
        )
        if state != State.of(seat):  # On firmware, asking takes time.
            return
        wanted = dict.fromkeys(
            cells_of(state.shape, state.x, state.ghost_y) if ghost else (), "ghost"
        )
        wanted |= dict.fromkeys(state.stack() | cells_of(state.shape, state.x, state.y), "filled")
        unchecked = cells_of(*target) if target[0] else ()
        seen: dict[bytes, str] = {}
        for at, look in well.looks(image).items():
            if at[1] < 20 and at not in unchecked:
                what = wanted.get(at, "empty")
                assert seen.setdefault(look, what) == what, (
                    f"the well differs: at {at}, {what} looks like {seen[look]}"
                )
        assert list(seen.values()).count("empty") <= 1, "the well differs: something is left over"
        self.tally["pictures"] += 1
        self._picture_due = seat.now + _PICTURE_EVERY_MS


def _on_board(seat: Seat, sums: str) -> Any:
    if not seat.ask("app.save_is_open"):  # It made way for play, and would be read from nvm.
        return _in_nvm(seat.nvm, sums)
    return seat.ask(f"(lambda save: ({sums}))(app.save)")


def _in_nvm(nvm: bytes, sums: str) -> Any:
    return eval(sums, {"save": read_save(nvm)})
