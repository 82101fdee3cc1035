"""Reads the well from the panel's picture, in the colour theme, and plays by what it sees."""

from PIL import Image

from rig.handheld import Handheld
from tetris_app.layout import ROWS, Layout
from tetris_core import Game

Cells = frozenset[tuple[int, int]]
_DARK = 0x50  # no channel of the empty well or its rim is this bright
_WHITE = 0xF0


class Well:
    """Where the well is on a panel of this size. Cells are (x, y), with y counting upward."""

    def __init__(self, size: tuple[int, int]) -> None:
        layout = Layout(*size, 2 if min(size) >= 240 else 1)
        self.cell = cell = layout.cell
        self._corners = {
            (x, y): (layout.well_x + x * cell, layout.well_y + (ROWS - 1 - y) * cell)
            for x in range(10)
            for y in range(ROWS)
        }

    def _samples(self, image: Image.Image) -> dict[tuple[int, int], tuple[int, ...]]:
        # Inside a ghost's outline, and above the stripes that warn of danger.
        dx, dy = self.cell // 2, self.cell // 3 - 1
        pixels = image.load()
        return {at: pixels[x + dx, y + dy] for at, (x, y) in self._corners.items()}  # type: ignore[index, misc]

    def solid(self, image: Image.Image) -> Cells:
        """The cells that show the stack or the piece."""
        return frozenset(at for at, rgb in self._samples(image).items() if max(rgb) > _DARK)

    def counting_down(self, image: Image.Image) -> bool:
        """Whether any of a numeral shows."""
        return any(min(rgb) > _WHITE for rgb in self._samples(image).values())

    def shows(self, image: Image.Image, game: Game) -> bool:
        """Whether the picture is the game's stack and piece. Gravity may have lowered the piece."""
        stack = {(x, y) for x, y in self._corners if game.board.kind_at(x, y)}
        solid = self.solid(image)
        return any(
            solid == stack | {(x, y - fall) for x, y in game.cells() if y - fall < ROWS}
            for fall in range(game.y - game.ghost_y() + 1)
        )


def resume(rig: Handheld) -> None:
    """From power-on, continue the suspended game, and run to the end of its countdown."""
    well = Well(rig.size)
    rig.first_screen()
    rig.change_screen("a")
    rig.wait("the countdown", lambda: well.counting_down(rig.image()))
    rig.run(1200)
    rig.wait("play", lambda: not well.counting_down(rig.image()))


def clear_four_rows(rig: Handheld) -> None:
    """Stand an I in the open last column of a `stacked_game`, and run until the next piece."""
    for button in ("a", "right", "right", "right", "right", "right", "up"):
        rig.tap(button, 30, 50)
    rig.run(400)
