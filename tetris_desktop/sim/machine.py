"""One power-on of a simulated board."""

import io
import os
import sys
import threading
import traceback
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from tetris_desktop import drive
from tetris_desktop.sim.alarm import alarm_module
from tetris_desktop.sim.audio import Audio
from tetris_desktop.sim.buses import Buses
from tetris_desktop.sim.cable import Socket
from tetris_desktop.sim.clock import Clock
from tetris_desktop.sim.definitions import ROTATIONS, Definition, table
from tetris_desktop.sim.keys import Controls, keypad_module
from tetris_desktop.sim.nvm import Nvm
from tetris_desktop.sim.pins import Pin, Pins
from tetris_desktop.sim.sandbox import Sandbox, module
from tetris_desktop.sim.screen import Screen
from tetris_desktop.sim.seesaw import Seesaw
from tetris_desktop.sim.storage import Storage

_OTHER_DISPLAY = (320, 240)  # The definitions do not give the size of a built-in display.
_OLED_ADDRESS = 0x3C
# The modules that some firmware is built without.
_OPTIONAL = {
    *("alarm", "analogio", "bitmaptools", "displayio", "fontio", "i2cdisplaybus", "keypad"),
    *("neopixel_write", "pwmio", "terminalio", "traceback", "vectorio"),
}


class Setup(NamedTuple):
    """What stays the same from one power-on to the next."""

    board_id: str
    definition: Definition
    settings: bytes
    nvm: Nvm
    storage: Storage
    console: io.StringIO
    program: Path
    ticks_ms: int
    stride_ms: int
    listen: bool
    cache_tiles: bool
    socket: Socket
    loose: set[str]  # the parts that are unplugged


