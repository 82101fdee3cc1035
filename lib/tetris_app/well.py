"""The well on screen: the stack, the piece and its ghost, and the sweep of a line clear."""

from micropython import const

from hw.display.painter import Grid
from tetris_app.art import DANGER, FLASH, GHOST, RIM, well_sheet
from tetris_app.theme import FRAME
from tetris_core.pieces import GARBAGE

if False:
    from typing import Any

    from tetris_app.layout import Layout
    from tetris_app.screen import Screen

_TOP = const(20)  # the row above the rim
_ALL_ROWS = const((1 << 21) - 1)
_NOWHERE = const(255)
_SWEEP_TICKS = const(12)
_ROWS_A_TICK = const(6)
_NUMERALS = (0, 0o26227, 0o71747, 0o71717)  # 1, 2 and 3, an octal digit a row


class Well:
    """Says which tiles are wanted. Make it before any other grid, so that it is painted first."""

    def __init__(
        self, screen: "Screen", layout: "Layout", game: "Any", ghost: bool, flashes: bool
    ) -> None:
        cell, wall, x, y = layout.cell, 2 * layout.unit, layout.well_x, layout.well_y
        screen.box(
            x - wall,
            y + cell - layout.unit,
            10 * cell + 2 * wall,
            20 * cell + wall + layout.unit,
            FRAME,
        )
        theme = screen.app.theme
        self.grid = Grid(well_sheet(theme, cell), theme.palette, (cell, cell), (10, 21), x, y)
        self.painter = screen.app.painter
        self.painter.add(self.grid)
        self.game = game
        self.ghost = ghost
        self._flash = FLASH if flashes else 0
        self._rim = RIM
        # Where the ghost (0 to 3) and the piece (4 to 7) are drawn, and where they were before.
        self.cells = bytearray(bytes((_NOWHERE,)) * 8)
        self._old_cells = bytearray(8)
        self._stale = self._sweep = 0
        self.redraw()

    def redraw(self) -> None:
        """Want the whole stack and the piece as the game has them."""
        for row in range(_TOP + 1):
            self._read_row(row)
        if self.game.falling:
            self.draw_piece()

    def draw_piece(self) -> None:
        """Move the piece and the ghost to where the game has them."""
        game = self.game
        wanted = self.grid.wanted
        old = self.cells
        cells = self.cells = self._old_cells
        self._old_cells = old
        board = game.board
        for index in old:
            if index != _NOWHERE:
                wanted[index] = board.kind_at(index % 10, _TOP - index // 10) or (
                    self._rim if index < 10 else 0
                )
        if self.ghost:
            self._place(0, game.ghost_y(), GHOST + game.kind)
        else:
            self._place(0, _TOP + 1, 0)
        self._place(4, game.y, game.kind)
        painter = self.painter
        shown = self.grid.shown
        for i in range(8):  # the piece's cells go last, and so are painted first
            index = old[i]
            if index != _NOWHERE and wanted[index] != shown[index]:
                painter.hurry(index)
            index = cells[i]
            if index != _NOWHERE and wanted[index] != shown[index]:
                painter.hurry(index)

    def lock(self) -> None:
        """Leave the piece where it was last drawn, and sweep away any rows that it filled."""
        for i in range(8):
            self.cells[i] = _NOWHERE
        game = self.game
        if game.last_lines:
            self._sweep = _SWEEP_TICKS
            self._stale = _ALL_ROWS
        else:
            self._stale = 1 << _TOP  # Classic loses the cells that lock there

    def warn(self, danger: bool) -> None:
        """Stripe the rim, or stop. It shows with the repaint that follows a lock."""
        self._rim = DANGER if danger else RIM

    def tick(self) -> None:
        if self._sweep:
            self._sweep -= 1
            if self._sweep & 1:
                self._sweep_step((_SWEEP_TICKS - self._sweep) >> 1)
        elif self._stale:
            budget = _ROWS_A_TICK
            for row in range(_TOP + 1):
                if self._stale >> row & 1 and budget:
                    self._stale ^= 1 << row
                    self._read_row(row)
                    budget -= 1

    def settled(self) -> bool:
        """Whether the last lock has been dealt with."""
        return not self._stale

    def grey_row(self, row: int) -> None:
        """Turn one row of the stack to garbage, for a game that is lost."""
        for index in range((_TOP - row) * 10, (_TOP - row) * 10 + 10):
            if 0 < self.grid.wanted[index] < GARBAGE:
                self.grid.put(index, GARBAGE)

    def draw_numeral(self, number: int) -> None:
        """Write 1, 2 or 3 over the well in cells, or with 0 leave it clear."""
        self.redraw()
        for bit in range(15):
            if _NUMERALS[number] << bit & 0o40000:
                self.grid.put(54 + bit // 3 * 10 + bit % 3, FLASH)

    def _place(self, first: int, y: int, tile: int) -> None:
        game = self.game
        wanted = self.grid.wanted
        cells = self.cells
        shape_cells = game.shape_cells
        at = game.shape * 4 - first
        offset = (_TOP - y) * 10 + game.x
        for i in range(first, first + 4):
            cell = shape_cells[at + i]
            index = offset + cell - cell // 10 * 20  # the screen's rows count downward
            if index >= 0:
                cells[i] = index
                wanted[index] = tile
            else:
                cells[i] = _NOWHERE

    def _read_row(self, row: int) -> None:
        grid = self.grid
        self.game.board.read_row(row, grid.wanted, (_TOP - row) * 10)
        grid.dirty |= 1 << _TOP - row
        if row == _TOP:
            for index in range(10):
                grid.wanted[index] = grid.wanted[index] or self._rim

    def _sweep_step(self, step: int) -> None:
        # A bright pair of cells runs from the middle to the walls, and leaves the row empty.
        grid = self.grid
        for row in range(self.game.y, min(self.game.y + 4, _TOP + 1)):
            if self.game.last_rows >> row & 1:
                center = (_TOP - row) * 10 + 5
                if step < 5:
                    grid.put(center + step, self._flash)
                    grid.put(center - 1 - step, self._flash)
                if step:
                    grid.put(center + step - 1, 0)
                    grid.put(center - step, 0)
