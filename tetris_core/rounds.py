"""What Versus and Link share: a match of rounds, all played in one Game."""

from tetris_core import events
from tetris_core.base import MAX_COUNT
from tetris_core.dealer import Random
from tetris_core.figures import HUNDREDTHS, WORD, Figure
from tetris_core.game import MAX_LEVEL, Game
from tetris_core.mode import NO_NOTE, TENSE, Mode, Option

BREAK_TICKS = 180  # between rounds
WIPE_TICKS = 60  # the last part of a break, which shows the empty wells
LEVEL_TICKS = 1800  # gravity rises a level this often, so that every round ends

_WON = (b"ROUND", b"WON", b"")
_LOST = (b"ROUND", b"LOST", b"")
_DRAWN = (b"DRAW", b"", b"")
_READY = (b"READY", b"", b"")


def _rate(count: int, game: Game, ticks: int) -> int:
    """A count for each so many ticks of play, breaks left out."""
    return count * ticks // max(1, game.rules.played)


FIRST_TO = Option("length", "FIRST TO", "Rounds to win", (2, 3, 1))
ROUNDS = Figure(
    "WINS",
    lambda game: game.rules.wins * 4 + game.rules.losses,
    WORD,
    tuple([f"{score >> 2}-{score & 3}".encode() for score in range(16)]),
)
ATTACK = Figure("SENT", lambda game: game.attack)


class Match(Mode):
    """The last to top out wins a round. If both top out together, it is played again."""

    results = (
        Figure("ROUNDS", ROUNDS.read, WORD, ROUNDS.words),
        Figure("ATTACK/MIN", lambda game: _rate(game.attack, game, 3600)),
        Figure("RIVAL ATK/MIN", lambda game: _rate(game.rules.opponent.attack, game, 3600)),
        Figure("PIECES/SEC", lambda game: _rate(game.pieces, game, 6000), HUNDREDTHS),
        Figure(
            "RIVAL PCS/SEC", lambda game: _rate(game.rules.opponent.pieces, game, 6000), HUNDREDTHS
        ),
    )
    endings = ("YOU LOSE", "YOU WIN")
    mood = TENSE
    kept: "tuple[tuple[str, int, int], ...]" = (
        ("wins", 0, 3),
        ("losses", 0, 3),
        ("rounds", 0, 0xFFFF),
        ("out", 0, 1),
        ("rest", 0, BREAK_TICKS),
        ("played", 0, MAX_COUNT),
        ("began", 0, MAX_COUNT),
    )

    def start(self, seed: int) -> Game:
        game = Game(seed)
        self.opponent = Game(seed)
        game.top_level = self.opponent.top_level = 1  # time raises the level, and lines do not
        self.wins = self.losses = self.rounds = 0  # `rounds` counts those that are over
        self.out = False  # the player has topped out, and the round is not yet judged
        self.rest = 0  # ticks left of the break
        self.played = self.began = 0  # ticks of play in all, and before this round
        self.seed_words = Random(seed).words
        return game

    def on_top_out(self, game: Game) -> bool:
        self.out = True
        game.wait = 2
        return True

    def on_tick(self, game: Game) -> None:
        if self.rest:
            self._take_break(game)
        elif self.out:
            game.wait = 2
        else:
            self.played += 1
            ticks = self.played - self.began
            if not ticks % LEVEL_TICKS:
                game.set_level(min(MAX_LEVEL, 1 + ticks // LEVEL_TICKS))

    def on_load(self, game: Game) -> None:
        if 0 < self.rest <= WIPE_TICKS:
            self.note = _READY

    def end_round(self, game: Game, opponent_out: bool) -> None:
        """Judge the round, in which one side has topped out or both have."""
        if not opponent_out:
            self.losses += 1
            game.events |= events.MISTAKE
            self.show_note(game, _LOST)
        elif not self.out:
            self.wins += 1
            game.events |= events.TRIUMPH
            self.show_note(game, _WON)
        else:
            self.show_note(game, _DRAWN)
        self.rounds += 1
        self.out = False
        self.began = self.played
        self.halt(game)
        if max(self.wins, self.losses) == game.length:
            self.show_note(game, NO_NOTE)
            game.end(self.wins > self.losses)
        else:
            self.rest = BREAK_TICKS
            game.wait = BREAK_TICKS + 1

    def halt(self, side: Game) -> None:
        """Take a side's piece and waiting rows away, until the next round."""
        side.falling = side.over = False
        side.wait = 2
        side.incoming = 0
        side.events |= events.REDRAWN

    def wipe(self, side: Game) -> None:
        """Give a side an empty well, and the pieces and holes that both get in this round."""
        side.board.crop(0)
        side.held = side.streak = 0
        side.difficult = False
        side.can_hold = True
        side.level = 1
        dealer = side.dealer
        for i in range(4):
            dealer.random.words[i] = self.seed_words[i] + self.rounds * 0x2F6B & 0xFFFF
        for i in range(4):
            side.holes.words[i] = dealer.random.below(0x10000)
        for i in range(7):
            dealer.bag[i] = i + 1
        dealer.in_bag = 0
        for _ in range(side.previews):
            dealer.deal()
        side.well_changed()

    def _take_break(self, game: Game) -> None:
        self.rest -= 1
        game.wait = self.rest + 1
        if self.rest == WIPE_TICKS:
            self.wipe(game)
            self.show_note(game, _READY)
        elif not self.rest:
            self.show_note(game, NO_NOTE)
