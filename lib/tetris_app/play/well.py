"""A well on screen: the stack, the piece and its ghost, and what a drop and a clear look like."""

from micropython import const

from hw.display.painter import Grid
from tetris_app.play import tiles
from tetris_core import events
from tetris_core.pieces import CELLS, GARBAGE, HEIGHTS

if False:
    from typing import Any

    from displayio import Bitmap

    from tetris_app.ui.screen import Screen

_TOP = const(20)  # the row above the rim
_NOWHERE = const(-1)
_SWEEP_TICKS = const(12)
_LOCK_TICKS = const(4)
_TRAIL_ROWS = const(3)
_NUMERALS = (0, 0o26227, 0o71747, 0o71717)  # 1, 2 and 3, an octal digit a row
_PIECE_EVENTS = events.MOVED | events.TURNED | events.FELL | events.SPAWNED
_STACK_EVENTS = events.GARBAGE | events.REDRAWN | events.DANGER | events.OVER


class Well:
    """The player's well paints its piece at once; a rival's waits its turn with the painter."""

    def __init__(
        self, screen: "Screen", x: int, y: int, sheet: "Bitmap", game: "Any", rival: bool = False
    ) -> None:
        theme, cell = screen.app.theme, sheet.width
        self.grid = Grid(sheet, theme.palette, (cell, cell), (10, 21), x, y)
        self._painter = screen.app.painter
        self._painter.add(self.grid, not rival)
        self._game = game
        self._rival = rival
        self.ghost = self.flashes = False
        self._piece_tile = tiles.FLASH if theme.one_bit else 0  # solid, unlike the stack's cells
        self._behind = bytearray(210)  # what is wanted where there is no piece or ghost
        self._piece = [_NOWHERE] * 4  # the indexes at which each is drawn
        self._ghost = [_NOWHERE] * 4
        self._last_piece = [_NOWHERE] * 4
        self._rows_drawn = _TOP + 1  # the stack on screen is no taller
        self._sweep_tile = self._sweep = 0
        self._redraw_in = 0  # ticks

    def follow(self, happened: int) -> None:
        """Draw the piece where it now is. Whatever else has changed waits for the next frame."""
        if happened & events.LOCKED:
            self._lock(happened)
        elif happened & _PIECE_EVENTS:
            if self._redraw_in and happened & events.SPAWNED:
                self.redraw()
            self._draw_piece(self._game.falling)
        if happened & _STACK_EVENTS and not self._redraw_in or happened & events.REDRAWN:
            self._sweep = 0
            self._redraw_in = 1

    def tick(self) -> None:
        if self._sweep:
            self._sweep -= 1
            if self._sweep & 1:
                self._sweep_step((_SWEEP_TICKS - self._sweep) >> 1)
        elif self._redraw_in:
            self._redraw_in -= 1
            if not self._redraw_in:
                self.redraw()

    def settled(self) -> bool:
        """Whether the last lock has been dealt with."""
        return not self._redraw_in

    def redraw(self) -> None:
        """Want the whole stack and the piece as the game has them."""
        game, grid, behind = self._game, self.grid, self._behind
        self._sweep = self._redraw_in = 0
        rows = min(_TOP, max(self._rows_drawn, game.board.height))
        self._rows_drawn = game.board.height
        for row in range(rows + 1):
            at = (_TOP - row if row < rows else 0) * 10
            game.board.read_row(_TOP - at // 10, behind, at)
            game.board.read_row(_TOP - at // 10, grid.wanted, at)
        grid.dirty |= (1 << rows) - 1 << _TOP + 1 - rows | 1
        for index in range(10):
            if not behind[index]:
                self._put(index, tiles.DANGER if game.danger else tiles.RIM)
        rules = game.rules
        if rules and rules.target_shape:
            self._rows_drawn = _TOP
            for cell in range(rules.target_shape * 4, rules.target_shape * 4 + 4):
                self._put(_index(cell, rules.target_x, rules.target_y), tiles.TARGET)
        self._draw_piece(game.falling, False)

    def grey_row(self, row: int) -> None:
        """Turn one row of the stack to garbage, for a game that is lost."""
        grey = tiles.GHOST + 1 if self._piece_tile else GARBAGE
        for index in range((_TOP - row) * 10, (_TOP - row) * 10 + 10):
            if 0 < self._behind[index] <= GARBAGE:
                self._put(index, grey)

    def draw_numeral(self, number: int) -> None:
        """Write 1, 2 or 3 over the well in cells, or with 0 leave it clear."""
        self._rows_drawn = _TOP
        self.redraw()
        for bit in range(15):
            if _NUMERALS[number] << bit & 0o40000:
                self.grid.put(54 + bit // 3 * 10 + bit % 3, tiles.FLASH)

    def _draw_piece(self, visible: bool, at_once: bool = True) -> None:
        game, grid = self._game, self.grid
        wanted, behind, ghost = grid.wanted, self._behind, self._ghost
        old = self._piece
        new = self._piece = self._last_piece
        self._last_piece = old
        dirty = 0
        for index in old:
            if index >= 0:
                wanted[index] = behind[index]
        for index in ghost:
            if index >= 0:
                wanted[index] = behind[index]
                dirty |= 1 << index // 10
        first = game.shape * 4
        origin = (_TOP - game.y) * 10 + game.x if visible else -99
        fall = (game.y - game.ghost_y()) * 10 if visible and self.ghost else -999
        tile = tiles.GHOST + game.kind
        for i in range(4):
            cell = CELLS[first + i]
            index = new[i] = origin + cell - cell // 10 * 20  # the screen's rows count downward
            index = ghost[i] = index + fall
            if index >= 0:
                wanted[index] = tile
                dirty |= 1 << index // 10
        tile = self._piece_tile or game.kind
        for index in new:
            if index >= 0:
                wanted[index] = tile
        at_once = at_once and not self._rival
        grid.dirty |= dirty | self._paint(new, at_once) | self._paint(old, at_once)

    def _paint(self, cells: "list[int]", at_once: bool) -> int:
        """Paint those of these cells that differ, or else return their rows' bits."""
        grid = self.grid
        wanted, shown = grid.wanted, grid.shown
        rows = 0
        for index in cells:
            if index >= 0 and wanted[index] != shown[index]:
                if at_once:
                    grid.tiles[index] = shown[index] = wanted[index]
                    self._painter.refresh()
                else:
                    rows |= 1 << index // 10
        return rows

    def _lock(self, happened: int) -> None:
        game = self._game
        self._redraw_in = 1
        if happened & (events.SPAWNED | events.REDRAWN):  # the piece that locked is gone already
            return
        self._rows_drawn = max(self._rows_drawn, game.y + HEIGHTS[game.shape])
        trail = min(game.last_drop, _TRAIL_ROWS) if happened & events.DROPPED else 0
        self._draw_piece(True)
        for i in range(4):
            index = self._piece[i]
            self._piece[i] = self._ghost[i] = _NOWHERE
            self._put(index, tiles.FLASH if self.flashes and not game.last_lines else game.kind)
            for _ in range(trail if self.flashes else 0):
                index -= 10
                if index >= 0 and not self.grid.wanted[index]:
                    self._put(index, tiles.TRAIL)
        self._rows_drawn += trail
        if game.last_lines and (game.wait > _SWEEP_TICKS or game.over):
            self._sweep = _SWEEP_TICKS
            star = tiles.SPIN_STAR if game.last_spin else tiles.GOLD_STAR
            feat = game.last_spin or game.last_lines == 4 or game.last_perfect
            self._sweep_tile = 0 if not self.flashes else star if feat else tiles.FLASH
        elif self.flashes:
            self._redraw_in = _LOCK_TICKS

    def _put(self, index: int, tile: int) -> None:
        if index >= 0:
            self._behind[index] = tile
            self.grid.put(index, tile)

    def _sweep_step(self, step: int) -> None:
        # Bright cells run from the middle to the walls and leave the row empty. Stars linger.
        game = self._game
        for row in range(game.y, min(game.y + 4, _TOP + 1)):
            if game.last_rows >> row & 1:
                centre = (_TOP - row) * 10 + 5
                if step < 5:
                    self._put(centre + step, self._sweep_tile)
                    self._put(centre - 1 - step, self._sweep_tile)
                if step and self._sweep_tile <= tiles.FLASH:
                    self._put(centre + step - 1, 0)
                    self._put(centre - step, 0)


def _index(cell: int, x: int, y: int) -> int:
    """Where on screen one of CELLS is, for a shape at x, y. Negative above the top."""
    return (_TOP - y - CELLS[cell] // 10) * 10 + x + CELLS[cell] % 10
