"""What the player can choose. Saves hold these ids, so none is ever given a new meaning."""

from hw import ROLES
from hw.input.buttons import START
from hw.input.repeat import NEVER
from tetris_core import modes

DELAY, INTERVAL, SOFT_DROP, HARD_DROP, GUARD, GHOST, PREVIEWS = range(7)
BRIGHTNESS, THEME, FLASHES, LIGHTS, MUSIC, EFFECTS, TUNE = range(7, 14)
BUTTONS = 32  # plus a button's number: the number of the button whose usual job it does
# From here on: what was last played, and by whom. A reset leaves these alone.
MODE = 64
INITIALS = 69
OPTIONS = 128  # plus four times a mode's number, plus an option's place among the mode's

INSTANT_DROP = 2400
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 "

# id: (default, every value it can take)
_TABLE: "dict[int, tuple[int, tuple[int, ...] | range]]" = {
    DELAY: (167, (0, 50, 67, 83, 100, 117, 133, 150, 167, 200, 250, 300, 400, 500, NEVER)),
    INTERVAL: (33, (0, 17, 33, 50, 67, 83, 100, 150, 200, 250)),
    SOFT_DROP: (20, (5, 10, 20, 40, INSTANT_DROP)),
    HARD_DROP: (1, range(2)),
    GUARD: (150, (0, 100, 150, 200, 300, 500)),
    GHOST: (1, range(2)),
    PREVIEWS: (5, range(6)),
    BRIGHTNESS: (5, range(1, 6)),
    THEME: (0, range(3)),
    FLASHES: (1, range(2)),
    LIGHTS: (1, range(2)),
    MUSIC: (3, range(6)),
    EFFECTS: (3, range(6)),
    TUNE: (0, range(6)),  # 0 leaves it to the mode
}


def step(values: "tuple[int, ...] | range", value: int, direction: int) -> int:
    """The value after this one, or before it, going round at the ends."""
    return values[(list(values).index(value) + direction) % len(values)]


class Settings:
    """The save's (id, value) pairs, in which a missing or unknown value reads as the default."""

    def __init__(self, stored: "dict[int, int]", buttons: list[int]) -> None:
        self._stored = stored
        self.mappable = [button for button in buttons if button != START]

    def get(self, key: int) -> int:
        default, values = _TABLE[key]
        value = self._stored.get(key, default)
        return value if value == default or value in values else default

    def set(self, key: int, value: int) -> None:
        self._keep(key, value, _TABLE[key][0])

    def step(self, key: int, direction: int) -> None:
        self.set(key, step(_TABLE[key][1], self.get(key), direction))

    def reset(self) -> None:
        for key in list(self._stored):
            if key < MODE:
                del self._stored[key]

    def last_mode(self) -> str:
        return modes.numbered(self._stored.get(MODE, 0)) or modes.MODES[0]

    def last_choices(self, mode: str) -> "dict[str, int]":
        """The value last chosen for each of a mode's options."""
        choices = {}
        for key, option in enumerate(modes.load(mode).options, _first_option(mode)):
            value = self._stored.get(key, -1)
            choices[option.key] = value if value in option.values else option.values[0]
        return choices

    def remember(self, mode: str, choices: "dict[str, int]") -> None:
        """Make these a mode's last choices."""
        for key, option in enumerate(modes.load(mode).options, _first_option(mode)):
            self._keep(key, choices[option.key], option.values[0])

    def remember_mode(self, mode: str) -> None:
        self._keep(MODE, modes.number_of(mode), 0)

    def initials(self) -> str:
        number, base = self._stored.get(INITIALS, 0), len(LETTERS)
        return "".join([LETTERS[number // base**power % base] for power in (2, 1, 0)])

    def remember_initials(self, initials: str) -> None:
        number = 0
        for letter in initials:
            number = number * len(LETTERS) + LETTERS.index(letter)
        self._keep(INITIALS, number, 0)

    def actions(self) -> bytearray:
        """For each button, what it does in play. Every job of this board always has a button."""
        actions = bytearray(range(len(ROLES)))
        chosen = [self._stored.get(BUTTONS + button, button) for button in self.mappable]
        if sorted(chosen) == self.mappable:
            for button, action in zip(self.mappable, chosen):  # noqa: B905
                actions[button] = action
        return actions

    def button_for(self, action: int) -> int:
        return list(self.actions()).index(action)

    def assign(self, action: int, button: int) -> None:
        """Give `action` to `button`, whose old job goes to the button that is freed."""
        actions = self.actions()
        actions[self.button_for(action)] = actions[button]
        actions[button] = action
        for other in self.mappable:
            self._keep(BUTTONS + other, actions[other], other)

    def _keep(self, key: int, value: int, default: int) -> None:
        if value == default:
            self._stored.pop(key, None)
        else:
            self._stored[key] = value


def _first_option(mode: str) -> int:
    return OPTIONS + 4 * modes.number_of(mode)
