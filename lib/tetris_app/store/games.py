"""A game's life in the save: chosen, started, suspended, continued, and ranked at its end."""

from tetris_app.store.save import KEPT, PLACES, PUT_DOWN, SUSPENDED
from tetris_app.store.settings import step
from tetris_core import modes

if False:
    from typing import Any

    from tetris_app.store.save import Save
    from tetris_app.store.settings import Settings

NOWHERE = -1
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 "

# The ids of the settings that remember what was last played, and by whom.
_MODE = 64
_INITIALS = 69
_OPTIONS = 128  # plus four times a mode's number, plus an option's place among the mode's


def _first_option(mode: str) -> int:
    return _OPTIONS + 4 * modes.number_of(mode)


def _next_choices(rules: "Any") -> "dict[str, int]":
    """Those of the puzzle after this one."""
    choices = dict(rules.choices)
    for option in rules.options:
        if option.key == rules.solves:
            choices[option.key] = step(option.values, choices[option.key], 1)
    return choices


class Games:
    """`slot` is where the present game is saved, if anywhere. It stays there until it ends.

    Nothing here writes to flash: the app's `store` does.
    """

    def __init__(self, save: "Save", settings: "Settings", slot: int = NOWHERE) -> None:
        self._save = save
        self._settings = settings
        self.slot = slot

    def last_mode(self) -> str:
        return modes.numbered(self._settings.stored.get(_MODE, 0)) or modes.MODES[0]

    def last_choices(self, mode: str) -> "dict[str, int]":
        """The value last chosen for each of a mode's options."""
        choices = {}
        for key, option in enumerate(modes.load(mode).options, _first_option(mode)):
            value = self._settings.stored.get(key, -1)
            choices[option.key] = value if value in option.values else option.values[0]
        return choices

    def remember(self, mode: str, choices: "dict[str, int]") -> None:
        """Make these a mode's last choices."""
        for key, option in enumerate(modes.load(mode).options, _first_option(mode)):
            self._settings.keep(key, choices[option.key], option.values[0])

    def initials(self) -> str:
        number, base = self._settings.stored.get(_INITIALS, 0), len(LETTERS)
        return "".join([LETTERS[number // base**power % base] for power in (2, 1, 0)])

    def remember_initials(self, initials: str) -> None:
        number = 0
        for letter in initials:
            number = number * len(LETTERS) + LETTERS.index(letter)
        self._settings.keep(_INITIALS, number, 0)

    def waiting(self) -> "list[int]":
        """The slots that hold a game to continue, the one left last first."""
        return [slot for slot in (PUT_DOWN, SUSPENDED) if self._save.game(slot)]

    def start(self, mode: str, choices: "dict[str, int]", seed: int) -> "Any":
        self._settings.keep(_MODE, modes.number_of(mode), 0)
        self.remember(mode, choices)
        self.slot = NOWHERE
        return self._with_best(modes.new_game(mode, seed, **choices))

    def resume(self, slot: int) -> "Any":
        """The game in a slot. Raises ValueError if it is damaged."""
        from tetris_core import snapshot

        game = self._with_best(snapshot.load(self._save.game(slot)))
        self.slot = slot
        return game

    def suspend_replaces(self, game: "Any") -> bool:
        """Whether suspending this game would take the place of another."""
        taken = self.slot != SUSPENDED and bool(self._save.game(SUSPENDED))
        return taken and not game.rules.kept_on_leaving

    def suspend(self, game: "Any") -> None:
        self._keep(game, SUSPENDED)

    def put_down(self, game: "Any") -> None:
        """Suspend a game unasked, and so never in place of one that the player suspended."""
        save = self._save
        if game.rules.needs_cable:
            return
        if self.slot == NOWHERE and not (game.rules.kept_on_leaving or save.game(SUSPENDED)):
            save.keep_game(SUSPENDED, save.game(PUT_DOWN))  # an earlier one moves aside
        self._keep(game, PUT_DOWN if self.slot == NOWHERE else self.slot)

    def finish(self, game: "Any") -> int:
        """Close a game that has ended or been given up. Returns its place from 0, or -1."""
        rules, save = game.rules, self._save
        self._leave_slot()
        if rules.solves and game.won:
            save.mark_solved(rules.choices[rules.solves])
            self.remember(game.mode, _next_choices(rules))
        table = rules.table()
        if table < 0 or not rules.earned(game):
            return -1
        values = [figure.read(game) for figure in rules.recorded()]
        key = rules.sort_key(values)
        place = len([held for held in save.records(table) if rules.sort_key(held[1:]) <= key])
        if place == PLACES:  # a tie goes to the holder
            return -1
        save.add_record(table, place, self.initials(), *values)
        return place

    def _keep(self, game: "Any", slot: int) -> None:
        from tetris_core import snapshot

        data = snapshot.dump(game)
        self._leave_slot()
        self.slot = KEPT if game.rules.kept_on_leaving else slot
        self._save.keep_game(self.slot, data)

    def _leave_slot(self) -> None:
        if self.slot != NOWHERE:
            self._save.keep_game(self.slot, b"")
            self.slot = NOWHERE

    def _with_best(self, game: "Any") -> "Any":
        table = game.rules.table()
        records = self._save.records(table) if table >= 0 else None
        game.rules.best = records[0][1] if records else 0
        return game
