"""What the player can choose. Saves hold these ids, so none is ever given a new meaning."""

from hw import ROLES
from hw.input.buttons import START
from hw.input.repeat import NEVER

MODES = ("marathon", "sprint", "ultra", "dig", "classic")

DELAY, INTERVAL, SOFT_DROP, HARD_DROP, GUARD, GHOST, PREVIEWS = range(7)
BRIGHTNESS, THEME, FLASHES, LIGHTS, MUSIC, EFFECTS = range(7, 13)
# What was last played, and by whom. A reset leaves these alone.
MODE, MARATHON_LEVEL, MARATHON_LINES, DIG_ROWS, CLASSIC_LEVEL, INITIALS = range(64, 70)
BUTTONS = 32  # plus a button's number: the number of the button whose usual job it does

INSTANT_DROP = 2400
# The settings that give a mode its start level and its length.
LEVEL_OF = {"marathon": MARATHON_LEVEL, "classic": CLASSIC_LEVEL}
LENGTH_OF = {"marathon": MARATHON_LINES, "dig": DIG_ROWS}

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
    MODE: (0, range(len(MODES))),
    MARATHON_LEVEL: (1, range(1, 21)),
    MARATHON_LINES: (150, (150, 0)),
    DIG_ROWS: (10, (10, 18)),
    CLASSIC_LEVEL: (0, range(20)),
    INITIALS: (0, range(37**3)),
}


class Settings:
    """The save's (id, value) pairs, in which a missing or unknown value reads as the default."""

    def __init__(self, stored: "dict[int, int]", buttons: list[int]) -> None:
        self.stored = stored
        self.mappable = [button for button in buttons if button != START]

    def get(self, key: int) -> int:
        default, choices = _TABLE[key]
        value = self.stored.get(key, default)
        return value if value == default or value in choices else default

    def set(self, key: int, value: int) -> None:
        self._keep(key, value, _TABLE[key][0])

    def step(self, key: int, direction: int) -> None:
        """Take the next value, or the one before, going round at the ends."""
        choices = tuple(_TABLE[key][1])
        self.set(key, choices[(choices.index(self.get(key)) + direction) % len(choices)])

    def rules(self, mode: str) -> "list[int | None]":
        """The start level and the length chosen for a mode; None where it has no choice."""
        return [self.get(keys[mode]) if mode in keys else None for keys in (LEVEL_OF, LENGTH_OF)]

    def reset(self) -> None:
        for key in list(self.stored):
            if key < MODE:
                del self.stored[key]

    def actions(self) -> bytearray:
        """For each button, what it does in play. Every job of this board always has a button."""
        actions = bytearray(range(len(ROLES)))
        chosen = [self.stored.get(BUTTONS + button, button) for button in self.mappable]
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
            self.stored.pop(key, None)
        else:
            self.stored[key] = value
