"""Connects Blinka's BusDisplay to an in-memory panel."""

from importlib import import_module
from typing import Any

from tetris_desktop.panel import Panel
from tetris_desktop.sim import strict
from tetris_desktop.sim.pins import Pin, Pins
from tetris_desktop.sim.tile_cache import TileCache


class Screen:
    """`display` is the BusDisplay in use, or None, and `panel` is the glass behind it.

    Make it inside a sandbox: it changes that sandbox's copy of Blinka's classes.
    """

    def __init__(self, pins: Pins, blinka: bool, cache_tiles: bool) -> None:
        self.display: Any = None
        self.panel = Panel()
        self._pins = pins
        self._builtin_pins: list[Pin] = []
        displayio = import_module("displayio")
        display_class = import_module("busdisplay").BusDisplay
        strict.tighten_displayio(displayio)
        strict.tighten_bitmaptools(import_module("bitmaptools"))
        self._watch(display_class)
        _refresh_once(display_class)
        if not blinka:
            _check_brightness(display_class)
        if cache_tiles:
            TileCache(self, displayio, import_module("vectorio"), display_class)

    def open_builtin(self, width: int, height: int, dims: bool) -> Any:
        """Set a display up as the firmware does before code.py starts, and return it."""
        self._builtin_pins = [
            pin for name, pin in self._pins.named.items() if name.startswith(("TFT_", "LCD_"))
        ]
        for pin in self._builtin_pins:
            pin.user = self
        clock, mosi, command, backlight = (Pin("DISPLAY", f"GPIO{n}") for n in (2, 3, 4, 5))
        bus = import_module("fourwire").FourWire(self._pins.spi(clock, mosi), command=command)
        controller = "ST7735R" if max(width, height) <= 160 else "ST7789"
        driver = getattr(import_module("adafruit_" + controller.lower()), controller)
        return driver(bus, width=width, height=height, backlight_pin=backlight if dims else None)

    def _watch(self, display_class: Any) -> None:
        make, rotation, release = (
            display_class.__init__,
            display_class.rotation,
            display_class._release,
        )

        def make_and_connect(display: Any, bus: Any, *args: Any, **options: Any) -> None:
            make(display, bus, *args, **options)
            self._connect(display)

        def rotate(display: Any, degrees: int) -> None:
            rotation.fset(display, degrees)
            self._connect(display)  # The player turns the board to suit.

        def release_with_pins(display: Any) -> None:
            release(display)
            display.bus._release()
            for pin in self._builtin_pins:
                pin.user = None
            self.display, self._builtin_pins = None, []

        display_class.__init__ = make_and_connect
        display_class.rotation = rotation.setter(rotate)
        display_class._release = release_with_pins

    def _connect(self, display: Any) -> None:
        core, command = display._core, display.bus._dc
        panel = Panel(core.width, core.height, core.rotation, core.colstart, core.rowstart)
        display.bus._spi.write = lambda data: panel.write(data, command.value)
        self.display, self.panel = display, panel


def _refresh_once(display_class: Any) -> None:
    """After a full refresh Blinka leaves every layer dirty, and so would draw it all again."""
    get_areas = display_class._get_refresh_areas

    def get_areas_once(display: Any) -> list[Any]:
        if display._core.full_refresh and display.root_group is not None:
            display.root_group._get_refresh_areas([])
        return get_areas(display)

    display_class._get_refresh_areas = get_areas_once


def _check_brightness(display_class: Any) -> None:
    brightness = display_class.brightness

    def set_brightness(display: Any, value: float) -> None:
        # Blinka's constructor sets it once, and that one is let through.
        if display._backlight_type is None and hasattr(display, "_started"):
            raise RuntimeError("Brightness not adjustable")
        display._started = True
        brightness.fset(display, value)

    display_class.brightness = brightness.setter(set_brightness)
