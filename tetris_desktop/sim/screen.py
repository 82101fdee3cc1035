"""Connects Blinka's BusDisplay to an in-memory panel."""

from importlib import import_module
from typing import Any

from tetris_desktop.oled import Oled
from tetris_desktop.panel import Panel
from tetris_desktop.sim import strict
from tetris_desktop.sim.buses import SPI
from tetris_desktop.sim.pins import Pin, Pins
from tetris_desktop.sim.tile_cache import TileCache

_I2C_COMMAND = 0x80  # before each command byte; pixels follow one 0x40
_SSD1351_COLUMNS = 0x15


class Screen:
    """`display` is the BusDisplay in use, or None, and `panel` is the glass behind it.

    It is also the I2C device that an OLED is. Make it inside a sandbox: it changes that sandbox's
    copy of Blinka's classes.
    """

    part = "display"

    def __init__(self, pins: Pins, blinka: bool, cache_tiles: bool) -> None:
        self.display: Any = None
        self.panel: Panel | Oled = Panel()
        self._pins = pins
        self._builtin_pins: list[Pin] = []
        self._set_up: list[tuple[bytes, bool]] | None = None  # sent before the glass is known
        displayio = import_module("displayio")
        display_class = import_module("busdisplay").BusDisplay
        strict.tighten_displayio(displayio)
        strict.tighten_bitmaptools(import_module("bitmaptools"))
        self._watch(display_class)
        _refresh_once(display_class)
        _keep_hidden_grids_undrawn(displayio.TileGrid)
        _mend_sh1106_columns(import_module("displayio._displaycore")._DisplayCore)
        if not blinka:
            _check_brightness(display_class)
            _check_i2c(import_module("i2cdisplaybus").I2CDisplayBus, displayio)
        if cache_tiles:
            TileCache(self, displayio, import_module("vectorio"), display_class)

    @property
    def backlight(self) -> bool | None:
        """Whether the backlight is on; None where no pin controls one."""
        light = getattr(self.display, "_backlight", None)
        return light and light._claimed[0].level

    @property
    def lit(self) -> bool:
        """Whether a player could see the picture."""
        return self.display is not None and self.panel.on and self.backlight is not False

    def open_builtin(
        self, size: tuple[int, int], rotation: int, one_bit: bool, backlight: Pin | None
    ) -> Any:
        """Set a display up as the firmware does before code.py starts, and return it."""
        self._builtin_pins = [
            pin
            for name, pin in self._pins.named.items()
            if name.startswith(("TFT_", "LCD_", "OLED_")) and pin is not backlight
        ]
        for pin in self._builtin_pins:
            pin.user = self
        clock, mosi, command = (Pin("DISPLAY", f"GPIO{n}") for n in (2, 3, 4))
        bus = import_module("fourwire").FourWire(SPI(self._pins, clock, mosi), command=command)
        options = {"width": size[0], "height": size[1], "rotation": rotation}
        if one_bit:
            return import_module("adafruit_displayio_sh1106").SH1106(bus, colstart=2, **options)
        return import_module("adafruit_st7789").ST7789(bus, backlight_pin=backlight, **options)

    def write(self, data: bytes) -> None:
        """Take one I2C transfer."""
        if data[0] == _I2C_COMMAND:
            self._receive(data[1::2], False)
        else:
            self._receive(data[1:], True)

    def read(self, count: int) -> bytes:
        """An OLED has nothing to say."""
        return bytes(count)

    def _receive(self, data: bytes, is_data: bool) -> None:
        if self._set_up is None:
            self.panel.write(data, is_data)
        else:
            self._set_up.append((bytes(data), is_data))

    def _watch(self, display_class: Any) -> None:
        make, rotation, release = (
            display_class.__init__,
            display_class.rotation,
            display_class._release,
        )

        bus_class = import_module("fourwire").FourWire
        make_bus = bus_class.__init__

        def make_and_listen(bus: Any, *args: Any, **options: Any) -> None:
            make_bus(bus, *args, **options)
            bus._spi.write = lambda data: self._receive(data, bus._dc.value)
            self._set_up = []

        def make_and_connect(display: Any, bus: Any, *args: Any, **options: Any) -> None:
            set_up = self._set_up = self._set_up or []
            make(display, bus, *args, **options)
            self._set_up, self.display, self.panel = None, display, _glass(display._core)
            for data, is_data in set_up:
                self.panel.write(data, is_data)

        def rotate(display: Any, degrees: int) -> None:
            rotation.fset(display, degrees)
            self.panel.turn(display._core.rotation)  # The player turns the board to suit.

        def release_with_pins(display: Any) -> None:
            release(display)
            display.bus._release()
            if display._backlight_type:
                display._backlight.deinit()
            for pin in self._builtin_pins:
                pin.user = None
            self.display, self._builtin_pins = None, []

        bus_class.__init__ = make_and_listen
        display_class.__init__ = make_and_connect
        display_class.rotation = rotation.setter(rotate)
        display_class._release = release_with_pins


