"""The error screen. It uses no library, since a missing one may be the error."""

import gc
import time

from hw import SetupError

if False:
    from busdisplay import BusDisplay

_PAGE_S = 5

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
        _print_traceback(error)
        heading = "THE GAME FAILED"
        shown = "Your saves are safe. Switch off and on. The console has more. "
        if isinstance(error, MemoryError):
            heading = "OUT OF MEMORY"
            shown = 'Your saves are safe. "tetris install" gives the smallest game. '
        shown += f"{type(error).__name__}: {error}"
    if display:
        try:
            _show(display, heading, shown)
        except (ImportError, MemoryError, OSError):
            pass  # when the program ends, CircuitPython puts the console on the display


def _print_traceback(error: Exception) -> None:
    try:
        import traceback
    except ImportError:  # the smallest boards have none
        print(repr(error))
    else:
        for line in "".join(traceback.format_exception(error)).splitlines():
            print(_as_in_the_source(line))


def _as_in_the_source(line: str) -> str:
    """Compiling joins some modules, and lists the line after which each one begins."""
    words = line.split()
    if words[:1] == ["File"]:
        file, number = words[1].strip('",'), int(words[3].strip(","))
        try:
            with open(__file__[: __file__.rindex("failure.")] + "sources.txt") as rows:
                for row in rows:
                    _, name, before, source = row.split()
                    if name == file and number > int(before):
                        line = f'  File "{source}", line {number - int(before)}'
        except OSError:  # It is not compiled.
            pass
    return line


def _show(display: "BusDisplay", heading: str, message: str) -> None:
    """Never returns. A message that is too long for the panel comes a page at a time."""
    from hw.display.backlight import reveal
    from hw.display.painter import Painter

    display.auto_refresh = False
    painter = Painter(display)
    gc.collect()
    from tetris_app.ui.text import Font, Text, scale_for, wrap
    from tetris_app.ui.theme import ACCENT, TEXT, WELL, Theme

    message = "".join([letter if " " <= letter <= "~" else "?" for letter in message])
    for scale in range(scale_for(display.width, display.height), 0, -1):
        columns = (display.width - 2) // (6 * scale)
        rows = display.height // (9 * scale)
        heading_lines = wrap(heading, columns)
        lines = heading_lines + wrap(message, columns)
        if len(lines) <= rows:
            break
    font, theme = Font(scale), Theme(0)  # its yellow and white are lit on a one-bit panel too
    texts = [Text(font, theme.ink(TEXT, WELL), columns, 1, 1 + n * 9 * scale) for n in range(rows)]
    for text in texts:
        painter.add(text)
    while True:
        for first in range(0, len(lines), rows):
            for row, text in enumerate(texts):
                at = first + row
                text.write(lines[at] if at < len(lines) else "")
                text.recolour(theme.ink(ACCENT if at < len(heading_lines) else TEXT, WELL))
            painter.show()
            reveal(display)
            for _ in range(_PAGE_S * 10):
                time.sleep(0.1)  # on CircuitPython 9, Ctrl-C does not cut a sleep short
