"""Opens the display: the board's own, or a panel wired to its pins."""

import board

from hw import SetupError

if False:
    from busdisplay import BusDisplay

    from hw.setup.wiring import Wiring


def builtin_display() -> "BusDisplay | None":
    """The board's own display, unless it has none or it is e-paper."""
    display = getattr(board, "DISPLAY", None)
    return display if hasattr(display, "auto_refresh") else None


def open_display(wiring: "Wiring") -> "BusDisplay":
    """The display, with auto-refresh off. Raises SetupError."""
    row = wiring.row
    if "panel" in row:
        return _open_wired(row)
    display = builtin_display()
    if display is None:
        raise SetupError("The built-in display is off or is e-paper. Reset, or set TETRIS_PANEL.")
    width, height = display.width, display.height
    if not (128 <= width <= 320 and 128 <= height <= 320):
        raise SetupError(f"This display is {width}x{height}. Use one from 128x128 to 320x320.")
    display.auto_refresh = False
    if "rotation" in row:
        display.rotation = row["rotation"]
    return display


def _open_wired(row: dict) -> "BusDisplay":
    import busio
    import displayio
    import fourwire

    from hw.boards import driver
    from hw.setup.wiring import pin

    module = str(driver(row))
    try:
        panel = getattr(__import__(module), row["panel"].upper())
    except ImportError:
        raise SetupError(f"lib/{module}.py is missing. Run 'tetris install' again.") from None
    options = {name: row[name] for name in ("colstart", "rowstart", "bgr", "invert") if name in row}
    displayio.release_displays()  # a display, and its hold on these pins, outlives a reload
    try:
        spi = busio.SPI(getattr(board, row["clock"]), pin(row["mosi"]))
    except (ValueError, OSError) as error:
        raise SetupError(
            f"Cannot use {row['clock']} and {row['mosi']} for SPI ({error}). "
            + "Set TETRIS_CLOCK and TETRIS_MOSI in settings.toml to the pins of one SPI port."
        ) from None
    try:
        bus = fourwire.FourWire(
            spi, command=pin(row["dc"]), chip_select=pin(row["cs"]), reset=pin(row["reset"])
        )
        return panel(
            bus,
            width=row["size"][0],
            height=row["size"][1],
            rotation=row["rotation"],
            backlight_pin=pin(row.get("backlight")),
            auto_refresh=False,
            **options,
        )
    except ValueError as error:
        raise SetupError(f"Display: {error}. Choose another pin in settings.toml.") from None
