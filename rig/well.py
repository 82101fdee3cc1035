"""Reads the well from the panel's picture, in the colour theme or on a one-bit panel."""

from typing import NamedTuple

from PIL import Image

from rig.driver import Driver
from tetris_core import Board
from tetris_core.pieces import CELLS

Cells = frozenset[tuple[int, int]]
HAS_GAME = "app.screen.name in ('play', 'demo')"  # a question for the board
_ROWS = 21
_DARK = 0x50  # no channel of the empty well or its rim is this bright


def cells_of(shape: int, x: int, y: int) -> Cells:
    """Those cells of a piece that are low enough to be seen. y counts upward."""
    cells = ((x + cell % 10, y + cell // 10) for cell in CELLS[4 * shape : 4 * shape + 4])
    return frozenset(cell for cell in cells if cell[1] < _ROWS)


class State(NamedTuple):
    """What the board says of the game in play."""

    falling: bool
    spawns: int
    shape: int
    x: int
    y: int
    ghost_y: int
    rows: list[int]

    @classmethod
    def of(cls, rig: Driver) -> "State":
        """Ask the board. If the game has just left the screen, nothing is falling."""
        # A flat question: a full heap has no room to compile one that nests more deeply.
        names = ("falling", "spawns", "shape", "x", "y", "ghost_y()")
        fields = ", ".join(f"app.screen.game.{name}" for name in names)
        answer = rig.ask(f"{HAS_GAME} and ({fields}, list(app.screen.game.board.rows))")
        *place, rows = answer or (False, 0, 0, 0, 0, 0, [0] * 24)
        return cls._make([*place, rows[:24]])

    def stack(self) -> Cells:
        """The filled cells."""
        return frozenset((x, y) for y in range(_ROWS) for x in range(10) if self.rows[y] >> x & 1)

    def board(self) -> Board:
        """The same, for trying moves on."""
        board = Board()
        for x, y in self.stack():
            board.fill(x, y)
        return board


class Well:
    """The player's well, on a board that shows a game."""

    def __init__(self, rig: Driver) -> None:
        place = "(lambda t: (t.x, t.y, t.tile_width))(app.screen.stage.well.grid.tiles)"
        left, top, self.cell = rig.ask(place)
        self._corners = {
            (x, y): (left + x * self.cell, top + (_ROWS - 1 - y) * self.cell)
            for x in range(10)
            for y in range(_ROWS)
        }

    def read(self, image: Image.Image) -> tuple[Cells, Cells]:
        """The cells that show the stack or the piece, and those that show the ghost."""
        pixels, middle = image.load(), (self.cell - 1) // 2
        # A ghost is an outline or a dot, so only one of its corner and its middle is lit.
        lit = {
            at: (max(pixels[x, y]) > _DARK) + (max(pixels[x + middle, y + middle]) > _DARK)  # type: ignore[index, arg-type]
            for at, (x, y) in self._corners.items()
        }
        solid = frozenset(at for at in lit if lit[at] == 2)
        return solid, frozenset(at for at in lit if lit[at] == 1 and at[1] < _ROWS - 1)

    def looks(self, image: Image.Image) -> dict[tuple[int, int], bytes]:
        """The pixels of each cell, for telling cells apart in any theme."""
        size = self.cell
        return {
            at: image.crop((x, y, x + size, y + size)).tobytes()
            for at, (x, y) in self._corners.items()
        }

    def shows(self, image: Image.Image, state: State, ghost: bool = False) -> bool:
        """Whether the picture is this stack and piece, perhaps before gravity last lowered it."""
        (solid, outlined), stack = self.read(image), state.stack()
        landed = cells_of(state.shape, state.x, state.ghost_y)
        return any(
            solid == stack | cells_of(state.shape, state.x, y)
            and not (ghost and outlined != landed - solid)
            for y in range(state.y, _ROWS + 1)
        )


def clear_four_rows(rig: Driver, classic: bool = False) -> None:
    """Stand an I in the open last column of a `stack`, and run until the next piece."""
    rig.tap("a", 30, 30)
    if classic:
        rig.tap("right", 600, 30)
        rig.tap("down", 700, 550)
    else:
        rig.tap("right", 300, 20)
        rig.tap("up", 30, 450)
