"""The simulated board, from the outside: its power switch, buttons, screen and console."""

import io
import json
import random
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Self

from PIL import Image

from tetris_desktop import drive, script
from tetris_desktop.oled import Oled
from tetris_desktop.panel import Panel
from tetris_desktop.sim import definitions
from tetris_desktop.sim.audio import Audio
from tetris_desktop.sim.cable import Socket
from tetris_desktop.sim.clock import FIRST_TICKS
from tetris_desktop.sim.machine import Machine, Setup
from tetris_desktop.sim.nvm import Nvm
from tetris_desktop.sim.pins import Pins
from tetris_desktop.sim.storage import Storage

ALIASES = {"rotate": "a", "drop": "down"}
_PARTS = ("display", "pad", "stick")
_START_UP_MS = 30_000


class Simulator:
    """A board that runs code.py, or another `program`, on a virtual clock. Use it in a `with`.

    `board_id` may also name a preset. A board that CircuitPython does not know has a Pico's pins,
    unless `definition` describes it.
    `settings` are keys of settings.toml, and replace those in `settings_file`, the file's bytes.
    `nvm` is changed in place; it is blank by default. `ticks_ms` is its value at power-on.
    With `stride_ms`, a sleep may last that long if no button moves and the run does not end.
    With `listen`, `audio.render` gives the sound. Without `cache_tiles`, Blinka composes every
    pixel that is sent: the picture is the same, and it takes many times longer.
    """

    def __init__(
        self,
        board_id: str = "pygamer",
        settings: Mapping[str, object] | None = None,
        nvm: bytearray | None = None,
        ticks_ms: int = FIRST_TICKS,
        *,
        settings_file: bytes = b"",
        program: Path | None = None,
        stride_ms: int = 0,
        listen: bool = False,
        cache_tiles: bool = True,
        definition: definitions.Definition | None = None,
    ) -> None:
        settings = dict(settings or {})
        if board_id in definitions.table()["PRESETS"]:
            settings["TETRIS_PRESET"] = board_id
            board_id = definitions.PI if board_id == "pi-bonnet" else definitions.PICO
        definition = definition or definitions.find(board_id) or definitions.find(definitions.PICO)
        assert definition
        if nvm is None:
            nvm = bytearray([definition.nvm_blank]) * definition.nvm_size
        self.on_app: list[Callable[[Any], None]] = []  # given the app before its first screen
        self._bounces = random.Random(0)
        self._on = self._started = False
        self._setup = Setup(
            board_id,
            definition,
            _with_keys(settings_file, settings),
            Nvm(nvm),
            Storage(),
            io.StringIO(),
            program or drive.root() / "code.py",
            ticks_ms,
            stride_ms,
            listen,
            cache_tiles,
            Socket(),
            set(),
        )

    def __enter__(self) -> Self:
        self._machine = Machine(self._setup, ())
        self._on = True
        return self

    def __exit__(self, *exception: object) -> None:
        self._on = False
        self._machine.power_off()

    def power_cycle(self) -> None:
        """Switch off and on. The nvm, the console and held buttons stay as they are."""
        self.run(1 if self._started else 0)  # A button that has only just moved counts too.
        self._machine.power_off()
        self._machine = Machine(self._setup, self._machine.controls.held)
        self._started = False

    def run(self, ms: float) -> None:
        """Let time pass. An exception that escapes the program is raised here."""
        cable = self.socket.cable
        others = [sim for sim in cable.boards if sim is not self and sim._on] if cable else []
        if not others:
            self._run_alone(round(ms))
            return
        for step in [1] * round(ms) or [0]:
            for sim in (*others, self):
                sim._run_alone(step)

    def _hand_over_app(self) -> None:
        for listener in self.on_app:
            listener(self.app)

    def _run_alone(self, ms: int) -> None:
        if not self._started:
            self._machine.sandbox.before_loading["tetris_app.screens"] = self._hand_over_app
        self._started = True
        self._machine.sandbox.activate()
        self._machine.clock.run(ms)
        if self.display and self.display.auto_refresh:
            self.display.refresh()

    def start(self) -> bool:
        """Run until the program first reads its buttons. Returns False if it never will."""
        machine = self._machine
        while machine.first_read_ms is None:
            if self.stopped or self.now >= _START_UP_MS:
                return False
            self.run(1 if self._started else 0)
        return True

    def down(self, name: str, bounce_ms: float = 0) -> None:
        """Press a button, or push the stick. Before the first `run`, it is held at power-on."""
        self._move(name, True, bounce_ms)

    def up(self, name: str, bounce_ms: float = 0) -> None:
        """Let a button go."""
        self._move(name, False, bounce_ms)

    def tap(self, name: str, hold_ms: int = 40, then_ms: int = 40, bounce_ms: float = 0) -> None:
        """Press a button, run for `hold_ms`, let it go, and run for `then_ms`."""
        self.down(name, bounce_ms)
        self.run(hold_ms)
        self.up(name, bounce_ms)
        self.run(then_ms)

    def schedule(self, edges: Iterable[script.Edge]) -> None:
        """Make buttons move during later runs. The edges' times count from now."""
        for edge in edges:
            self._machine.controls.schedule(self.now + edge.ms, self._role(edge.button), edge.down)

    def stick(self, x: int, y: int) -> None:
        """Move the stick to where its axes read `x` and `y`: 0 is left and up, 65535 the other."""
        if not (self.wiring and (self.wiring.stick or self._machine.pad)):
            raise ValueError("this board has no stick")
        self._machine.controls.tilt(x, y)

    def unplug(self, part: str) -> None:
        """Pull out the `pad`, the `stick` or an I2C `display`, until `plug`."""
        if part not in _PARTS:
            raise ValueError(f"no part {part!r}; there are {', '.join(_PARTS)}")
        self._setup.loose.add(part)
        self._machine.controls.update_stick()
        if part == "pad" and self._machine.pad:
            self._machine.pad.power_on()

    def plug(self, part: str) -> None:
        """Put back a part that was unplugged."""
        self._setup.loose.remove(part)
        self._machine.controls.update_stick()

    def image(self) -> Image.Image:
        """What a player sees, at full brightness: black unless it is `lit`."""
        image = self.panel.image()
        return image if self.lit else Image.new("RGB", image.size)

    @property
    def lit(self) -> bool:
        """Whether the panel is on, and its backlight too."""
        return self._machine.screen.lit

    @property
    def backlight_on(self) -> bool | None:
        """None where no pin controls a backlight."""
        return self._machine.screen.backlight

    @property
    def amplifier_on(self) -> bool | None:
        """None where no pin controls an amplifier."""
        enable = self.wiring and self.wiring.audio and self.wiring.audio[2]
        return enable.level if enable else None

    @property
    def asleep(self) -> bool:
        """Whether the processor is in light sleep."""
        return self._machine.asleep

    @property
    def pins(self) -> Pins:
        """The pins."""
        return self._machine.pins

    @property
    def socket(self) -> Socket:
        """Where a `Cable` plugs in."""
        return self._setup.socket

    @property
    def now(self) -> int:
        """Milliseconds since power-on."""
        return self._machine.clock.now

    @property
    def buttons(self) -> list[str]:
        """The names that this board's buttons and stick directions answer to."""
        roles = list(self.wiring.labels) if self.wiring else []
        return roles + [alias for alias, role in ALIASES.items() if role in roles]

    @property
    def held(self) -> list[str]:
        """The roles of the buttons that are down."""
        return self._machine.controls.held

    @property
    def wiring(self) -> Any:
        """The `hw.wiring.Wiring` that the board is built to, or None if there can be none."""
        return self._machine.wiring

    @property
    def app(self) -> Any:
        """The running app, or None."""
        return getattr(self._machine.sandbox.loaded("tetris_app.app"), "running", None)

    @property
    def failure(self) -> str | None:
        """The text of the fatal error that the game is showing, if any."""
        return getattr(self._machine.sandbox.loaded("tetris_app.failure"), "shown", None) or None

    @property
    def stopped(self) -> bool:
        """Whether the program has ended or is showing a fatal error."""
        return self._machine.clock.finished or self.failure is not None

    @property
    def modules(self) -> dict[str, Any]:
        """The stand-ins by name. Set one to None before the first `run` and it is missing."""
        return self._machine.sandbox.modules

    @property
    def panel(self) -> Panel | Oled:
        """The panel. It is replaced when the program opens a wired display."""
        return self._machine.screen.panel

    @property
    def display(self) -> Any:
        """The BusDisplay, or None."""
        return self._machine.screen.display

    @property
    def audio(self) -> Audio:
        """The sound hardware."""
        return self._machine.audio

    @property
    def neopixels(self) -> list[tuple[int, int, int]]:
        """Red, green and blue of each NeoPixel."""
        return self._machine.pins.neopixels

    @property
    def console(self) -> str:
        """All that the program has printed."""
        return self._setup.console.getvalue()

    @property
    def nvm(self) -> bytearray:
        """The bytes of nvm."""
        return self._setup.nvm.image

    @property
    def storage(self) -> Storage:
        """The drive, with the second copy of the save."""
        return self._setup.storage

    @property
    def nvm_writes(self) -> int:
        """How many times nvm has been assigned to."""
        return self._setup.nvm.writes

    @property
    def most_pixels_between_reads(self) -> int:
        """The most pixels sent between two reads of the buttons. Set it to 0 to measure anew."""
        return self._machine.most_pixels_between_reads

    @most_pixels_between_reads.setter
    def most_pixels_between_reads(self, pixels: int) -> None:
        self._machine.most_pixels_between_reads = pixels

    def _role(self, name: str) -> str:
        role = ALIASES.get(name, name)
        if not self.wiring or role not in self.wiring.labels:
            raise ValueError(f"no button {name!r}; this board has {', '.join(self.buttons)}")
        return role

    def _move(self, name: str, down: bool, bounce_ms: float) -> None:
        if self._started:
            edge = script.Edge(0, name, down)
            self.schedule(script.bounce(edge, bounce_ms, self._bounces) if bounce_ms else [edge])
        else:
            self._machine.controls.move(self._role(name), down)


def _with_keys(file: bytes, settings: Mapping[str, object]) -> bytes:
    for key, value in settings.items():
        file = re.sub(rb"(?i)\b%b[ \t]*=[^\r\n]*" % re.escape(key.encode()), b"", file)
        file += f"\n{key} = {json.dumps(value)}\n".encode()
    return file
