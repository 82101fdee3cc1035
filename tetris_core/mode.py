"""What a mode is: all that menus, records, snapshots and replays know of one is declared here."""

from tetris_core import events, figures
from tetris_core.game import Game

if False:
    from typing import Any

    from tetris_core.figures import Figure

HIGHEST, LOWEST = -1, 1  # which end of a figure is best
HIGHEST_SCORE = ((figures.SCORE, HIGHEST),)
LOWEST_TIME = ((figures.TIME, LOWEST),)
STEADY, DRIVING, CALM, TENSE = range(4)  # moods, for the music
NO_NOTE = (b"", b"", b"")


class Option:
    """A choice made before a game. `key` is its argument in `new_game`; the default comes first.

    `words` name the values that are not shown as numbers. With one value, menus leave it out.
    """

    def __init__(
        self,
        key: str,
        name: str,
        hint: str,
        values: "tuple[int, ...] | range",
        words: "dict[int, str] | None" = None,
    ) -> None:
        self.key = key
        self.name = name
        self.hint = hint
        self.values = values
        self.words = words or {}

    def text(self, value: int) -> str:
        return self.words.get(value) or str(value)


class Mode:
    """A mode with its options chosen. Each game has its own, as `game.rules`, to keep its state."""

    about = ""  # how it is played and won, in two lines of twenty letters
    options: "tuple[Option, ...]" = ()  # up to four; saves keep the last choices by position
    counters: "tuple[Figure, ...]" = (figures.SCORE, figures.LEVEL, figures.LINES)
    results: "tuple[Figure, ...]" = (
        figures.LINES,
        figures.PIECES,
        figures.SPEED,
        figures.QUADS,
        figures.SPINS,
        figures.FAULTS,
    )
    # A record has three figures: those that rank it, in order, and then those beside it.
    ranked_by: "tuple[tuple[Figure, int], ...]" = HIGHEST_SCORE
    beside: "tuple[Figure, ...]" = (figures.LEVEL, figures.LINES)
    # The options that have a table for each value, and the tables' numbers, which saves store.
    tabled_by: "tuple[str, ...]" = ()
    tables: "dict[tuple[int, ...], int]" = {}
    solves = ""  # the option whose value a win marks as solved
    endings = ("GAME OVER", "COMPLETE")  # lost and won, in up to ten letters
    mood = STEADY
    kept: "tuple[tuple[str, int, int], ...]" = ()  # for snapshots: attribute, lowest, highest
    holds = True  # whether there is a place for a held piece
    section_levels = 1  # the walls change colour after this many
    can_undo = False
    kept_on_leaving = False
    turns_at_spawn = False  # a turn that is held applies to each new piece
    needs_cable = False

    def __init__(self, choices: "dict[str, int]") -> None:
        self.choices = choices
        self.best = 0  # the first figure of the best record; whoever keeps records sets it
        self.opponent: Any = None  # a game to show beside the player's
        # Three lines of up to seven letters beside the well. 0x14 and 0x15 are taps of left and
        # right, 0x1A and 0x1B the same held to the wall, 0x1C and 0x1D the two turns.
        self.note: tuple[Any, Any, Any] = NO_NOTE
        self.target_shape = self.target_x = self.target_y = 0  # a place to outline in the well

    def start(self, seed: int) -> "Any":
        """Make the game, which `set_up` is then given with the value of each option."""
        return Game(seed, self.choices.get("level", 1))

    def set_up(self, game: "Any", *values: "Any", **named: "Any") -> None:
        """Give a new game its goal, timing and board."""

    def on_spawn(self, game: "Any") -> None:
        """A piece has appeared; not called for the first."""

    def on_lock(self, game: "Any") -> None:
        """A piece has locked and been scored, and the game goes on."""

    def on_tick(self, game: "Any") -> None:
        """A frame has passed."""

    def on_move(self, game: "Any", move: int) -> bool:
        """One of the moves that are left to modes was made. Returns whether it did anything."""
        return False

    def on_top_out(self, game: "Any") -> bool:
        """The stack is too tall. To play on, make room, set `game.wait` and return True."""
        return False

    def on_load(self, game: "Any") -> None:
        """A snapshot has given back `kept` and `opponent`: work out all that follows from them."""

    def work(self, game: "Any") -> bool:
        """Do a short slice of what the next `on_tick` would otherwise do. False if none is left."""
        return False

    def describe(self) -> str:
        """`about`, for these choices."""
        return self.about

    def values(self) -> "list[int]":
        """The choices in the order of `options`, as snapshots and replays store them."""
        return [self.choices[option.key] for option in self.options]

    def show_note(self, game: "Any", note: "tuple[Any, Any, Any]") -> None:
        self.note = note
        game.events |= events.NOTE

    def table(self) -> int:
        """The number of the record table for these choices, or -1 if there is none."""
        return self.tables.get(tuple([self.choices[key] for key in self.tabled_by]), -1)

    def recorded(self) -> "list[Figure]":
        """The three figures of a record."""
        return [figure for figure, _ in self.ranked_by] + list(self.beside)

    def earned(self, game: "Any") -> bool:
        """Whether a game that has ended, or been given up, has a result to rank."""
        figure, best_end = self.ranked_by[0]
        return game.won if best_end == LOWEST else figure.read(game) > 0

    def sort_key(self, values: "tuple[int, ...] | list[int]") -> "list[int]":
        """For a record's three values: the better the record, the lower."""
        return [values[index] * best_end for index, (_, best_end) in enumerate(self.ranked_by)]