class Machine:
    """The stand-ins, put together. `wiring` is None if the game will refuse this board."""

    def __init__(self, setup: Setup, held: Sequence[str]) -> None:
        self.definition = setup.definition
        self.first_read_ms: int | None = None
        self.pixels_at_read: int | None = None
        self.most_pixels_between_reads = 0
        self.asleep = False
        self.pad: Seesaw | None = None
        self._setup = setup
        self.pins = Pins(setup.definition)
        self.controls = Controls(self.pins, held, setup.loose)
        self.buses = Buses(self.pins, setup.definition, setup.socket, setup.loose)
        self.clock = Clock(
            lambda: self.sandbox.run(setup.program), self.controls, setup.ticks_ms, setup.stride_ms
        )
        self.audio = Audio(
            lambda: self.clock.now, self.pins.claim, setup.listen, setup.definition.platform
        )
        self.sandbox = Sandbox(drive.root(), open=self._open, print=self._print)
        try:
            self.sandbox.modules.update(self._stand_ins())
            self.pins.guard_audio(self.sandbox.modules)
            self.screen = Screen(self.pins, setup.definition.blinka, setup.cache_tiles)
            self._leave_out_modules()
            self.wiring = self._wire_up()
        except BaseException:
            self.sandbox.close()
            raise

    def power_off(self) -> None:
        """Stop the program and unload it."""
        nvm = self._setup.nvm
        image, writes = bytes(nvm.image), nvm.writes
        self.sandbox.activate()
        self._setup.socket.listen(0)
        try:
            self.clock.stop()
        finally:
            nvm.image[:], nvm.writes = image, writes  # With no power, nothing more is saved.
            self.sandbox.close()

    def _stand_ins(self) -> dict[str, ModuleType | None]:
        setup, clock = self._setup, self.clock
        python = SimpleNamespace(name="circuitpython", version=(9, 2, 9))
        microcontroller = module("microcontroller", Pin=Pin, pin=_ChipPins(self.pins))
        idle_thread = SimpleNamespace(is_alive=lambda: True)
        modules = [
            *self.pins.modules(),
            *self.audio.modules().values(),
            self.buses.module(),
            keypad_module(self),
            alarm_module(self),
            microcontroller,
            module("board", board_id=setup.board_id, **self.pins.named),
            module("gc", collect=lambda: None),
            module("os", getenv=lambda key, default=None: default, stat=_stat, urandom=os.urandom),
            module(
                "sys",
                implementation=sys.implementation if self.definition.blinka else python,
                modules=sys.modules,
                path=[],
                platform=self.definition.platform,
            ),
            module(
                "time",
                sleep=clock.sleep,
                monotonic=lambda: clock.now / 1000,
                monotonic_ns=lambda: clock.now * 1_000_000,
            ),
            module(
                "traceback",
                format_exception=traceback.format_exception,
                print_exception=partial(traceback.print_exception, file=setup.console),
            ),
            # Blinka's displayio starts a thread that would draw at moments of its own choosing.
            module(
                "threading",
                Event=threading.Event,
                RLock=threading.RLock,
                Thread=lambda **options: idle_thread,
            ),
        ]
        stand_ins: dict[str, ModuleType | None] = {made.__name__: made for made in modules}
        if self.definition.blinka:
            # The file that it would open is the save of a real game on this computer.
            stand_ins["hw.nvm_file"] = module("hw.nvm_file", open_file=lambda: setup.nvm)
            stand_ins["supervisor"] = None
        else:
            vars(microcontroller)["nvm"] = setup.nvm
            stand_ins["supervisor"] = module("supervisor", ticks_ms=clock.ticks_ms)
            setup.storage.add_to(stand_ins)
        return stand_ins

    def _leave_out_modules(self) -> None:
        for name in {*self.audio.modules(), *_OPTIONAL} - self.definition.modules:
            self.sandbox.modules[name] = None

    def _wire_up(self) -> Any:
        """Wire the board as the game expects it to be, given the settings."""
        if self.definition.has_display:
            self.sandbox.modules["board"].DISPLAY = self._open_builtin_display()
        try:
            wiring = import_module("hw.setup.wiring").load()
        except import_module("hw").SetupError:
            return None  # The game meets the same error, and reports it in its own way.
        finally:
            self.sandbox.forget_game()
        self.controls.connect(wiring)
        if wiring.neopixels:
            self.pins.neopixels = [(0, 0, 0)] * wiring.neopixels[1]
        if wiring.audio:
            self.pins.buzzer, self.pins.buzz = wiring.audio[1][0], self.audio.buzz
        row = wiring.row
        if "i2c" in row:
            self._wire_i2c(row["i2c"], row["address"] or _OLED_ADDRESS, self.screen)
        if "pad" in row:
            self.pad = Seesaw(row["pad"], self.controls, lambda: self.clock.now)
            self._wire_i2c(row["pad_i2c"], row["pad"]["address"], self.pad)
        return wiring

    def _open_builtin_display(self) -> Any:
        board_id = self._setup.board_id
        row = table()["BOARDS"].get(board_id, {})
        backlight = self.definition.backlight(board_id)
        return self.screen.open_builtin(
            row.get("size", _OTHER_DISPLAY),
            ROTATIONS.get(board_id, 0),
            row.get("one_bit", False),
            self.pins.on_chip(backlight) if backlight else None,
        )

    def _wire_i2c(self, names: Sequence[str], address: int, device: Any) -> None:
        sda, scl = (self.pins.named[name] for name in names)
        self.buses.devices[sda, scl, address] = device

    def _open(self, path: str, mode: str = "r", **options: Any) -> Any:
        if self._setup.storage.has(path):
            return self._setup.storage.open(path, mode)
        if set(mode) & set("wax+"):
            raise OSError(30, "Read-only filesystem")
        if Path(path).name == "settings.toml":
            file = io.BytesIO(self._setup.settings)
            return file if "b" in mode else io.TextIOWrapper(file, encoding="utf-8")
        return open(path, mode, **options)

    def _print(self, *values: object, sep: str = " ", end: str = "\n") -> None:
        print(*values, sep=sep, end=end, file=self._setup.console)


class _ChipPins:
    """`microcontroller.pin`."""

    def __init__(self, pins: Pins) -> None:
        self._pins = pins

    def __getattr__(self, chip_name: str) -> Pin:
        return self._pins.on_chip(chip_name)


def _stat(path: str) -> os.stat_result:
    """`os.stat` on the drive. Adafruit's libraries can be imported, but are not among its files."""
    return os.stat(drive.root() / path.lstrip("/"))
