"""The error screen. It uses no library, since a missing one may be the error."""

import gc
import time
import traceback

from hw import SetupError

if False:
    from busdisplay import BusDisplay

shown = ""


def report(error: Exception, display: "BusDisplay | None") -> None:
    """Print what went wrong. Where there is a display, show it there until a reload."""
    global shown
    if isinstance(error, SetupError):
        heading, shown = "CHECK THE SET-UP", str(error)
        print(shown)
    elif isinstance(error, ImportError):
        heading, shown = "A FILE IS MISSING", f'{error}. Run "tetris install" again.'
        print(shown)
    else:
        traceback.print_exception(error)
        heading = "THE GAME FAILED"
        shown = "Your saves are safe. Switch off and on. The console has more. "
        shown += f"{type(error).__name__}: {error}"
    if not display:
        return
    try:
        _show(display, heading, shown)
    except (ImportError, MemoryError, OSError):
        return  # when the program ends, CircuitPython puts the console on the display
    while True:
        time.sleep(0.1)  # on CircuitPython 9, Ctrl-C does not cut a sleep short


def _show(display: "BusDisplay", heading: str, message: str) -> None:
    from hw.display.painter import Painter

    display.auto_refresh = False
    painter = Painter(display)
    gc.collect()
    from tetris_app.font import Font, scale_for
    from tetris_app.text import Text
    from tetris_app.theme import TEXT, WARN, WELL, Theme

    for scale in range(scale_for(display.width, display.height), 0, -1):
        columns = (display.width - 2) // (6 * scale)
        lines = [heading] + _wrap(message, columns)
        if len(lines) * 9 * scale <= display.height:
            break
    font, theme = Font(scale), Theme(0)
    for row, line in enumerate(lines[: display.height // (9 * scale)]):
        ink = theme.ink(TEXT if row else WARN, WELL)
        text = Text(font, ink, columns, 1, 1 + row * 9 * scale)
        text.write(line)
        painter.add(text)
    painter.show()


def _wrap(text: str, columns: int) -> "list[str]":
    """Break `text` into lines, between words where it can. Letters the font lacks become `?`."""
    rest = "".join([c if " " <= c <= "~" else "?" for c in " ".join(text.split())])
    lines = []
    while len(rest) > columns:
        cut = rest.rfind(" ", 0, columns + 1)
        cut = columns if cut < 0 else cut
        lines.append(rest[:cut])
        rest = rest[cut:].lstrip()
    return lines + [rest]
