"""Boards for long play in the simulator, where every game is recorded and its replay checked."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from bench.long_play.inspector import Inspector
from bench.long_play.seat import Seat
from rig.driver import GameError
from tetris_desktop.replay.format import Replay
from tetris_desktop.replay.recorder import recording
from tetris_desktop.script import Edge
from tetris_desktop.sim import Cable, Simulator
from tetris_desktop.sim.clock import TICKS_MASK

_STRIDE_MS = 16
_WRAPS_WITHIN_MS = 60_000
_PICO = "raspberry_pi_pico"
# A board and its settings.toml for each size of screen.
SIZES: dict[str, tuple[str, dict[str, object]]] = {
    "160x128": ("pygamer", {}),
    "128x160": (_PICO, {"TETRIS_ROTATION": 0}),
    "128x64": ("adafruit_macropad_rp2040", {}),
    "128x128": ("tinycircuits_thumby_color", {}),
    "240x135": ("pico-lcd-1.14", {}),
    "240x240": ("pimoroni_picosystem", {}),
    "320x240": ("ugame22", {}),
    "240x320": (_PICO, {"TETRIS_PANEL": "ili9341", "TETRIS_ROTATION": 90}),
    "480x320": (_PICO, {"TETRIS_PANEL": "hx8357"}),
}


class _SimulatedSeat(Simulator, Seat):
    goes_up = False

    def ask(self, expression: str) -> Any:
        self.run(0)
        self.check_console()
        return eval(expression, {"app": self.app})

    def check_console(self) -> None:
        if self.stopped or self.console:
            raise GameError(f"the game failed, or printed a complaint:\n{self.console}")

    def tap(self, name: str, hold_ms: int = 40, then_ms: int = 40, bounce_ms: float = 0) -> None:
        if self.wiring.stick:
            self.run(70 if name == "up" else 0)  # which counts only from rest
            hold_ms, then_ms = max(hold_ms, 50), max(then_ms, 35)
        super().tap(name, hold_ms, then_ms, bounce_ms)

    def press_from_now(self, edges: Iterable[Edge]) -> None:
        self.schedule(edges)

    @contextmanager
    def rival(self) -> Iterator[None]:
        with Simulator("pybadge", {"TETRIS_MODE": "link"}) as other:
            other.modules["os"].urandom = Random(self.now).randbytes
            other.start()
            Cable(self, other)
            yield
            assert not other.console, f"the rival failed:\n{other.console}"
        self.socket.cable = None

    def cut_power(self, random: Random) -> list[bytes]:
        return [bytes(self.nvm)]


class SimulatedBoard:
    """A `SwitchOn` for one of SIZES."""

    def __init__(self, size: str) -> None:
        self._board, self._settings = SIZES[size]
        self._nvm: bytearray | None = None

    @contextmanager
    def __call__(self, random: Random, inspector: Inspector) -> Iterator[Seat]:
        ticks = -random.randrange(_WRAPS_WITHIN_MS) & TICKS_MASK
        replays: list[Replay] = []
        sim = _SimulatedSeat(self._board, self._settings, self._nvm, ticks, stride_ms=_STRIDE_MS)
        with recording(replays.append) as recorder, sim:
            self._nvm = sim.nvm
            sim.on_app.append(lambda app: setattr(app, "on_game", recorder.watch))
            sim.modules["os"].urandom = random.randbytes
            if random.random() < 0.1:
                sim.down("a")  # which opens the check screen
            assert sim.start(), f"the game did not start:\n{sim.console}"
            sim.up("a")
            sim.run(100)
            assert sim.screen() != "notice", "the save is damaged"
            yield sim
        for replay in replays:
            inspector.check_replay(replay)
