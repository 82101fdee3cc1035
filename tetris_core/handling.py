"""The forgiving layer between a controller and a modern game."""

from tetris_core import moves
from tetris_core.board import check_direction, check_range
from tetris_core.game import Game


def _move(direction: int, forward: int, backward: int) -> int:
    check_direction(direction)
    return forward if direction == 1 else backward


class Handling:
    """Keeps shifts, turns and holds pressed between pieces, and guards against a late hard drop.

    Each method returns whether the game changed.
    """

    def __init__(self, game: Game, guard_ticks: int) -> None:
        check_range("guard_ticks", guard_ticks, 0, 600)
        self.game = game
        self.guard_ticks = guard_ticks
        self.held_turn = 0  # 1 or -1: turns each new piece for which no turn was kept
        self._turns = 0  # kept clockwise turns, modulo 4
        self._columns = 0  # kept shifts, to the right
        self._hold = False
        self._dropped = game.pieces  # `pieces` after the last lock that the player asked for
        self._guard_until = 0

    def shift(self, direction: int) -> bool:
        """Move the piece one column, or between pieces the next one as it appears."""
        if self.game.play(_move(direction, moves.RIGHT, moves.LEFT)):
            return True
        if not self.game.falling:
            self._columns += direction
        return False

    def slide(self, columns: int) -> bool:
        """Move up to this many columns; negative is left. Nothing is kept, so repeats use this."""
        if not isinstance(columns, int):
            raise ValueError(f"columns must be an integer, not {columns!r}")
        move = moves.RIGHT if columns > 0 else moves.LEFT
        moved = 0
        while moved < abs(columns) and self.game.play(move):
            moved += 1
        return moved > 0

    def turn(self, direction: int) -> bool:
        """Turn the piece, or between pieces the next one as it appears."""
        if self.game.play(_move(direction, moves.CW, moves.CCW)):
            return True
        if not self.game.falling:
            self._turns = self._turns + direction & 3
        return False

    def hold(self) -> bool:
        """Hold the piece, or between pieces the next one as it appears."""
        self._hold = not self.game.falling
        return self.game.play(moves.HOLD)

    def drop(self) -> bool:
        """Hard drop, unless the press was probably meant for a piece that locked by itself."""
        if self.game.ticks < self._guard_until or not self.game.play(moves.DROP):
            return False
        self._dropped = self.game.pieces
        return True

    def tick(self) -> bool:
        """Run one frame of the game, in place of `Game.tick`."""
        game = self.game
        if game.falling:
            return game.tick()
        changed = game.tick()
        if game.falling:
            self._guard_until = 0 if game.pieces == self._dropped else game.ticks + self.guard_ticks
            if self._hold:
                game.play(moves.HOLD)
            turns = self._turns or self.held_turn & 3
            for _ in range(2 if turns == 2 else turns & 1):
                game.play(moves.CCW if turns == 3 else moves.CW)
            self.slide(self._columns)
            self.forget()
        return changed

    def forget(self) -> bool:
        """Drop the kept presses, as on a pause. Returns whether there were any."""
        kept = self._hold or self._turns > 0 or self._columns != 0
        self._hold = False
        self._turns = self._columns = 0
        return kept
