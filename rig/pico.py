"""The rig: a Pico with buttons, a panel and a console, under a test's control."""

import json
import os
import random
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Self

from PIL import Image

from rig import flash
from rig.emulator import Emulator
from tetris_desktop import script
from tetris_desktop.errors import UserError
from tetris_desktop.panel import Panel

BUTTONS = {"left": 2, "right": 3, "rotate": 4, "drop": 5}
FINISHED = "Code done running."  # what CircuitPython prints when code.py ends
_DC, _CS = 20, 17
_WINDOW_COMMANDS = b"\x2a\x2b\x2c"
_BOOT_MS = 70_000  # long enough to sleep until the ticks_ms wrap
_STARTING = re.compile(r"rig: starting (\d+) (\d+)\n")
_TERMINAL_CODES = re.compile(r"\x1b\].*?\x1b\\|\x1b\[[0-9;]*[A-Za-z]|\r")


class Write(NamedTuple):
    """A window of the panel, as the player sees it, and when its last pixel arrived."""

    ms: float
    x: int
    y: int
    width: int
    height: int


class Line(NamedTuple):
    """A line on the console, and when its end arrived."""

    ms: float
    text: str


class Rig:
    """A Pico with `drive` as CIRCUITPY, booted and stopped where code.py is about to start.

    Times are emulated milliseconds from that moment. docs/firmware-rig.md lists the arguments
    and the logs.
    """

    def __init__(
        self,
        drive: Path | str,
        uf2: Path | str | None = None,
        nvm: bytes | None = None,
        size: tuple[int, int] = (160, 128),
        *,
        rotation: int = 90,
        offset: tuple[int, int] = (0, 0),
        buttons: Mapping[str, int] = BUTTONS,
        watch: Collection[int] = (),
        settings: Mapping[str, str | int] | None = None,
        heap_kb: int | None = None,
        prelude: str = "",
        wrap_in_ms: int | None = None,
    ) -> None:
        uf2 = uf2 or os.environ.get("CIRCUITPY_UF2")
        if not uf2:
            raise UserError(f"Set CIRCUITPY_UF2 to a UF2 file from {flash.DOWNLOAD}")
        drive = Path(drive)
        if not (drive / "code.py").is_file():
            raise UserError(f"{drive} has no code.py.")
        if wrap_in_ms is not None and not 10 <= wrap_in_ms <= 60_000:
            raise ValueError("wrap_in_ms must be from 10 to 60000")
        extra = _start_files(heap_kb, wrap_in_ms, prelude)
        if settings:
            extra["settings.toml"] = _settings_file(drive / "settings.toml", settings)
        self._flash = flash.build(Path(uf2), bytes(nvm or b""), drive, extra)
        self._glass = (*size, rotation, *offset)
        self._buttons = buttons
        self._watch = watch
        self._boot()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Switch off. The logs can still be read."""
        self._emulator.close()

    def power_cycle(self) -> None:
        """Switch off and on. The flash is kept; the clock and the logs start again."""
        self.close()
        self._boot()

    @property
    def nvm(self) -> bytes:
        """What `microcontroller.nvm` holds."""
        return bytes(self._flash[flash.NVM])

    @property
    def console(self) -> str:
        """All that has been printed, with plain newlines."""
        return "".join(line.text + "\n" for line in self.lines) + _plain(self._unfinished)

    def image(self) -> Image.Image:
        """The picture on the panel."""
        return self.panel.image()

    def run(self, ms: float) -> None:
        """Let `ms` pass, or more if that ends inside a flash write."""
        self._run_to(self.now + ms)

    def run_until(
        self, goal: str | Callable[[], object], timeout_ms: float = 10_000, step_ms: float = 5
    ) -> None:
        """Run until the text `goal` is printed afresh, or until the function `goal` is true.

        It is tried after each piece of console output, and every `step_ms`.
        """
        end, printed = self.now + timeout_ms, len(self.console)
        while not (goal in self.console[printed:] if isinstance(goal, str) else goal()):
            if self.now >= end:
                raise TimeoutError(f"No {goal!r} in {timeout_ms} ms. Console:\n{self.console}")
            self._run_to(self.now + step_ms, stop_on_console=True)

    def film(self, ms: float) -> list[tuple[Write, Image.Image]]:
        """Let `ms` pass, and return each write to the panel with the picture just after it."""
        frames = []

        def on_window(*window: int) -> None:
            self._on_window(*window)
            frames.append((self.writes[-1], self.image()))

        self.panel.on_window = on_window
        self.run(ms)
        self.panel.on_window = self._on_window
        return frames

    def schedule(self, edges: Iterable[script.Edge], bounce_ms: float = 0) -> None:
        """Arrange for buttons to go down and up at these times, which are exact."""
        for edge in edges:
            if edge.ms < self.now:
                raise ValueError(f"{edge} is in the past: it is now {self.now} ms")
            for ms, button, down in script.bounce(edge, bounce_ms, self._random):
                self._edges.append((self._nanoseconds(ms), self._buttons[button], not down))

    def down(self, button: str, bounce_ms: float = 0) -> None:
        """Press a button. No time passes."""
        self.schedule([script.Edge(self.now, button, True)], bounce_ms)

    def up(self, button: str, bounce_ms: float = 0) -> None:
        """Release a button. No time passes."""
        self.schedule([script.Edge(self.now, button, False)], bounce_ms)

    def tap(
        self, button: str, hold_ms: float = 40, then_ms: float = 40, bounce_ms: float = 0
    ) -> None:
        """Hold a button for `hold_ms`, then run for `then_ms` more."""
        self.down(button, bounce_ms)
        self.schedule([script.Edge(self.now + hold_ms, button, False)], bounce_ms)
        self.run(hold_ms + then_ms)

    def play(self, presses: script.Script | str, bounce_ms: float = 0) -> None:
        """Run a script, or the text of one, to its end. Its times count from now."""
        if isinstance(presses, str):
            presses = script.parse(presses, self._buttons)
        self.schedule((edge._replace(ms=self.now + edge.ms) for edge in presses.edges), bounce_ms)
        self.run(presses.stop_ms)

    def type(self, text: str) -> None:
        """Type a few lines into the console. Ctrl-C is "\\x03". No time passes."""
        self._typed += text.encode()

    def _boot(self) -> None:
        self._emulator = Emulator(bytes(self._flash), _DC, _CS, self._watch)
        self._origin = 0.0
        self._edges = [(0.0, pin, True) for pin in self._buttons.values()]
        self._typed = b""
        self._random = random.Random(0)
        self._clear_logs()
        try:
            self.run_until(self._started, _BOOT_MS, step_ms=1000)
        except BaseException:
            self.close()
            raise
        self.heap_free, self.heap_used = map(int, _STARTING.findall(self.console)[0])
        self._origin = self._nanoseconds(self.now)
        self._clear_logs()

    def _started(self) -> bool:
        if FINISHED in self.console:
            raise UserError(f"The board stopped before code.py:\n{self.console}")
        return bool(_STARTING.search(self.console))

    def _clear_logs(self) -> None:
        self.now = self.slept_ms = 0.0
        self.erases = self.programs = self.pwm_changes = 0
        self.lines: list[Line] = []
        self.edges: dict[int, list[tuple[float, bool]]] = {pin: [] for pin in self._watch}
        self.writes: list[Write] = []
        self.panel_ready_ms: float | None = None
        self.panel = Panel(*self._glass)
        self.panel.on_window = self._on_window
        self._unfinished = b""
        self._spi_ms = 0.0
        self._setting_up = False

    def _nanoseconds(self, ms: float) -> float:
        return self._origin + ms * 1e6

    def _milliseconds(self, nanoseconds: float) -> float:
        return (nanoseconds - self._origin) / 1e6

    def _run_to(self, ms: float, stop_on_console: bool = False) -> None:
        request = {
            "stop": self._nanoseconds(ms),
            "stopOnConsole": stop_on_console,
            "edges": self._edges,
            "typed": list(self._typed),
        }
        self._edges, self._typed = [], b""
        self._record(self._emulator.run(request))

    def _record(self, log: dict[str, Any]) -> None:
        self.now = self._milliseconds(log["now"])
        self.slept_ms += log["slept"] / 1e6
        self.pwm_changes += log["pwm"]
        for at, pin, high in log["pins"]:
            self.edges[pin].append((self._milliseconds(at), high))
        for at, data in log["console"]:
            *lines, self._unfinished = (self._unfinished + bytes.fromhex(data)).split(b"\n")
            self.lines += [Line(self._milliseconds(at), _plain(line)) for line in lines]
        for erased, at, data in log["flash"]:
            self._flash[at : at + len(data) // 2] = bytes.fromhex(data)
            self.erases += erased
            self.programs += not erased
        for at, is_data, data in log["spi"]:
            self._on_spi(self._milliseconds(at), bytes.fromhex(data), is_data)

    def _on_spi(self, ms: float, data: bytes, is_data: bool) -> None:
        self._spi_ms = ms
        if not is_data:
            self._setting_up = not self.writes and data[-1] not in _WINDOW_COMMANDS
        if self._setting_up:
            self.panel_ready_ms = ms
        self.panel.write(data, is_data)

    def _on_window(self, x: int, y: int, width: int, height: int) -> None:
        self.writes.append(Write(self._spi_ms, x, y, width, height))


def _plain(printed: bytes) -> str:
    return _TERMINAL_CODES.sub("", printed.decode(errors="replace"))


def _start_files(heap_kb: int | None, wrap_in_ms: int | None, prelude: str) -> dict[str, bytes]:
    # CircuitPython prefers code.txt to code.py. One statement at a time keeps its frame small.
    steps = [f'__import__("rig_start").prepare({heap_kb}, {wrap_in_ms})']
    files = {"rig_start.py": Path(__file__).with_name("start.py").read_bytes()}
    if prelude:
        steps.append('__import__("rig_prelude")')
        files["rig_prelude.py"] = prelude.encode()
    steps.append('exec(compile(open("code.py").read(), "code.py", "exec"))')
    return files | {"code.txt": "\n".join(steps).encode()}


def _settings_file(existing: Path, settings: Mapping[str, str | int]) -> bytes:
    # Ours come first, since CircuitPython takes the first line that has a key.
    text = "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items())
    return text.encode() + (existing.read_bytes() if existing.exists() else b"")
