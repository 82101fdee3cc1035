"""The text on a screen, read from the layers that the display was given."""

import re
from typing import NamedTuple

CURSOR = "\x10"
_CAPTIONS = {"HOLD", "NEXT", "SCORE", "LEVEL", "LINES", "BEST", "-"}
_MORE_ROWS = "\x12\x13"  # the arrows in the cursor's column


class Layer(NamedTuple):
    """A place in screen pixels. `text` is None for a layer that is not text.

    `is_label` is true of a heading and of prose.
    """

    x: int
    y: int
    width: int
    height: int
    text: str | None
    is_label: bool
    source: object


def layers(sim):
    """Every layer on the screen, from the bottom up."""
    prose = [text.tiles for text in getattr(sim.app.screen, "prose_lines", ())]
    return [
        layer._replace(is_label=True) if layer.source in prose else layer
        for layer in _walk(sim.app.display.root_group, sim.app.font, 0, 0, 1)
    ]


def _walk(group, font, left, top, scale):
    left, top, scale = left + group.x * scale, top + group.y * scale, scale * group.scale
    for layer in group:
        x, y = left + layer.x * scale, top + layer.y * scale
        if hasattr(layer, "tile_width"):
            text = None
            if layer.bitmap is font.sheet:
                text = bytes(map(layer.__getitem__, range(layer.width))).decode().replace("\0", " ")
            width, height = layer.width * layer.tile_width, layer.height * layer.tile_height
            yield Layer(x, y, width * scale, height * scale, text, False, layer)
        elif hasattr(layer, "text"):  # a Label, whose y is its baseline
            width, height = len(layer.text) * font.width * scale, font.height * scale
            yield Layer(x, y - height, width, height, layer.text, True, layer)
        elif hasattr(layer, "scale"):
            yield from _walk(layer, font, left, top, scale)
        else:
            yield Layer(x, y, layer.width * scale, layer.height * scale, None, False, layer)


def words(sim):
    """Each piece of text that is made of tiles, from the top left, without the cursor."""
    texts = sorted((y, x, text) for x, y, _, _, text, label, _ in layers(sim) if text and not label)
    return [text.strip(" " + CURSOR) for _, _, text in texts if text.strip(" ")]


def headings(sim):
    """A page's heading, and then its prose."""
    return [text for layer in layers(sim) if layer.is_label and (text := layer.text.strip())]


def lines(sim):
    """The tiles' text a row at a time, with single spaces and no menu marks."""
    rows = {}
    for layer in sorted(layers(sim), key=lambda layer: (layer.y, layer.x)):
        if layer.text and not layer.is_label:
            rows[layer.y] = rows.get(layer.y, "") + " " + layer.text
    marks = dict.fromkeys(map(ord, CURSOR + "\x18\x19"), " ")
    found = [re.sub(" +", " ", row.translate(marks)).strip(" ") for row in rows.values()]
    return [row[1:] if row[0] in _MORE_ROWS and row[1:2].isalnum() else row for row in found if row]


def cursor(sim):
    """The label of the row that the cursor is on, or None."""
    marked = [layer.text for layer in layers(sim) if layer.text and layer.text[0] == CURSOR]
    return marked[0][1:].strip() if marked else None


def counter(sim, caption):
    """The value under a caption beside the well, or None if there is no such caption."""
    texts = [layer for layer in layers(sim) if layer.text]
    for above in texts:
        if above.text.strip() == caption:
            under = [t for t in texts if t.y > above.y and t.x <= above.x < t.x + t.width]
            return min(under, key=lambda layer: layer.y).text.strip()
    return None


def call_outs(sim):
    """The words beside the well of a game that is played for score, less captions and figures."""
    return [word for word in words(sim) if word not in _CAPTIONS and not word.isdigit()]
