"""Long play: the computer, the demo and the masher take turns, and the power is cut between."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import cycle
from random import Random

from bench.long_play import errands, masher, pilot
from bench.long_play.inspector import Inspector
from bench.long_play.seat import Seat
from rig.situations import fall_asleep
from tetris_core import modes

# Switches one board on, with what the last cut left in its flash.
SwitchOn = Callable[[Random, Inspector], AbstractContextManager[Seat]]


class LongPlay:
    """One board's run. The same seed plays it again exactly. `ms` is the game time so far.

    A turn lasts up to `turn_ms`. The computer plays each of `played` in turn.
    """

    def __init__(
        self, switch_on: SwitchOn, seed: int, turn_ms: int, played: Sequence[str] = modes.MODES
    ) -> None:
        self.inspector = Inspector()
        self.ms = 0.0
        self._switch_on = switch_on
        self._turn_ms = turn_ms
        self._random = Random(seed)
        self._modes = cycle(self._random.sample(played, len(played)))
        play, mash = self._computer, self._masher
        self._turns = cycle((play, mash, play, self._put_down, play, mash, play, self._demo))

    def run(self, ms: float) -> None:
        """Play for at least `ms` more."""
        end, random, inspector = self.ms + ms, self._random, self.inspector
        while self.ms < end:
            with self._switch_on(random, inspector) as seat:
                try:
                    inspector.powered_on(seat)
                    while True:
                        next(self._turns)(seat, random.randint(self._turn_ms // 5, self._turn_ms))
                        inspector.look(seat)
                        if self.ms + seat.now >= end or random.random() < 0.4:
                            break
                finally:
                    self.ms += seat.now
                inspector.powering_off(seat, random)

    def summary(self) -> str:
        """What was played and checked, in one line."""
        inspector, tally = self.inspector, self.inspector.tally
        missed = [mode for mode in modes.MODES if mode not in inspector.modes]
        return (
            f"{self.ms / 60_000:,.1f} min, {tally['pieces']:,} pieces steered, "
            f"{tally['sleeps']} sleeps, {tally['cuts']} power cuts ({tally['torn']} in a save); "
            f"checked {tally['pictures']:,} pictures, {tally['saves']} saves, "
            f"{tally['replays']} replays; modes: {'all but ' * bool(missed) or 'all'}"
            f"{' '.join(missed)}; screens: {' '.join(sorted(inspector.screens))}"
        )

    def _computer(self, seat: Seat, ms: int) -> None:
        if self._random.random() < 0.2 and errands.continue_game(seat):
            self._steer(seat, ms // 2)
        mode = next(self._modes)
        linked = modes.load(mode).needs_cable
        if linked and not seat.ask("bool(app.wiring.cable)"):
            return
        with seat.rival() if linked else nullcontext():
            errands.start_game(seat, mode, self._random)
            self._steer(seat, ms)
            if linked:
                errands.to_main_menu(seat)

    def _steer(self, seat: Seat, ms: int) -> None:
        end = seat.now + ms
        while self.inspector.wait_for_piece(seat) and seat.now < end:
            pilot.place_piece(seat, self._random)
            self.inspector.tally["pieces"] += 1

    def _put_down(self, seat: Seat, _: int) -> None:
        if self.inspector.look(seat) and seat.screen() == "play":
            errands.pause(seat)
        if (screen := seat.screen()) not in ("play", "title", "demo", "link"):
            fall_asleep(seat)
            seat.run(1000)
            seat.tap("a", 60, 400)
            assert seat.screen() == screen, f"the press that woke the board left {screen}"
            self.inspector.tally["sleeps"] += 1

    def _demo(self, seat: Seat, ms: int) -> None:
        errands.to_main_menu(seat)
        errands.choose(seat, "BACK")
        self.inspector.look(seat)
        seat.run(15_500)
        end = seat.now + ms
        while seat.now < end:
            assert self.inspector.wait_for_piece(seat), "the demo is not playing"
            seat.run(self._random.randrange(2000))

    def _masher(self, seat: Seat, ms: int) -> None:
        random, end, buttons = self._random, seat.now + ms, seat.roles()
        while seat.now < end:
            if random.random() < 0.02:
                errands.open_settings(seat, random)
                self.inspector.look(seat)
            edges = masher.burst(random, buttons)
            seat.press_from_now(edges)
            last = seat.now + edges[-1].ms + 30
            while seat.now < last:
                seat.run(random.randrange(20, 400))
                self.inspector.look(seat)
