"""Puzzle: a set board, set pieces and a goal. There is no hold, and only a hard drop locks."""

from tetris_core import puzzles
from tetris_core.board import Board
from tetris_core.dealer import Dealer
from tetris_core.figures import LINES, PIECES, TIME, Figure
from tetris_core.game import NEVER, Game
from tetris_core.mode import CALM, Mode, Option
from tetris_core.scoring import FULL_SPIN

_NUMBER = Figure("NO.", lambda game: game.rules.choices["number"])
_LEFT = Figure("LEFT", lambda game: max(0, len(game.rules.pieces) - game.pieces))


class _SetDealer(Dealer):
    runs_out = True

    def _draw(self) -> int:
        return 0


def _goal_words(goal: int, count: int) -> "tuple[str, str]":
    if goal == puzzles.LINES:
        return "Clear", f"{count} lines" if count > 1 else "a line"
    if goal == puzzles.AT_ONCE:
        return f"{count} lines", "at once"
    if goal == puzzles.T_SPIN:
        return "T-spin", ("single", "double", "triple")[count - 1]
    if goal == puzzles.COMBO:
        return f"{count}-clear", "combo"
    return "Perfect", "clear"


class Puzzle(Mode):
    about = "Reach the goal with the pieces given."
    options = (Option("number", "PUZZLE", "Easiest first", range(1, puzzles.COUNT + 1)),)
    counters = (_NUMBER, _LEFT, LINES)
    results = (LINES, PIECES, TIME)
    solves = "number"
    endings = ("MISSED", "SOLVED")
    mood = CALM
    holds = False

    def describe(self) -> str:
        goal, count, _, hint, _ = puzzles.find(self.choices["number"])
        return " ".join(_goal_words(goal, count)) + ". " + hint

    def start(self, seed: int) -> Game:
        self.goal, self.count, self.pieces, _, picture = puzzles.find(self.choices["number"])
        game = Game(seed, 1, Board.from_rows(picture.split()), self.pieces[0])
        game.dealer = _SetDealer(seed, self.pieces[1:], game.previews)
        return game

    def set_up(self, game: Game, number: int) -> None:
        first, second = _goal_words(self.goal, self.count)
        self.note = (b"GOAL:", first.upper().encode(), second.upper().encode())
        game.top_level = game.level
        game.lock_ticks = NEVER
        game.stop_gravity()
        self.on_spawn(game)

    def on_spawn(self, game: Game) -> None:
        game.can_hold = False

    def on_lock(self, game: Game) -> None:
        if self._solved(game):
            game.end(True)
        elif not game.preview(0):
            game.end(False)

    def on_load(self, game: Game) -> None:
        if not game.over and (game.can_hold if game.falling else not game.preview(0)):
            raise ValueError("snapshot contradicts its puzzle")

    def _solved(self, game: Game) -> bool:
        if self.goal == puzzles.LINES:
            return game.lines >= self.count
        if self.goal == puzzles.COMBO:
            return game.streak >= self.count
        if self.goal == puzzles.PERFECT:
            return game.last_perfect
        spun = game.last_spin == FULL_SPIN
        return game.last_lines >= self.count and (spun or self.goal == puzzles.AT_ONCE)


MODE = Puzzle
