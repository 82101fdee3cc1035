"""Reads the play or demo screen back from the panel's pixels, and compares it with the game.

The app's layout and art serve as the key to the picture. Its idea of what it has drawn is not used.
"""

from importlib import import_module
from itertools import product

from PIL import Image

from tetris_core import Game
from tetris_core.pieces import GARBAGE, NAMES
from tetris_desktop import drive

_ROWS = 21
_GLYPHS = "0123456789 :.+-"  # in the order of digits.txt
_FADED = 5  # eighths, for a held piece that cannot be swapped yet
_keys = {}


def game_on_screen(sim):
    """The game that the play or demo screen is showing, or None on any other screen."""
    screen = getattr(sim.app, "screen", None)
    name = getattr(screen, "name", None)
    return sim.app.game if name == "play" else screen.game if name == "demo" else None


def is_settled(sim):
    """Whether the picture must be final: the last sweep has to be over before a piece appears."""
    game = game_on_screen(sim)
    shown = game and game.ticks  # a new screen waits for the sound to die away
    return bool(shown and game.falling and (sim.app.playing or sim.app.screen.name == "demo"))


def settle(sim, limit_ms=3000):
    """Run until any countdown or sweep is over and a piece is falling."""
    end = sim.now + limit_ms
    while not is_settled(sim):
        assert sim.now < end, f"no piece is falling after {limit_ms} ms"
        sim.run(10)


def assert_panel_matches_game(sim):
    """Check the well, the hold box, the previews and the counters. Call `settle` first."""
    assert is_settled(sim), "no piece is falling on the play or demo screen"
    app, game, image = sim.app, game_on_screen(sim), sim.image()
    settings = import_module("tetris_app.settings")
    look = image.size, app.settings.get(settings.THEME)
    if look not in _keys:
        _keys[look] = _Key(*look)
    key = _keys[look]
    modern = game.mode != "classic"

    seen = key.read_well(image)
    wanted = _well(game, modern and app.settings.get(settings.GHOST))
    if not all(map(_agrees, seen, wanted)):
        raise AssertionError(f"the well differs (panel, game):\n{_side_by_side(seen, wanted)}")

    if modern:
        held = NAMES[game.held] if game.can_hold else NAMES[game.held].lower()
        _expect("the hold box", key.read_piece(image, key.layout.hold, 0), held)
    for index in range(min(game.previews, app.settings.get(settings.PREVIEWS))):
        shown = key.read_piece(image, key.layout.next, index)
        _expect(f"preview {index}", shown, NAMES[game.preview(index)])

    records = app.save.records(import_module("tetris_app.records").table(game.mode, game.length))
    counters = _counters(game, records[0][1] if records else 0)
    for slot, (name, text) in zip(key.layout.counters, counters.items(), strict=False):
        if len(text) <= slot[3]:  # A longer one stops at the most that fits.
            _expect(f"the {name} counter", key.read_counter(image, slot), text)


def _expect(what, shown, wanted):
    assert wanted in (shown if isinstance(shown, set) else {shown}), (
        f"{what} shows {shown!r}, but the game has {wanted!r}"
    )


def _well(game, ghost):
    """For each cell from the top left, the letters that it may look like. A ghost is lower case."""
    height = game.board.height
    rim = "!" if height >= 16 else "-" if height <= 13 else "-!"  # The warning goes off late.
    cells = [".", *NAMES[1:], "#"]
    well = [cells[game.board.kind_at(x, y)] for y in reversed(range(_ROWS)) for x in range(10)]
    well[:10] = [rim if cell == "." else cell for cell in well[:10]]
    letter = NAMES[game.kind]
    drops = [(game.y - game.ghost_y(), letter.lower())] if ghost else []
    for drop, look in [*drops, (0, letter)]:
        for x, y in game.cells():
            if y - drop < _ROWS:
                well[(_ROWS - 1 - y + drop) * 10 + x] = look
    return well


def _agrees(seen, wanted):
    return not seen.isdisjoint(wanted)


def _side_by_side(seen, wanted):
    shown = [min(s & set(w) or s or "?") for s, w in zip(seen, wanted, strict=True)]
    right = [w[0] for w in wanted]
    return "\n".join(
        f"{''.join(shown[at : at + 10])}  {''.join(right[at : at + 10])}"
        for at in range(0, len(right), 10)
    )


