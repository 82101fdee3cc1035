"""Any screen but a game's, read from what it has drawn, so that a new screen needs nothing here."""

import sys
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from tetris_desktop.terminal.canvas import HEIGHT, Picture, block, put, words_of

_STYLES = {"TEXT": "", "ACCENT": "bold_yellow", "VALUE": "cyan", "DIM": "", "WARN": "bold_red"}
_LOGO_SIZE = 21, 5


class _Words(NamedTuple):
    """One line of text. Its top and the middle of its width are in the panel's pixels."""

    top: int
    middle: float
    text: str
    style: str


def draw(picture: Picture, app: Any, width: int) -> None:
    """Draw the app's screen in a frame that is `width` columns wide."""
    inside = width - 2
    for line in range(HEIGHT):
        put(picture, 0, line, f"+{'-' * inside}+" if line in (0, HEIGHT - 1) else "|")
        put(picture, width - 1, line, "+" if line in (0, HEIGHT - 1) else "|")
    top = 1
    for layer in app.painter.layers if app.screen.name == "title" else ():
        if hasattr(layer, "tile_width") and (layer.width, layer.height) == _LOGO_SIZE:
            top = _draw_logo(picture, layer, width)
    found = sorted(_find_words(app), key=lambda words: words.top)
    rows = [list(row) for _, row in groupby(found, key=lambda words: words.top)]
    lines = _spread([row[0].top / app.font.height for row in rows], top, HEIGHT - 2)
    for line, row in zip(lines, rows, strict=True):
        for words in row:
            middle = (words.middle - app.width / 2) / app.font.width + width / 2
            start = int(middle - len(words.text) / 2 + 0.25)
            blanks = len(words.text) - len(words.text.lstrip())
            put(picture, start + blanks, line, words.text.strip(), words.style)


def _draw_logo(picture: Picture, logo: Any, width: int) -> int:
    """Returns the first line that is left."""
    for y in range(logo.height):
        for x in range(logo.width):
            if kind := logo[x, y]:
                put(picture, width // 2 - logo.width + 2 * x, 2 + y, *block(kind))
    return 3 + logo.height


def _spread(tops: list[float], first: int, last: int) -> list[int]:
    """A line for each row, whose top is given in rows of text. Wide gaps get the spare lines."""
    gaps = [below - above for above, below in zip(tops, tops[1:], strict=False)]
    for spacing in 1.5, 1.25, 1, 0.75, 0:
        lines = [first]
        for gap in gaps:
            lines.append(lines[-1] + max(1, int(gap * spacing)))
        if lines[-1] <= last:
            break
    spare = max(0, last - lines[-1])
    return [line + spare // 2 for line in lines[: len(tops)]]


def _find_words(app: Any) -> Iterator[_Words]:
    theme = sys.modules[type(app.theme).__module__]
    styles = {app.theme.rgb(getattr(theme, name), theme.CLEAR): s for name, s in _STYLES.items()}
    texts = {id(grid.tiles): grid for grid in app.painter.grids if hasattr(grid, "write")}

    def find(layer: Any, x: int, y: int, scale: int) -> Iterator[_Words]:
        if id(layer) in texts:
            text, rgb = words_of(texts[id(layer)]), texts[id(layer)].palette[1]
            y += layer.y * scale
        elif hasattr(layer, "text"):  # a Label, whose own y is its baseline
            text, rgb = layer.text, layer.color
        else:
            for child in layer if hasattr(layer, "append") else ():
                yield from find(
                    child, x + layer.x * scale, y + layer.y * scale, scale * layer.scale
                )
            return
        middle = x + (layer.x + len(text) * app.font.width / 2) * scale
        yield _Words(y, middle, text, styles.get(rgb, ""))

    return find(app.painter.layers, 0, 0, 1)
