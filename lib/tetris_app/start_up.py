"""From power-on to an app that is ready to run. Nothing here stays loaded."""

import displayio

from hw import SetupError
from hw.display import backlight
from hw.setup import panel
from tetris_app import loader

if False:
    from busdisplay import BusDisplay

    from tetris_app.app import App


def start(displays: "list[BusDisplay | None]") -> "App":
    """Open the hardware. Each display goes into `displays` as it opens, for showing an error."""
    builtin = panel.builtin_display()
    displays.append(builtin)
    if builtin:
        try:
            _splash(builtin)  # now, since the board table takes 0.3 s to load
        except (ImportError, MemoryError):
            pass  # a board that is too small, as `wiring.load` is about to say
    from hw.setup import config, keys, wiring

    wired = wiring.load()
    display = panel.open_display(wired)
    if display is not builtin or not backlight.revealed:
        displays.append(display)
        _splash(display)
    buttons = keys.open_buttons(wired)
    _check_text_library()
    from hw.storage import open_nvm
    from tetris_app.app import App
    from tetris_app.save import Save
    from tetris_app.settings import MODES

    mode = config.choice("TETRIS_MODE", MODES)
    seed = config.integer("TETRIS_SEED", -(1 << 63), 1 << 63)
    save = Save(open_nvm(), wired.nvm_appends)
    if save.crowded():
        save.tidy()
    app = App(display, buttons, wired, save, seed)
    _choose_first_screen(app, mode)
    return app


def _splash(display: "BusDisplay") -> None:
    from tetris_app.logo import logo
    from tetris_app.theme import Theme

    layers = display.root_group = displayio.Group()
    layers.append(logo(Theme(0), display.width, display.height))
    display.refresh()
    backlight.reveal(display)


def _check_text_library() -> None:
    # Finding the file is 0.4 s quicker than importing it, which can wait for the first heading.
    for suffix in ("py", "mpy"):
        try:
            open("/lib/adafruit_display_text/label." + suffix).close()
            return
        except OSError:
            pass
    try:
        loader.load(loader.LABEL)
    except ImportError:
        raise SetupError(
            "The adafruit_display_text library is missing. "
            "Run 'tetris install' again, or 'circup install adafruit_display_text'."
        ) from None


def _choose_first_screen(app: "App", mode: "str | None") -> None:
    from hw.clock import ticks_ms
    from tetris_app.save import DAMAGED, NEWER

    first: tuple = ("start", mode) if mode else ("title", None)
    if app.save.status in (DAMAGED, NEWER):
        first = ("notice", first)
    if app.buttons.down_at_start:
        while app.buttons.poll(ticks_ms()) >= 0:
            pass
        if app.buttons.held:
            first = ("check", first)
    app.go(*first)