def _counters(game, best):
    def clock(ticks):
        return f"{ticks // 3600}:{ticks // 60 % 60:02}.{ticks // 6 % 10}"

    if game.mode == "sprint":
        behind = (game.ticks - best * min(game.lines + 1, 40) // 40) // 6
        middle = {"pace": f"{behind / 10:+.1f}" if best else "-"}
    elif game.mode == "dig":
        middle = {"used": str(game.pieces)}
    else:
        ultra = game.mode == "ultra"
        second = {"time": clock(game.remaining() + 5)} if ultra else {"level": str(game.level)}
        return {
            "score": str(game.score),
            **second,
            "lines": str(game.lines),
            "best": str(best or "-"),
        }
    left = str(game.remaining())
    return {"time": clock(game.ticks), "left": left, **middle, "best": clock(best) if best else "-"}


class _Key:
    """What each thing looks like on one size of panel, in one theme. Two things may look alike."""

    def __init__(self, size, theme_number):
        art, themes = import_module("tetris_app.art"), import_module("tetris_app.theme")
        unit = import_module("tetris_app.font").scale_for(*size)
        layout = self.layout = import_module("tetris_app.layout").Layout(*size, unit)
        theme = themes.Theme(theme_number)

        self._cells, self._pieces = {}, {}
        well, previews = art.well_sheet(theme, layout.cell), art.preview_sheet(theme, layout.mini)
        tiles = {0: ".", GARBAGE: "#", art.RIM: "-", art.DANGER: "!"}
        for kind in range(1, GARBAGE):
            tiles |= {kind: NAMES[kind], art.GHOST + kind: NAMES[kind].lower()}
        for tile, letter in tiles.items():
            pixels = _tile(well, theme.palette, tile, layout.cell)
            self._cells.setdefault(pixels, set()).add(letter)
        for palette, names in (theme.palette, NAMES), (theme.make_palette(_FADED), NAMES.lower()):
            for kind, letter in enumerate(names):
                pixels = _preview(previews, palette, kind, layout.mini)
                self._pieces.setdefault(pixels, set()).add(letter)

        self._digits = {}
        lines = (drive.root() / "lib/tetris_app/digits.txt").read_text().split()
        colours = {"#": theme.palette[themes.TEXT], ".": theme.palette[themes.WELL]}
        scale = layout.digit_scale
        for index, glyph in enumerate(_GLYPHS):
            dots = [
                colours[lines[y // scale][5 * index + x // scale]]
                for y in range(8 * scale)
                for x in range(5 * scale)
            ]
            self._digits[_as_on_panel(dots)] = glyph

    def read_well(self, image):
        cell, left, top = self.layout.cell, self.layout.well_x, self.layout.well_y
        size, well = 3 * cell * cell, [None] * (10 * _ROWS)
        for column in range(10):
            strip = _cut(image, left + column * cell, top, cell, _ROWS * cell)
            well[column::10] = [
                self._cells.get(strip[at : at + size], set()) for at in range(0, len(strip), size)
            ]
        return well

    def read_piece(self, image, corner, index):
        layout, mini = self.layout, self.layout.mini
        x = corner[0] + layout.box_width // 2 - 2 * mini
        y = corner[1] + 9 * layout.unit + (index + 1) * layout.slot - 2 * mini
        return self._pieces.get(_cut(image, x, y, 4 * mini, 2 * mini), "?")

    def read_counter(self, image, slot):
        _, y, end, digits = slot
        width, height = 5 * self.layout.digit_scale, 8 * self.layout.digit_scale
        return "".join(
            self._digits.get(_cut(image, x, y + 9 * self.layout.unit, width, height), "?")
            for x in range(end - digits * width, end, width)
        ).lstrip()


def _cut(image, x, y, width, height):
    return image.crop((x, y, x + width, y + height)).tobytes()


def _tile(sheet, palette, index, height):
    rows = range(index * height, (index + 1) * height)
    return _as_on_panel([palette[sheet[x, y]] for y in rows for x in range(sheet.width)])


def _preview(sheet, palette, kind, size):
    """A piece in the middle of a box of four cells by two."""
    dots = [palette[sheet[0, 0]]] * (8 * size * size)
    cells = Game(pieces=NAMES[kind]).cells() if kind else []
    xs, ys = {x for x, _ in cells}, {y for _, y in cells}
    for x, y in cells:
        left = (4 - len(xs)) * size // 2 + (x - min(xs)) * size
        top = (2 - len(ys)) * size // 2 + (max(ys) - y) * size
        for dx, dy in product(range(size), repeat=2):
            dots[(top + dy) * 4 * size + left + dx] = palette[sheet[kind * size + dx, dy]]
    return _as_on_panel(dots)


def _as_on_panel(colours):
    """The RGB bytes of these 24-bit colours, once a 16-bit panel has shown them."""
    words = (c >> 8 & 0xF800 | c >> 5 & 0x7E0 | c >> 3 & 0x1F for c in colours)
    data = b"".join(word.to_bytes(2, "little") for word in words)
    return Image.frombytes("RGB", (len(colours), 1), data, "raw", "BGR;16").tobytes()
