"""Opens the display: the board's own, or a panel wired to its pins. It is dark until revealed."""

import sys
import time

import board

from hw import SetupError
from hw.clock import elapsed, ticks_ms
from hw.display import backlight

if False:
    from collections.abc import Iterable
    from typing import Any

    from busdisplay import BusDisplay

    from hw.wiring import Wiring

_SPI_HZ = 24_000_000
_ONLY_A_WAIT = b"\x80"  # after a command in a set-up: it has no data, and then the time to wait


def builtin_display() -> "BusDisplay | None":
    """The board's own display, unless it has none or it is e-paper."""
    display: Any = getattr(board, "DISPLAY", None)
    if not hasattr(display, "auto_refresh"):
        return None
    display.auto_refresh = False
    if not backlight.revealed:
        backlight.conceal(display)
    return display


def open_display(wiring: "Wiring", meanwhile: "Iterable[object]" = ()) -> "BusDisplay":
    """The display, with auto-refresh off. Raises SetupError.

    While a panel wakes, steps are taken from the generator `meanwhile`.
    """
    row = wiring.row
    if "neopixel_power" in row:
        from digitalio import DigitalInOut

        wiring.neopixel_power = DigitalInOut(getattr(board, row["neopixel_power"]))
        wiring.neopixel_power.switch_to_output(True)
    if "panel" in row:
        display = _open_wired(wiring, meanwhile)
        backlight.conceal(display)
        return display
    return _open_builtin(wiring)


def _open_builtin(wiring: "Wiring") -> "BusDisplay":
    from hw.boards import playable

    row, display = wiring.row, builtin_display()
    if display is None:
        raise SetupError("The built-in display is off or is e-paper. Reset, or set TETRIS_PANEL.")
    if not playable(display.width, display.height):
        size = f"{display.width}x{display.height}"
        raise SetupError(f"This display is {size}. Use one from 128x64 to 480x320.")
    if "size" in row:  # Commands go only to a controller that is known to take them.
        backlight.describe(row.get("oled", False), row.get("dims", True))
    if "reopen" in row and wiring.audio:
        __import__(row["reopen"])
        display = sys.modules[row["reopen"]].reopen_display()
        backlight.describe(False, False)
        backlight.conceal(display)
    elif not backlight.revealed:
        backlight.conceal(display)
    if "rotation" in row:
        display.rotation = row["rotation"]
    return display


def _open_wired(wiring: "Wiring", meanwhile: "Iterable[object]") -> "BusDisplay":
    import displayio

    from hw.boards import PANELS

    row = wiring.row
    panel = PANELS[row["panel"]]
    try:
        driver = __import__(panel["driver"])
    except ImportError:
        raise SetupError(
            f"lib/{panel['driver']}.py is missing. Run 'tetris install' again."
        ) from None
    _leave_display_off(driver)
    options = {name: row[name] for name in panel["takes"] if name in row}
    displayio.release_displays()  # a display, and its hold on these pins, outlives a reload
    speaker = None
    try:
        if "i2c" in row:
            from hw.setup.i2c import open_display_bus

            bus: Any = open_display_bus(wiring)
        else:
            bus = _open_spi(wiring, panel)
        dims = wiring.one_bit  # by its contrast
        if row.get("backlight"):
            options["backlight_pin"] = getattr(board, row["backlight"])
            # Sound matters more than dimming. While the speaker holds a PWM channel that both need,
            # the firmware gives the backlight a plain on and off.
            if wiring.audio and wiring.audio[0] == "pwm":
                speaker = _pwm(wiring.audio[1][0], variable_frequency=True)
            trial = _pwm(options["backlight_pin"])
            dims = trial is not None
            if trial:
                trial.deinit()
        backlight.describe("oled" in panel, dims)
        _wake(bus, driver, meanwhile)
        return getattr(driver, row["panel"].upper())(
            bus,
            width=row["size"][0],
            height=row["size"][1],
            rotation=row["rotation"],
            brightness=0,
            auto_refresh=False,
            **options,
        )
    except ValueError as error:
        raise SetupError(f"Display: {error}. Choose another pin in settings.toml.") from None
    finally:
        if speaker:
            speaker.deinit()


def _leave_display_off(driver: "Any") -> None:
    """Cut "display on" from the end of a driver's set-up: it shows noise for up to 0.5 s."""
    sequence = getattr(driver, "_INIT_SEQUENCE", b"")
    if sequence[-3:-1] == b"\x29\x80":
        driver._INIT_SEQUENCE = sequence[:-3]
    elif sequence[-2:] == b"\xaf\x00":
        driver._INIT_SEQUENCE = sequence[:-2]


def _wake(bus: "Any", driver: "Any", meanwhile: "Iterable[object]") -> None:
    """Send the slow commands that begin a driver's set-up, whose waits it would sleep through."""
    sequence = getattr(driver, "_INIT_SEQUENCE", b"")
    while sequence[1:2] == _ONLY_A_WAIT:
        bus.send(sequence[0], b"")
        sent, wait_ms = ticks_ms(), 500 if sequence[2] == 255 else sequence[2]
        for _ in meanwhile:
            if elapsed(ticks_ms(), sent) >= wait_ms:
                break
        time.sleep(max(0, wait_ms - elapsed(ticks_ms(), sent)) / 1000)
        sequence = driver._INIT_SEQUENCE = sequence[3:]


def _pwm(pin: "Any", **options: bool) -> "Any":
    try:
        from pwmio import PWMOut

        return PWMOut(pin, **options)
    except (ImportError, NotImplementedError, RuntimeError, ValueError):
        return None


def _open_spi(wiring: "Wiring", panel: dict) -> "Any":
    import busio
    import fourwire

    row = wiring.row
    try:
        spi = busio.SPI(getattr(board, row["clock"]), getattr(board, row["mosi"]))
    except (ValueError, OSError) as error:
        raise SetupError(
            f"Cannot use {row['clock']} and {row['mosi']} for SPI ({error}). "
            + "Set TETRIS_CLOCK and TETRIS_MOSI in settings.toml to the pins of one SPI port."
        ) from None
    wiring.display_spi = spi  # Until a display has the bus, the collector sees no use of this.
    python = sys.implementation
    if not row["cs"] and python.name == "circuitpython" and python.version[:2] < (9, 1):
        raise SetupError("A display with no TETRIS_CS needs CircuitPython 9.1 or newer.")
    mode_3 = int("mode_3_without_cs" in panel and not row["cs"])
    return fourwire.FourWire(
        spi,
        command=getattr(board, row["dc"]),
        chip_select=row["cs"] and getattr(board, row["cs"]),
        reset=row["reset"] and getattr(board, row["reset"]),
        baudrate=panel.get("spi_hz", _SPI_HZ),
        polarity=mode_3,
        phase=mode_3,
    )
