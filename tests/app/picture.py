"""Wells and previews as ASCII, read back from the panel's pixels in the Colour theme.

A piece's cell is its letter, and garbage is #. The ghost is `:`, a flash `*`, a trail `|`, a gold
star `+`, a purple one `x`, Trainer's target `o`, and hazard stripes `/`. Anything else is `?`.
"""

from functools import cache
from itertools import product

from tests.app.reading import layers
from tetris_core.pieces import NAMES

# fmt: off
_COLOURS = {
    0x10C8E8: "I", 0x3868F8: "J", 0xF88818: "L", 0xF0D018: "O", 0x38C840: "S", 0xB048E8: "T",
    0xF03840: "Z", 0x788090: "#", 0x000008: "well", 0x101838: "back", 0xFFFFFF: "white",
    0xFFD830: "gold", 0x98A8D8: "dim", 0xFF5048: "red", 0x7888C8: "frame",
}
# fmt: on
# By the colours of a cell's middle and of its top left corner.
_MARKS = {
    ("well", "well"): ".",
    ("back", "back"): ".",
    ("well", "?"): ":",
    ("white", "white"): "*",
    ("white", "gold"): "+",
    ("white", "T"): "x",
    ("dim", "well"): "|",
    ("gold", "gold"): "o",
}


@cache
def colour_name(pixel):
    """The panel keeps five bits of each channel, or six."""
    for rgb, name in _COLOURS.items():
        if all(a >> 3 == b >> 3 for a, b in zip(rgb.to_bytes(3), pixel, strict=True)):
            return name
    return "?"


def grids(sim, columns, rows=None):
    """The layers of so many tiles that are not text, the largest tiles first."""
    found = [
        layer
        for layer in layers(sim)
        if layer.text is None
        and hasattr(layer.source, "tile_width")
        and layer.source.width == columns
        and rows in (None, layer.source.height)
    ]
    return sorted(found, key=lambda layer: -layer.width)


def well(sim, rival=False):
    """All 21 rows, from the one above the rim down."""
    pixels, box = sim.image().load(), grids(sim, 10, 21)[rival]
    size = box.width // 10
    middle = (size - 1) // 2

    def cell(x, y):
        name = colour_name(pixels[x + middle, y + middle])
        if len(name) == 1:
            return name
        if y == box.y and colour_name(pixels[x + 1, y + size - 1]) == "red":
            return "/"
        return _MARKS.get((name, colour_name(pixels[x, y])), "?")

    across = range(box.x, box.x + box.width, size)
    return ["".join(cell(x, y) for x in across) for y in range(box.y, box.y + box.height, size)]


def drawn(picture):
    """A well written out, in which a line of `~` stands for as many empty rows as are left."""
    top, _, bottom = (part.split() for part in picture.partition("~"))
    return top + ["." * 10] * (21 - len(top) - len(bottom)) + bottom


def looks(sim):
    """The pixels of each cell of the well, row by row, for telling cells apart in any theme."""
    image, box = sim.image(), grids(sim, 10, 21)[0]
    size = box.width // 10
    corners = product(range(box.y, box.y + box.height, size), range(box.x, box.x + box.width, size))
    return [image.crop((x, y, x + size, y + size)).tobytes() for y, x in corners]


def assert_looks_like(sim, picture):
    """Below the rim, cells written alike look alike, and no others do."""
    pairs = set(zip("".join(drawn(picture))[10:], looks(sim)[10:], strict=True))
    assert len(pairs) == len({sign for sign, _ in pairs}) == len({look for _, look in pairs})


def small_pieces(sim, box):
    """A preview box, a character for each half of a cell."""
    pixels, half = sim.image().load(), box.width // 8

    def quarter(x, y):
        corners = product((x, x + half - 1), (y, y + half - 1))
        names = {colour_name(pixels[at]) for at in corners}
        return min(names & set("IJLOSTZ#"), default=".")

    across = range(box.x, box.x + box.width, half)
    return ["".join(quarter(x, y) for x in across) for y in range(box.y, box.y + box.height, half)]


def previews(sim):
    """The letters in the hold box, and in the box of coming pieces, if there are both."""
    boxes = sorted(grids(sim, 8), key=lambda layer: (layer.height, layer.x))
    pictures = [small_pieces(sim, box) for box in boxes]
    return [
        "".join(max("".join(rows[at : at + 4]).replace(".", " ")) for at in range(0, len(rows), 5))
        for rows in pictures
    ]


def wall(sim, left=False):
    """The colours of one wall, from the top down."""
    box = sorted(grids(sim, 1, 20))[0 if left else -1]
    pixels = sim.image().load()
    return [
        colour_name(pixels[box.x, y]) for y in range(box.y, box.y + box.height, box.height // 20)
    ]


def assert_well_shows(sim, game, rival=False):
    """For games too long to write out: each cell of the stack and the piece, and no other."""
    piece = game.cells() if game.falling else []
    wanted = [
        "".join(
            (NAMES + "#")[game.kind if (x, y) in piece else game.board.kind_at(x, y)]
            for x in range(10)
        )
        for y in range(20, -1, -1)
    ]
    seen = [row.translate(str.maketrans(".:/o", "    ")) for row in well(sim, rival)]
    assert seen == wanted, "\n".join(f"|{a}|{b}|" for a, b in zip(seen, wanted, strict=True))
