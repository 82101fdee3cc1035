"""What the player can choose. Saves hold these ids, so none is ever given a new meaning."""

from hw import ROLES
from hw.input.buttons import START
from hw.input.repeat import NEVER

DELAY, INTERVAL, SOFT_DROP, HARD_DROP, GUARD, GHOST, PREVIEWS = range(7)
BRIGHTNESS, THEME, FLASHES, LIGHTS, MUSIC, EFFECTS, TUNE = range(7, 14)
BUTTONS = 32  # plus a button's number: the number of the button whose usual job it does
_FIRST_CHOICE = 64  # from here on is what was last played, which a reset leaves alone

INSTANT_DROP = 2400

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
        self.stored = stored
        self.mappable = [button for button in buttons if button != START]

    def get(self, key: int) -> int:
        default, values = _TABLE[key]
        value = self.stored.get(key, default)
        return value if value == default or value in values else default

    def set(self, key: int, value: int) -> None:
        self.keep(key, value, _TABLE[key][0])

    def step(self, key: int, direction: int) -> None:
        self.set(key, step(_TABLE[key][1], self.get(key), direction))

    def reset(self) -> None:
        for key in list(self.stored):
            if key < _FIRST_CHOICE:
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
            self.keep(BUTTONS + other, actions[other], other)

    def keep(self, key: int, value: int, default: int) -> None:
        """Store a value, or nothing for the default."""
        if value == default:
            self.stored.pop(key, None)
        else:
            self.stored[key] = value
