"""Master: reach level 999 as gravity grows to 20 rows a frame, and earn a grade on the way."""

from tetris_core import events
from tetris_core.figures import LEVEL, LINES, PIECES, QUADS, SCORE, SPEED, TIME, WORD, Figure
from tetris_core.game import Game
from tetris_core.mode import HIGHEST, LOWEST, TENSE, Mode, Option

_LAST_LEVEL = 999
# fmt: off
# From each level, 1/256 rows a frame.
_GRAVITY_LEVELS = (
    0, 30, 35, 40, 50, 60, 70, 80, 90, 100, 120, 140, 160, 170, 200, 220, 230, 233, 236, 239,
    243, 247, 251, 300, 330, 360, 400, 420, 450, 500,
)
_GRAVITIES = (
    4, 6, 8, 10, 12, 16, 32, 48, 64, 80, 96, 112, 128, 144, 4, 32, 64, 96, 128, 160,
    192, 224, 256, 512, 768, 1024, 1280, 1024, 768, 5120,
)
_GRADES = (
    b"9", b"8", b"7", b"6", b"5", b"4", b"3", b"2", b"1",
    b"S1", b"S2", b"S3", b"S4", b"S5", b"S6", b"S7", b"S8", b"S9", b"GM",
)
_GRADE_SCORES = (
    0, 400, 800, 1400, 2000, 3500, 5500, 8000, 12_000,
    16_000, 22_000, 30_000, 40_000, 52_000, 66_000, 82_000, 100_000, 120_000,
)
# fmt: on
# For GM, each of these levels must be reached with this score and within these ticks.
_CHECKS = ((300, 12_000, 15_300), (500, 40_000, 27_000), (_LAST_LEVEL, 126_000, 48_600))

# For each hundred levels of Death, the frames of entry, of a clear and of lock delay.
_DEATH_DELAYS = ((16, 12, 30), (12, 6, 26), (12, 6, 22), (6, 6, 18), (5, 5, 15), (4, 4, 15))
_DEATH_GATE = 500
_DEATH_GATE_TICKS = 12_300
_TOO_SLOW = (b"500 IN", b"3:25 TO", b"GO ON")

_GRADE = Figure("GRADE", lambda game: game.rules.grade, WORD, _GRADES)
_DEATH_GRADE = Figure("GRADE", _GRADE.read, WORD, (b"-", b"M", b"GM"))


def _reached(steps: "tuple[int, ...]", value: int, index: int) -> int:
    """The index of the last step that `value` has reached, looking up from `index`."""
    while index + 1 < len(steps) and value >= steps[index + 1]:
        index += 1
    return index


class _MasterGame(Game):
    def add_score(self, points: int) -> None:
        """Drops and the modern table earn nothing: the mode keeps the score."""


class Master(Mode):
    about = "Reach level 999. Score earns grades."
    options = (Option("death", "RULES", "Death is always 20G", (0, 1), {0: "MASTER", 1: "DEATH"}),)
    results = (SCORE, LINES, PIECES, SPEED, QUADS)
    beside = ()
    tabled_by = ("death",)
    tables = {(0,): 17, (1,): 18}
    mood = TENSE
    kept = (("grade", 0, len(_GRADES) - 1), ("combo", 1, 999), ("passed_checks", 0, 1))
    turns_at_spawn = True
    section_levels = 100

    def __init__(self, choices: "dict[str, int]") -> None:
        super().__init__(choices)
        self._death = choices["death"]
        grade = _DEATH_GRADE if self._death else _GRADE
        self.counters = (grade, LEVEL, TIME)
        self.ranked_by = ((grade, HIGHEST), (LEVEL, HIGHEST), (TIME, LOWEST))
        if self._death:
            self.about = "20G. Reach 500 by 3:25, then 999."
        self.grade = 0
        self.combo = 1
        self.passed_checks = True
        self._speed = 0  # an index into _GRAVITIES

    def start(self, seed: int) -> Game:
        return _MasterGame(seed)

    def set_up(self, game: Game, death: int) -> None:
        game.level = game.start_level = game.top_level = 0
        game.entry_ticks = 30
        game.clear_ticks = 41 + 30
        self._set_speed(game)

    def earned(self, game: Game) -> bool:
        return game.level > 0

    def on_spawn(self, game: Game) -> None:
        by_hold = not game.can_hold
        if not by_hold and game.level % 100 != 99 and game.level != _LAST_LEVEL - 1:
            game.level += 1
            self._set_speed(game)

    def on_lock(self, game: Game) -> None:
        rows, before = game.last_lines, game.level
        if not rows:
            self.combo = 1
            return
        self.combo += 2 * rows - 2
        points = ((before + rows + 3) // 4 + game.soft_rows) * rows * self.combo
        Game.add_score(game, points * 4 if game.last_perfect else points)
        game.level = min(before + rows, _LAST_LEVEL)
        if game.level // 100 != before // 100:
            game.events |= events.LEVEL
        self._set_speed(game)
        game.wait = game.clear_ticks
        grade = self._death_grade(game) if self._death else self._master_grade(game, before)
        if grade > self.grade:
            self.grade = grade
            game.events |= events.TRIUMPH
        if game.level == _LAST_LEVEL:
            game.end(True)

    def _master_grade(self, game: Game, before: int) -> int:
        for level, score, ticks in _CHECKS:
            if before < level <= game.level and (game.score < score or game.ticks > ticks):
                self.passed_checks = False
        if game.level == _LAST_LEVEL and self.passed_checks:
            return len(_GRADES) - 1
        return _reached(_GRADE_SCORES, game.score, self.grade)

    def _death_grade(self, game: Game) -> int:
        if game.level < _DEATH_GATE:
            return 0
        if not self.grade and game.ticks > _DEATH_GATE_TICKS:
            game.level = _DEATH_GATE
            self.show_note(game, _TOO_SLOW)
            game.end(False)
            return 0
        return 2 if game.level == _LAST_LEVEL else 1

    def _set_speed(self, game: Game) -> None:
        if self._death:
            game.entry_ticks, clear, game.lock_ticks = _DEATH_DELAYS[min(game.level // 100, 5)]
            game.clear_ticks = 2 * clear  # the entry after a clear takes as long as the clear
            self._speed = len(_GRAVITIES) - 1
        self._speed = _reached(_GRAVITY_LEVELS, game.level, self._speed)
        game.gravity = _GRAVITIES[self._speed] << 8


MODE = Master
