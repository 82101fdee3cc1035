"""Finds what overlaps or is cut on a screen, from the layers that the display was given."""

import re
from itertools import combinations
from typing import NamedTuple

from tests.app.reading import layers


class Area(NamedTuple):
    name: str
    left: int
    top: int
    right: int
    bottom: int

    def meets(self, other):
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, other):
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom


def area(name, box):
    return Area(name, box.x, box.y, box.x + box.width, box.y + box.height)


def _content(layer):
    """What must be seen of a layer: all of a grid, and of text each word, less the gap after it."""
    if layer.text is None:
        return [area("tiles", layer)] if hasattr(layer.source, "tile_width") else []
    letter, dot = layer.height * 6 // 8, layer.height // 8
    return [
        Area(
            word[0],
            layer.x + word.start() * letter,
            layer.y,
            layer.x + word.end() * letter - dot,
            layer.y + layer.height - (0 if set(word[0]) & set("gjpqy,") else dot),
        )
        for word in re.finditer("[^ ]+", layer.text)
    ]


def _is_opaque(layer):
    if layer.text is None or layer.is_label:
        return not layer.is_label
    return not layer.source.pixel_shader.is_transparent(0)


def faults(sim):
    """A line for each thing that is off the panel, under another, or astride the edge of a box."""
    panel = Area("the panel", 0, 0, sim.app.width, sim.app.height)
    found, seen, boxes = [], [], []
    for layer in layers(sim):
        content, whole = _content(layer), area(repr(layer.text), layer)
        is_box = layer.text is None and not content
        for part in [whole] if is_box else content:
            found += [] if panel.holds(part) else [f"{part} is cut"]
        for cover in [whole] if _is_opaque(layer) else content:
            found += [f"{cover} covers {part}" for part in seen if cover.meets(part)]
        if layer.text is not None:
            for box in boxes:
                astride = [part for part in content if box.meets(part) and not box.holds(part)]
                found += [f"{part} is astride {box}" for part in astride]
        boxes += [whole] if is_box else []
        seen += content
    for under, over in combinations(boxes, 2):
        if under.meets(over) and not under.holds(over):
            found.append(f"{over} cuts into {under}")
    return found
