"""The checks of a long play in the simulator, and the tally of what they saw."""

from collections import Counter
from importlib import import_module

from tests.app.picture import assert_panel_matches_game, game_on_screen, is_settled
from tetris_core import snapshot
from tetris_desktop.replay.format import Replay, pack, unpack
from tetris_desktop.replay.playback import outcome
from tetris_desktop.sim import Simulator

_PICTURE_EVERY_MS = 1500
_SETTLES_WITHIN_MS = 4000  # longer than a countdown, a sweep, or the ending of a game


class Inspector:
    """Lasts through every power cut. Each check raises AssertionError if it fails."""

    def __init__(self) -> None:
        self.tally: Counter[str] = Counter()
        self.screens: set[str] = set()
        self._stored: bytes | None = None
        self._picture_due = 0

    def powered_on(self, sim: Simulator) -> None:
        """The save must be whole, and be what was last written."""
        assert sim.start(), "the game did not start"
        save = sim.app.save
        assert save.status == import_module("tetris_app.save").OK, (
            f"the save has status {save.status}"
        )
        assert self._stored in (None, save.body()), "the save is not what was last written"
        if save.suspended:
            snapshot.load(save.suspended)
        self.tally["saves"] += self._stored is not None
        self._picture_due = 0

    def powering_off(self, sim: Simulator) -> None:
        """Note what the next power-on must find."""
        self._stored = sim.app.save.stored

    def look(self, sim: Simulator) -> None:
        """The game must not have failed, and from time to time the panel must show its state."""
        assert not sim.stopped and not sim.console, "the game failed, or printed a complaint"
        self.screens.add(sim.app.screen.name)
        if sim.now >= self._picture_due and is_settled(sim):
            assert_panel_matches_game(sim)
            self.tally["pictures"] += 1
            self._picture_due = sim.now + _PICTURE_EVERY_MS

    def wait_for_piece(self, sim: Simulator) -> bool:
        """Run until a piece falls, or until the screen has no game. Returns which."""
        end = sim.now + _SETTLES_WITHIN_MS
        while game_on_screen(sim) and not is_settled(sim):
            assert sim.now < end, "the game has stuck between pieces"
            sim.run(20)
        self.look(sim)
        return is_settled(sim)

    def check_replay(self, replay: Replay) -> None:
        """Through its file, a replay must end on its recorded result."""
        found = outcome(unpack(pack(replay)))
        assert found == replay.result, (
            f"a {replay.mode} replay ends on {found}, not {replay.result}"
        )
        self.tally.update(games=1, pieces=found.pieces, lines=found.lines, won=found.ending == 2)
