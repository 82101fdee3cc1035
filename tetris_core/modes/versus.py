"""Versus: a match against the computer, which plays by the same rules, a move at a time."""

from tetris_core.base import MAX_COUNT
from tetris_core.figures import TIME, Figure
from tetris_core.game import MAX_INCOMING, Game
from tetris_core.mode import HIGHEST, LOWEST, Option
from tetris_core.rounds import ATTACK, FIRST_TO, ROUNDS, WIPE_TICKS, Match

_RIVAL = Figure("RIVAL", lambda game: game.rules.choices["level"])


def _computers(name: str) -> property:
    """One of the computer's attributes, as the mode's own, for snapshots to keep."""
    return property(
        lambda rules: getattr(rules.computer, name),
        lambda rules, value: setattr(rules.computer, name, value),
    )


class Versus(Match):
    about = "Clear lines to bury the computer."
    options = (Option("level", "RIVAL", "How well it plays", range(1, 6)), FIRST_TO)
    counters = (ROUNDS, ATTACK, TIME)
    ranked_by = ((_RIVAL, HIGHEST), (TIME, LOWEST))
    beside = (ROUNDS,)
    tabled_by = ("length",)
    tables = {(1,): 21, (2,): 22, (3,): 23}
    kept = Match.kept + (
        ("passed", 0, MAX_COUNT),
        ("waited", 0, 4095),
        ("threat", 0, 0xFFFF),
        ("shape", 0, 31),
        ("x", 0, 9),
        ("spin", -1, 1),
    )
    waited = _computers("waited")
    threat = _computers("threat")
    shape = _computers("shape")
    x = _computers("x")
    spin = _computers("spin")

    def set_up(self, game: Game, level: int, length: int) -> None:
        from tetris_core.opponent import Opponent  # which the menus can do without

        self.computer = Opponent(self.opponent, level, self.seed_words[0])
        self.passed = 0  # of the rows that the player has sent

    def earned(self, game: Game) -> bool:
        return game.won

    def work(self, game: Game) -> bool:
        return not self.rest and self.computer.work()

    def on_tick(self, game: Game) -> None:
        opponent = self.opponent
        if self.rest:
            super().on_tick(game)
            if self.rest == WIPE_TICKS - 1:  # a tick after the player's, to keep both short
                self.wipe(opponent)
                self.computer.begin()
            return
        super().on_tick(game)
        opponent.level = game.level
        sent = opponent.sent
        self.computer.tick()
        if game.sent != self.passed:
            opponent.receive(game.sent - self.passed)
            self.passed = game.sent
        if opponent.sent != sent:
            game.receive(opponent.sent - sent)
        if self.out or opponent.over:
            self.end_round(game, opponent.over)
            self.halt(opponent)

    def on_load(self, game: Game) -> None:
        if not 0 <= game.sent - self.passed <= MAX_INCOMING:
            raise ValueError("snapshot contradicts itself")
        super().on_load(game)
        self.computer.recall()


MODE = Versus
