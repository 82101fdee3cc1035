"""Each side's picture of the other's well. It is only looked at, and decides nothing."""

from tetris_core import events
from tetris_core.board import HEIGHT, VISIBLE_ROWS, WIDTH
from tetris_core.game import Game
from tetris_core.pieces import GARBAGE, HEIGHTS, WIDTHS

_KINDS = GARBAGE + 1
_SHAPE, _X, _Y, _INCOMING, _ATTACK, _PIECES = range(5, 11)  # where a STATE has them


class Mirror:
    """Writes `game` into messages, and the other side's messages into its opponent."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.opponent: Game = game.rules.opponent
        self._told = [0] * VISIBLE_ROWS  # the rows, as they were last sent
        self._told_place = -1
        self._repeated = 0  # the last row that was sent again, in case it had been lost
        self._kinds = bytearray(WIDTH)
        self._kinds_before = bytearray(WIDTH)

    def changed_row(self) -> int:
        """The highest row that has changed since it was sent, or -1."""
        rows = self.game.board.rows
        told = self._told
        y = VISIBLE_ROWS - 1
        while y >= 0 and rows[y] == told[y]:
            y -= 1
        return y

    def row_to_repeat(self) -> int:
        self._repeated = (self._repeated + 1) % VISIBLE_ROWS
        return self._repeated

    def piece_moved(self) -> bool:
        return self._place() != self._told_place

    def write_row(self, y: int, data: bytearray) -> None:
        board = self.game.board
        kinds = self._kinds
        self._told[y] = board.rows[y]
        board.read_row(y, kinds, 0)
        data[1] = y
        for pair in range(WIDTH // 2):
            data[2 + pair] = kinds[2 * pair] * _KINDS + kinds[2 * pair + 1]

    def read_row(self, data: bytearray) -> None:
        y = data[1]
        kinds = self._kinds
        for pair in range(WIDTH // 2):
            kinds[2 * pair] = data[2 + pair] // _KINDS
            kinds[2 * pair + 1] = data[2 + pair] % _KINDS
        if y >= VISIBLE_ROWS or max(kinds) > GARBAGE:
            return
        opponent = self.opponent
        board = opponent.board
        board.read_row(y, self._kinds_before, 0)
        if kinds != self._kinds_before:
            board.write_row(y, kinds, 0)
            while board.height and not board.rows[board.height - 1]:
                board.height -= 1
            opponent.events |= events.REDRAWN
            opponent.judge_danger()

    def write_state(self, data: bytearray) -> None:
        game = self.game
        self._told_place = self._place()
        data[_SHAPE] = game.shape if game.falling else 0
        data[_X] = game.x
        data[_Y] = game.y
        data[_INCOMING] = min(game.incoming, 127)
        data[_ATTACK] = game.attack & 127
        data[_PIECES] = game.pieces & 127

    def read_state(self, data: bytearray) -> None:
        opponent = self.opponent
        opponent.attack += data[_ATTACK] - opponent.attack & 127
        opponent.pieces += data[_PIECES] - opponent.pieces & 127
        if data[_INCOMING] > opponent.incoming:
            opponent.events |= events.INCOMING
        opponent.incoming = data[_INCOMING]
        shape, x, y = data[_SHAPE], data[_X], data[_Y]
        falling = 4 <= shape < 32 and x + WIDTHS[shape] <= WIDTH and y + HEIGHTS[shape] <= HEIGHT
        if falling != opponent.falling:
            opponent.falling = falling
            opponent.events |= events.SPAWNED if falling else events.REDRAWN
        if falling and (shape != opponent.shape or x != opponent.x or y != opponent.y):
            opponent.kind = shape >> 2
            opponent.shape = shape
            opponent.x = x
            opponent.y = y
            opponent.events |= events.MOVED

    def _place(self) -> int:
        game = self.game
        return game.shape << 10 | game.x << 6 | game.y if game.falling else 0
