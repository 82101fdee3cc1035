"""From power-on to an app that is ready to run."""

import gc
import sys

from micropython import const

from hw import SetupError
from tetris_app import loader

if False:
    from collections.abc import Iterator

    from busdisplay import BusDisplay

    from hw.input.buttons import Buttons
    from hw.wiring import Wiring
    from tetris_app.app import App

_FOR_SOURCE_BYTES = const(127_000)  # a board that began with 140 KB has a little more, once here
_AMPLE_BYTES = const(55_000)  # With less, loading early leaves the heap in too many pieces.
_TABLE_BYTES = const(3000)
# Every import ends in a garbage collection, which is quickest while the heap is still empty.
_PACKAGES = (
    "hw.display",
    "hw.input",
    "tetris_app.audio",
    "tetris_app.play",
    "tetris_app.store",
    "tetris_app.ui",
)

# Held from power-on until the table of names has grown, in case no other piece is large enough.
_room_for_table = [bytearray(4608)] if loader.COMPILED else []


def start(displays: "list[BusDisplay | None]") -> "App":
    """Open the hardware. Each display goes into `displays` as it opens, for showing an error."""
    too_small = not loader.COMPILED and loader.free_bytes() < _FOR_SOURCE_BYTES
    for package in _PACKAGES:
        loader.load(package)
    from hw.setup import config, panel

    displays.append(panel.builtin_display())  # which hides the console
    hardware = _open_hardware(displays, too_small)
    loader.unload(_only_for_power_on)
    _check_text_library()
    from tetris_app.app import App

    app = App(*hardware)
    from tetris_core.modes import MODES

    mode = config.choice("TETRIS_MODE", MODES)
    app.seed = config.integer("TETRIS_SEED", -(1 << 63), 1 << 63)
    _choose_first_screen(app, mode)
    _grow_table_of_names()
    loader.unload(_only_for_power_on)
    return app


def _only_for_power_on(name: str) -> bool:
    return name.startswith("hw.setup.") or name in ("hw.boards", "tetris_app.ahead", __name__)


def _open_hardware(
    displays: "list[BusDisplay | None]", too_small: bool
) -> "tuple[BusDisplay, Buttons, Wiring]":
    from hw.setup import panel, wiring

    wired = wiring.load()
    display = panel.open_display(wired, _work_ahead())
    displays.append(display)
    if too_small:
        raise SetupError('This board needs the compiled game. Run "tetris install".')
    if not loader.COMPILED:
        _splash(display, wired.one_bit)
    from hw.setup.keys import open_buttons

    return display, open_buttons(wired), wired


def _work_ahead() -> "Iterator[None]":
    """The rest of start-up's loading, in steps, for while a panel wakes."""
    from tetris_app import ahead

    app = ahead.Ahead(ahead.APP)
    while app.step():
        yield
    if not loader.COMPILED or loader.free_bytes() < _AMPLE_BYTES:
        return
    staying = tuple(sys.modules)
    rest = ahead.Ahead(ahead.FIRST_SCREEN)
    while rest.step():
        loader.loaded_early = [name for name in sys.modules if name not in staying]
        yield
    _grow_table_of_names()


def _grow_table_of_names() -> None:
    """The firmware's table of names grows once more in a long sitting, by 4 KB in one piece.

    By then there may be no such piece, and nothing more could be loaded. So fill it now.
    """
    if not _room_for_table:
        return
    try:
        _fill_table_of_names()
    except MemoryError:
        _room_for_table.clear()
        _fill_table_of_names()
    _room_for_table.clear()


def _fill_table_of_names() -> None:
    for first in range(0, 250, 25):
        before = loader.free_bytes()
        for number in range(first, first + 25):
            hasattr(gc, str(number))
        if before - loader.free_bytes() > _TABLE_BYTES:
            return


def _splash(display: "BusDisplay", one_bit: bool) -> None:
    """Show the logo, since compiling the rest takes seconds."""
    import displayio

    from hw.display.backlight import reveal
    from tetris_app.ui.logo import logo
    from tetris_app.ui.theme import ONE_BIT, Theme

    layers = display.root_group = displayio.Group()
    layers.append(logo(Theme(ONE_BIT if one_bit else 0), display.width, display.height))
    display.refresh()
    reveal(display)


def _check_text_library() -> None:
    # Finding the file is quicker than importing it, which can wait for the first heading.
    for suffix in ("mpy", "py"):
        try:
            open("/lib/adafruit_display_text/label." + suffix).close()
            return
        except OSError:
            pass
    try:
        loader.load("adafruit_display_text.label")
    except ImportError:
        raise SetupError(
            "The adafruit_display_text library is missing. "
            "Run 'tetris install' again, or 'circup install adafruit_display_text'."
        ) from None


def _choose_first_screen(app: "App", mode: "str | None") -> None:
    from hw.clock import ticks_ms
    from tetris_app.store.save import DAMAGED, NEWER

    first: tuple = ("start", (mode, None)) if mode else ("title", None)
    if app.save.status in (DAMAGED, NEWER):
        first = ("notice", first)
    if app.buttons.down_at_start:
        while app.buttons.poll(ticks_ms()) >= 0:
            pass
        if app.buttons.held:
            first = ("check", first)
    app.go(*first)
