"""The held piece and the coming ones."""

from struct import pack_into

from hw.display.painter import Grid
from tetris_app.art import preview_sheet, preview_tiles
from tetris_app.text import CENTRE
from tetris_app.theme import DIM, FRAME, WELL

if False:
    from typing import Any

    from tetris_app.layout import Layout
    from tetris_app.screen import Screen


class Previews:
    """A box of `count` coming pieces, and one for the held piece if the game `can_hold`."""

    def __init__(
        self, screen: "Screen", layout: "Layout", game: "Any", count: int, can_hold: bool
    ) -> None:
        theme = screen.app.theme
        self.game = game
        self.palette = theme.palette
        self.faded = theme.make_palette(5)
        self.sheet = preview_sheet(theme, layout.mini)
        self.tiles = [preview_tiles(kind) for kind in range(8)]
        self.held = self._box(screen, layout, "HOLD", layout.hold, int(can_hold))
        self.coming = self._box(screen, layout, "NEXT", layout.next, count)
        self.update()

    def update(self) -> None:
        game = self.game
        for grid in self.held:
            self._want(grid, game.held)
            grid.recolour(self.palette if game.can_hold else self.faded)
        for index in range(len(self.coming)):
            self._want(self.coming[index], game.preview(index))

    def _want(self, grid: Grid, kind: int) -> None:
        if grid.wanted != self.tiles[kind]:
            pack_into("32s", grid.wanted, 0, self.tiles[kind])  # a slice would allocate
            grid.dirty = 15

    def _box(
        self, screen: "Screen", layout: "Layout", caption: str, at: "tuple[int, int]", count: int
    ) -> list[Grid]:
        if not count:
            return []
        (x, y), unit, width, mini = at, layout.unit, layout.box_width, layout.mini
        screen.text(caption, x + (width + unit) // 2, y, DIM, CENTRE)
        y += 8 * unit
        gap = layout.slot - 2 * mini
        height = count * layout.slot + gap + 2 * unit
        screen.box(x, y, width, height, FRAME)
        inset = unit if width > 4 * mini + 2 * unit else 0  # no room for sides on a small panel
        screen.box(x + inset, y + unit, width - 2 * inset, height - 2 * unit, WELL)
        x += width // 2 - 2 * mini
        grids = []
        for index in range(count):
            top = y + unit + gap + index * layout.slot
            grids.append(Grid(self.sheet, self.palette, (mini // 2, mini // 2), (8, 4), x, top))
            screen.app.painter.add(grids[-1])
        return grids
