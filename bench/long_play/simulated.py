"""Long play in the simulator: the computer, the demo and the masher take turns."""

from random import Random
from typing import cast

from bench.long_play import errands, masher, pilot
from bench.long_play.inspector import Inspector
from tests.app.helpers import SIZES, choose
from tetris_desktop.replay.format import Replay
from tetris_desktop.replay.recorder import recording
from tetris_desktop.sim import Simulator
from tetris_desktop.sim.clock import TICKS_MASK

_STRIDE_MS = 16
_TURN_MS = 150_000  # the longest turn; the computer takes three times as long
_TITLE_MS = 16_000  # by when the demo has begun


class LongPlay:
    """One board's run. The same seed plays it again exactly. `ms` is the game time so far."""

    def __init__(self, size: tuple[int, int], seed: int, turn_ms: int = _TURN_MS) -> None:
        self.inspector = Inspector()
        self.ms = 0
        self._size = size
        self._turn_ms = turn_ms
        self._random = Random(f"{seed} {size}")
        self._nvm: bytearray | None = None
        self._turns = 0

    def run(self, ms: int) -> None:
        """Play for at least `ms` more."""
        end = self.ms + ms
        while self.ms < end:
            replays: list[Replay] = []
            with recording(replays.append):
                self._until_power_cut(end - self.ms)
            for replay in replays:
                self.inspector.check_replay(replay)

    def summary(self) -> str:
        """What was played and checked, in one line."""
        (width, height), tally = self._size, self.inspector.tally
        return (
            f"{width}x{height} {SIZES[self._size][0]}: {self.ms / 3_600_000:.2f} h, "
            f"{tally['games']} games ({tally['won']} won), {tally['pieces']} pieces, "
            f"{tally['lines']} lines, {tally['cuts']} power cuts, {tally['wraps']} wraps; "
            f"checked {tally['pictures']} pictures, {tally['saves']} saves, "
            f"{tally['games']} replays; screens: {' '.join(sorted(self.inspector.screens))}"
        )

    def _until_power_cut(self, most_ms: int) -> None:
        random, inspector = self._random, self.inspector
        wrap_ms = random.randrange(self._turn_ms)
        board, keys = SIZES[self._size]
        ticks = -wrap_ms & TICKS_MASK
        with Simulator(board, cast(dict, keys), self._nvm, ticks, stride_ms=_STRIDE_MS) as sim:
            self._nvm = sim.nvm
            sim.modules["os"].urandom = random.randbytes
            if random.random() < 0.1:
                sim.down("a")  # which opens the check screen
            try:
                inspector.powered_on(sim)
                sim.up("a")
                sim.run(100)
                self._take_turns(sim, most_ms)
                inspector.powering_off(sim)
            except Exception as error:
                error.add_note(f"The board's console:\n{sim.console}")
                raise
            finally:
                self.ms += sim.now
            inspector.tally.update(cuts=1, wraps=sim.now > wrap_ms)

    def _take_turns(self, sim: Simulator, end: int) -> None:
        turns = self._computer, self._masher, self._demo, self._masher
        while sim.now < end:
            turn = turns[self._turns % len(turns)]
            self._turns += 1
            turn(sim, self._random.randint(self._turn_ms // 10, self._turn_ms))
            self.inspector.look(sim)
            if self._random.random() < 0.6:
                return

    def _computer(self, sim: Simulator, ms: int) -> None:
        end = sim.now + 3 * ms
        while sim.now < end:
            errands.start_game(sim, self._random)
            while sim.now < end and self.inspector.wait_for_piece(sim):
                pilot.place_piece(sim, self._random)

    def _demo(self, sim: Simulator, ms: int) -> None:
        errands.to_main_menu(sim)
        choose(sim, "BACK")
        self.inspector.look(sim)
        sim.run(_TITLE_MS)
        end = sim.now + ms
        while sim.now < end:
            assert self.inspector.wait_for_piece(sim), "the demo is not playing"
            sim.run(self._random.randrange(2000))

    def _masher(self, sim: Simulator, ms: int) -> None:
        random, end = self._random, sim.now + ms
        buttons = list(sim.wiring.labels)
        while sim.now < end:
            if random.random() < 0.01:
                random.choice((errands.open_settings, errands.start_game))(sim, random)
                self.inspector.look(sim)
            edges = masher.burst(random, buttons)
            sim.schedule(edges)
            last = sim.now + edges[-1].ms + 30
            while sim.now < last:
                sim.run(random.randrange(20, 400))
                self.inspector.look(sim)
            if random.random() < 0.2:
                self.inspector.wait_for_piece(sim)
