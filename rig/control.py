"""The rig: a board with buttons, a panel and a console, under a test's control."""

import random
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, Self

from PIL import Image

from rig import boards, fat, launch, symbols, usb
from rig.cable import Cable
from rig.flash import Cut, Flash, Operation, cuts
from rig.machine import Log, Machine, Request, Wiring
from rig.pico import Pico
from rig.pygamer import PyGamer
from tetris_desktop import oled, script
from tetris_desktop.errors import UserError
from tetris_desktop.panel import Panel

FINISHED = "Code done running."  # what CircuitPython prints when code.py ends
_IDLE = "Press any key to enter the REPL"
_MACHINES: dict[str, Callable[[bytes, Flash, Wiring], Machine]] = {"Pico": Pico, "PyGamer": PyGamer}
_WINDOW_COMMANDS = {False: b"\x2a\x2b\x2c", True: b"\x15\x75\x5c"}  # True for an SSD1351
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
    """A board with `drive` as CIRCUITPY, booted and stopped where code.py is about to start.

    Times are emulated milliseconds from that moment. docs/firmware-rig.md lists the arguments
    and the logs.
    """

    def __init__(
        self,
        drive: Path | str | bytes,
        uf2: Path | str | None = None,
        nvm: bytes | None = None,
        size: tuple[int, int] = (160, 128),
        *,
        board: str = "pico",
        rotation: int | None = None,
        offset: tuple[int, int] = (0, 0),
        i2c_panel: str | None = None,
        ssd1351: bool = False,
        buttons: Mapping[str, int] | None = None,
        watch: Collection[int] = (),
        settings: Mapping[str, str | int] | None = None,
        heap_kb: float | None = None,
        prelude: str = "",
        witness: str = "",
        wrap_in_ms: int | None = None,
        computer: bool = False,
    ) -> None:
        self.board = boards.named(board)
        self.computer = computer
        self.cable: Cable | None = None
        self._uf2 = self.board.uf2(uf2)
        self._firmware = self.board.firmware(self._uf2)
        if self.board.built_in and (size != (160, 128) or rotation or any(offset) or i2c_panel):
            raise UserError(f"The {self.board.name} has only its own panel.")
        if i2c_panel not in (None, *oled.CONTROLLERS):
            raise UserError(f"An I2C panel is {' or '.join(oled.CONTROLLERS)}, not {i2c_panel!r}.")
        if rotation is None:
            rotation = 0 if self.board.built_in or i2c_panel else 90
        self._glass, self._i2c_panel = (*size, rotation, *offset), i2c_panel
        self._ssd1351 = ssd1351
        self._buttons = buttons or self.board.buttons
        self._watch = watch
        self._next = Request()
        self._samples: list[int] = []
        image = drive if isinstance(drive, bytes) else self._image_of(Path(drive))
        extra = launch.start_files(heap_kb, wrap_in_ms, prelude, witness)
        if settings:
            existing = fat.read(image).get("settings.toml", b"")
            extra["settings.toml"] = launch.settings_file(existing, settings)
        blank_filled = bytes(nvm or b"").ljust(self.board.nvm_bytes, b"\xff")
        self._boot(self._checked(Flash(blank_filled, image)).with_files(extra))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Switch off. The logs can still be read."""
        self.powered = False
        self._machine.close()

    def power_cycle(self, flash: Flash | None = None) -> None:
        """Switch off and on, with the flash as it is or as given. The clock and logs restart."""
        flash = self._checked(flash or self.flash)
        self.close()
        cable, self.cable = self.cable, None
        self._boot(flash)
        if cable:
            self.cable = cable
            cable.compare_clocks()

    @property
    def flash(self) -> Flash:
        """What nvm and the drive hold."""
        return self._flash_at_start.after(self.operations)

    @property
    def nvm(self) -> bytes:
        """What `microcontroller.nvm` holds."""
        return self._flash_at_start.after(o for o in self.operations if o.memory == "nvm").nvm

    def cut(self, number: int, tear: str = "before") -> Flash:
        """What would be left had the power failed at `operations[number]`: see `flash.TEARS`."""
        before = self._flash_at_start.after(self.operations[:number])
        return before.after([self.operations[number]], tear)

    def cuts(self, first: int = 0) -> Iterator[Cut]:
        """Every such cut from `operations[first]` on. The rig may be power-cycled meanwhile."""
        return cuts(self._flash_at_start, list(self.operations), first)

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
            number = self._buttons[edge.button]
            chatter_ms = 0 if number in self.board.stick else bounce_ms
            for ms, _, down in script.bounce(edge, chatter_ms, self._random):
                self._next.edges.append((self._nanoseconds(ms), number, down))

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
        self._next.typed += text.encode()

    def tilt(self, x: float, y: float) -> None:
        """Hold the PyGamer's stick here. Each runs from -1, left and up, to 1. No time passes."""
        self._pygamer("a stick").tilt(x, y)

    def jump(self) -> None:
        """Make the PyGamer's clock gain three days when it is next read. No time passes."""
        self._pygamer("a clock that can jump").jump()

    def profile(self, ms: float, every_ms: float = 0.05, elf: Path | None = None) -> Counter[str]:
        """Let `ms` pass, and count the samples that find each C function running."""
        self._samples, self._next.sample_every = [], every_ms * 1e6
        self.run(ms)
        self._next.sample_every = 0
        return symbols.count_by_function(self._samples, elf or self._uf2.with_suffix(".elf"))

    def receive(self, ms: float, byte: int) -> None:
        """Arrange for a byte to have reached the UART at this time, or at once if that is past."""
        self._next.uart.append((self._nanoseconds(ms), byte))

    def run_alone(self, until_ms: float, stop_on_console: bool = False) -> list[tuple[float, int]]:
        """Run without the far end of any cable. Returns what the UART sent, as (ms, byte)."""
        request, self._next = self._next, Request(sample_every=self._next.sample_every)
        request.stop, request.stop_on_console = self._nanoseconds(until_ms), stop_on_console
        log = self._machine.run(request)
        self._record(log)
        return [(self._milliseconds(at), byte) for at, byte in log.uart]

    def _pygamer(self, part: str) -> PyGamer:
        if not isinstance(self._machine, PyGamer):
            raise UserError(f"Only the PyGamer has {part}.")
        return self._machine

    def _image_of(self, folder: Path) -> bytes:
        if not (folder / "code.py").is_file():
            raise UserError(f"{folder} has no code.py.")
        return fat.from_folder(folder, self.board)

    def _checked(self, flash: Flash) -> Flash:
        board = self.board
        for name, size in ("nvm", board.nvm_bytes), ("drive", board.drive_bytes):
            if (given := len(getattr(flash, name))) != size:
                raise UserError(f"The {board.name}'s {name} holds {size} bytes, not {given}.")
        return flash

    def _boot(self, flash: Flash) -> None:
        inputs, command = list(self._buttons.values()), usb.disk_command(self.computer)
        wiring = Wiring(inputs, list(self._watch), bool(self._i2c_panel), command)
        self._machine = _MACHINES[self.board.name](self._firmware, flash, wiring)
        self.powered = True
        self.baud = 0.0
        self._origin = 0.0
        self._next = Request()
        self._random = random.Random(0)
        self.panel: Panel | oled.Oled = (
            oled.Oled(self._i2c_panel, self._glass[2])
            if self._i2c_panel
            else Panel(*self._glass, self._ssd1351)
        )
        self.panel.on_window = self._on_window
        self._clear_logs(flash)
        try:
            self.run_until(self._started, _BOOT_MS, step_ms=1000)
        except BaseException:
            self.close()
            raise
        self.heap_free, self.heap_used = map(int, _STARTING.findall(self.console)[0])
        self._origin = self._nanoseconds(self.now)
        self._clear_logs(self.flash)

    def _started(self) -> bool:
        if _IDLE in self.console:
            raise UserError(f"The board stopped before code.py:\n{self.console}")
        return bool(_STARTING.search(self.console))

    def _clear_logs(self, flash: Flash) -> None:
        self.now = self.slept_ms = 0.0
        self.erases = self.programs = self.pwm_changes = 0
        self.operations: list[Operation] = []
        self.lines: list[Line] = []
        self.edges: dict[int, list[tuple[float, bool]]] = {pin: [] for pin in self._watch}
        self.lights: list[tuple[float, list[tuple[int, int, int]]]] = []
        self.writes: list[Write] = []
        self.switched: list[tuple[float, bool]] = []
        self.panel_ready_ms = 0.0 if self.board.built_in else None
        self.panel_woken_ms = 0.0
        self._flash_at_start = flash
        self._unfinished = b""
        self._bus_ms = 0.0
        self._setting_up = False

    def _nanoseconds(self, ms: float) -> float:
        return self._origin + ms * 1e6

    def _milliseconds(self, nanoseconds: float) -> float:
        return (nanoseconds - self._origin) / 1e6

    def _run_to(self, ms: float, stop_on_console: bool = False) -> None:
        if self.cable:
            self.cable.run(self, ms)
        else:
            self.run_alone(ms, stop_on_console)

    def _record(self, log: Log) -> None:
        self.now = self._milliseconds(log.now)
        self.slept_ms += log.slept / 1e6
        self.pwm_changes += log.pwm
        self.baud = log.baud
        self._samples += log.samples
        for at, pin, high in log.pins:
            self.edges[pin].append((self._milliseconds(at), high))
        for at, grb in log.lights:
            colours = list(zip(grb[1::3], grb[::3], grb[2::3], strict=True))
            self.lights.append((self._milliseconds(at), colours))
        for at, data in log.console:
            *lines, self._unfinished = (self._unfinished + data).split(b"\n")
            self.lines += [Line(self._milliseconds(at), _plain(line)) for line in lines]
        for at, memory, kind, address, data in log.flash:
            self._on_flash(self._milliseconds(at), memory, kind, address, data)
        for at, is_data, data in log.panel:
            self._on_bus(self._milliseconds(at), data, is_data)

    def _on_flash(self, ms: float, memory: str, kind: str, address: int, data: bytes) -> None:
        self.erases += kind == "erase"
        self.programs += kind == "program"
        step = len(data) if kind == "erase" else self.board.page_bytes[memory]
        for at in range(0, len(data), step):
            part = data[at : at + step]
            self.operations.append(Operation(ms, memory, kind, address + at, len(part), part))

    def _on_bus(self, ms: float, data: bytes, is_data: bool) -> None:
        self._bus_ms = ms
        if not is_data:
            windows = _WINDOW_COMMANDS[self._ssd1351]
            aims = oled.Oled.aims(data) if self._i2c_panel else data[-1] in windows
            self._setting_up = not (self.writes or aims or self.board.built_in)
        if self._setting_up:
            self.panel_woken_ms, self.panel_ready_ms = self.panel_woken_ms or ms, ms
        was_on = self.panel.on
        self.panel.write(data, is_data)
        if self.panel.on != was_on:
            self.switched.append((ms, not was_on))

    def _on_window(self, x: int, y: int, width: int, height: int) -> None:
        self.writes.append(Write(self._bus_ms, x, y, width, height))


def _plain(printed: bytes) -> str:
    return _TERMINAL_CODES.sub("", printed.decode(errors="replace"))