def _glass(core: Any) -> Panel | Oled:
    if core.colorspace.depth == 1:
        return Oled("sh1106" if core.sh1107_addressing else "ssd1306", core.rotation)
    ssd1351 = core.column_command == _SSD1351_COLUMNS
    return Panel(core.width, core.height, core.rotation, core.colstart, core.rowstart, ssd1351)


def _refresh_once(display_class: Any) -> None:
    """After a full refresh Blinka leaves every layer dirty, and so would draw it all again."""
    get_areas = display_class._get_refresh_areas

    def get_areas_once(display: Any) -> list[Any]:
        if display._core.full_refresh and display.root_group is not None:
            display.root_group._get_refresh_areas([])
        return get_areas(display)

    display_class._get_refresh_areas = get_areas_once


def _keep_hidden_grids_undrawn(grid_class: Any) -> None:
    """After every second refresh Blinka takes a hidden grid to be on the screen."""
    finish = grid_class._finish_refresh

    def finish_undrawn(grid: Any) -> None:
        finish(grid)
        if (grid._hidden_tilegrid or grid._hidden_by_parent) and not grid._needs_refresh:
            grid._previous_area.x2 = grid._previous_area.x1

    grid_class._finish_refresh = finish_undrawn


def _mend_sh1106_columns(core_class: Any) -> None:
    """Blinka loses the high half of an SH1106's column. The firmware does not."""
    set_region = core_class.set_region_to_update

    def set_whole_region(core: Any, area: Any) -> None:
        set_region(core, area)
        if core.sh1107_addressing:
            core.get_bus().send(0x10 | (area.x1 + core.colstart) >> 4, b"")

    core_class.set_region_to_update = set_whole_region


def _check_brightness(display_class: Any) -> None:
    brightness = display_class.brightness

    def set_brightness(display: Any, value: float) -> None:
        if display._backlight_type is not None or display._brightness_command is not None:
            brightness.fset(display, value)
        elif hasattr(display, "_started"):
            raise RuntimeError("Brightness not adjustable")
        else:  # Blinka's constructor sets it once.
            display._started, display._brightness = True, 1.0

    display_class.brightness = brightness.setter(set_brightness)


def _check_i2c(bus_class: Any, displayio: Any) -> None:
    """The firmware looks for the display when the bus is made, and ignores any later silence."""
    make, send = bus_class.__init__, bus_class._send

    def make_if_there(bus: Any, i2c: Any, *, device_address: int, reset: Any = None) -> None:
        if not i2c.device(device_address):
            displayio.display_buses.remove(bus)
            raise ValueError(f"Unable to find I2C Display at {device_address:x}")
        make(bus, i2c, device_address=device_address, reset=reset)

    def send_if_there(bus: Any, *args: Any) -> None:
        if bus._i2c.device(bus._dev_addr):
            send(bus, *args)

    bus_class.__init__, bus_class._send = make_if_there, send_if_there
