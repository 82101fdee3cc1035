"""Trainer: a placement that took extra presses is taken back, and the shortest way is shown."""

from tetris_core import events, moves
from tetris_core.board import WIDTH
from tetris_core.figures import FAULTS, LINES, PIECES, SPEED, TIME, Figure
from tetris_core.game import Game
from tetris_core.history import Checkpoint
from tetris_core.mode import CALM, HIGHEST, NO_NOTE, Mode
from tetris_core.pieces import LEFTS, MASKS, WIDTHS

_PIECES = 100
_TAP_LEFT, _TAP_RIGHT, _WALL_LEFT, _WALL_RIGHT, _CW, _CCW = 0x14, 0x15, 0x1A, 0x1B, 0x1C, 0x1D
_HAS_CCW, _HAS_REPEAT = 1, 2  # the bits of `Finesse.controls`
_SPACE = 0x20
_A_LINE = 4  # presses, with a space between each two

_RUN = Figure("RUN", lambda game: game.rules.run)
_LONGEST = Figure("MOST", lambda game: max(game.rules.longest, game.rules.run))
_LEFT = Figure("LEFT", lambda game: max(0, _PIECES - game.pieces))


def _turned_x(old: int, new: int, x: int) -> int:
    """Where turns in open air leave a piece: only a wall can kick it."""
    return max(0, min(x + LEFTS[new] - LEFTS[old], WIDTH - WIDTHS[new]))


class Trainer(Mode):
    about = "Place 100 pieces in the fewest presses."
    counters = (_RUN, _LONGEST, _LEFT)
    results = (FAULTS, PIECES, LINES, TIME)
    ranked_by = ((Figure("LONGEST RUN", _LONGEST.read), HIGHEST), (SPEED, HIGHEST))
    beside = (FAULTS,)
    tables = {(): 20}
    mood = CALM
    # fmt: off
    kept = (
        ("run", 0, 999), ("longest", 0, 999), ("controls", 0, 3),
        ("target_shape", 0, 31), ("target_x", 0, 9), ("target_y", 0, 19),
    )
    # fmt: on

    def set_up(self, game: Game) -> None:
        self.run = self.longest = self.controls = 0
        self._lines = (bytearray(7), bytearray(7))
        self._advice = (b"TRY", self._lines[0], self._lines[1])
        self._written = 0
        self._checkpoint = Checkpoint()
        self._taking_back = False
        game.top_level = game.level
        game.stop_gravity()
        self.on_spawn(game)

    def on_spawn(self, game: Game) -> None:
        if not self._taking_back:  # in which case the checkpoint is already this moment
            self._checkpoint.take(game)
        if self.target_shape and self.target_shape >> 2 != game.kind:  # its piece has been held
            self._drop_advice(game)
            game.events |= events.REDRAWN

    def on_lock(self, game: Game) -> None:
        self.run += 1
        self._drop_advice(game)

    def on_tick(self, game: Game) -> None:
        # Not on the lock: the last piece may yet be taken back.
        if game.pieces >= _PIECES and not game.falling and game.wait == 1:
            game.end(True)

    def on_move(self, game: Game, move: int) -> bool:
        just_locked = not game.falling and 0 <= self._checkpoint.pieces == game.pieces - 1
        if not (just_locked and moves.FAULT <= move <= moves.FAULT + 3):
            return False
        self.longest = max(self.longest, self.run - 1)
        self.run = 0
        self.controls = move - moves.FAULT
        self.target_shape, self.target_x, self.target_y = game.shape, game.x, game.y
        self._advise(game)
        game.events |= events.MISTAKE
        self._taking_back = True
        self._checkpoint.restore(game, game.y)
        self._taking_back = False
        return True

    def on_load(self, game: Game) -> None:
        self._checkpoint.forget()
        if game.falling:
            self._checkpoint.take(game)
        if self.target_shape:
            if self.target_shape < 4 or self.target_x + WIDTHS[self.target_shape] > WIDTH:
                raise ValueError("snapshot has an impossible target")
            self._advise(game)

    def _drop_advice(self, game: Game) -> None:
        if self.target_shape:
            self.target_shape = self.target_x = self.target_y = 0
            self.show_note(game, NO_NOTE)

    def _advise(self, game: Game) -> None:
        """Show the shortest way to the target. A way is turns, a slide to a wall, then taps."""
        flat = self.target_shape & ~3
        best = best_shape = best_way = 99
        for shape in range(flat, flat + 4):
            if MASKS[shape] == MASKS[self.target_shape]:
                for way in range(5 if self.controls & _HAS_REPEAT else 1):
                    presses = self._write(shape, way)
                    if presses < best:
                        best, best_shape, best_way = presses, shape, way
        for index in range(7):
            self._lines[0][index] = self._lines[1][index] = _SPACE
        self._write(best_shape, best_way, best)
        if not best:
            for index in range(4):
                self._lines[0][index + 1] = b"DROP"[index]
        self.show_note(game, self._advice)

    def _write(self, shape: int, way: int, shown: int = 0) -> int:
        """Count the presses of one way. Given that count as `shown`, put them in the note too.

        Way 0 touches no wall; 1 and 2 turn and go to the left or right wall; 3 and 4 turn last.
        """
        flat = shape & ~3
        wall = _WALL_LEFT if way & 1 else _WALL_RIGHT
        self._written = 0
        if way > 2:
            self._add(wall, 1, shown)
        if shape & 3 == 3 and self.controls & _HAS_CCW:
            self._add(_CCW, 1, shown)
        else:
            self._add(_CW, shape & 3, shown)
        if way > 2:
            x = _turned_x(flat, shape, 0 if way & 1 else WIDTH - WIDTHS[flat])
        elif way:
            self._add(wall, 1, shown)
            x = 0 if way & 1 else WIDTH - WIDTHS[shape]
        else:
            x = _turned_x(flat, shape, (WIDTH - WIDTHS[flat]) // 2)
        self._add(_TAP_LEFT if self.target_x < x else _TAP_RIGHT, abs(self.target_x - x), shown)
        return self._written

    def _add(self, glyph: int, times: int, shown: int) -> None:
        if shown:
            for press in range(self._written, self._written + times):
                line = press // _A_LINE
                indent = max(0, _A_LINE * (line + 1) - shown)  # to centre a short line
                self._lines[line][indent + press % _A_LINE * 2] = glyph
        self._written += times


MODE = Trainer
