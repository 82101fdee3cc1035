"""The catalogue of modes, and the one way to start a game of any of them."""

import sys

if False:
    from typing import Any

    from tetris_core.mode import Mode

# A mode's name, which is its file's too; its number, which saves and replays store; the menu that
# lists it, if not the main one; and twenty letters of help.
CATALOGUE = (
    ("marathon", 0, "", "Faster each 10 lines"),
    ("sprint", 1, "", "Race to clear lines"),
    ("ultra", 2, "ARCADE", "Score in 2 minutes"),
    ("dig", 3, "CHALLENGE", "Race through garbage"),
    ("classic", 4, "ARCADE", "Strict 8-bit rules"),
    ("blitz", 5, "ARCADE", "2 minutes, speeding"),
    ("survival", 6, "CHALLENGE", "Outlast rising rows"),
    ("master", 7, "ARCADE", "Earn a grade at 20G"),
    ("combo", 8, "CHALLENGE", "Clear on every piece"),
    ("zen", 9, "PRACTICE", "No clock and no end"),
    ("trainer", 10, "PRACTICE", "Learn fewest presses"),
    ("puzzle", 11, "PRACTICE", "40 boards to solve"),
    ("versus", 12, "BATTLE", "Beat the computer"),
    ("link", 13, "BATTLE", "Play over a cable"),
)
MODES = tuple([row[0] for row in CATALOGUE])


def number_of(mode: str) -> int:
    return CATALOGUE[MODES.index(mode)][1]


def numbered(number: int) -> "str | None":
    """The name of the mode that has this number, if any has."""
    for name, its_number, _, _ in CATALOGUE:
        if its_number == number:
            return name
    return None


def load(mode: str) -> "type[Mode]":
    """The class that defines a mode."""
    if mode not in MODES:
        raise ValueError(f"mode must be one of {', '.join(MODES)}, not {mode!r}")
    module = "tetris_core.modes." + mode
    __import__(module)
    return sys.modules[module].MODE


def choose(mode: str, choices: "dict[str, Any]") -> "Mode":
    """A mode with these values for its options. One that is missing or None has its default."""
    definition = load(mode)
    # Every game has a level and a length, though not every mode offers a choice of them.
    allowed: dict[str, Any] = {"level": (1,), "length": (0,)}
    allowed.update({option.key: option.values for option in definition.options})
    for key, value in choices.items():
        if key not in allowed:
            raise ValueError(f"{mode} has no option {key!r}")
        values = allowed[key]
        if value is None or isinstance(value, int) and value in values:
            continue
        if isinstance(values, range):
            wanted = f"an integer from {values[0]} to {values[-1]}"
        else:
            wanted = f"one of {list(values)}"
        raise ValueError(f"{key} must be {wanted} in {mode}, not {value!r}")
    chosen = {}
    for option in definition.options:
        value = choices.get(option.key)
        chosen[option.key] = option.values[0] if value is None else value
    return definition(chosen)


def new_game(
    mode: str, seed: int, level: "int | None" = None, length: "int | None" = None, **others: int
) -> "Any":
    """Start a game. Its `mode`, `seed` and `rules.choices` would start it again."""
    rules = choose(mode, dict(others, level=level, length=length))
    game = rules.start(seed)
    game.mode = mode
    game.rules = rules
    game.length = rules.choices.get("length", 0)
    rules.set_up(game, *rules.values())
    return game


def restart(number: int, seed: int, values: "list[int]") -> "Any":
    """Start a game from what files store: its mode's number, and `rules.values()` or the first."""
    mode = numbered(number)
    if mode is None:
        raise ValueError(f"no mode has the number {number}")
    options = load(mode).options
    if len(values) > len(options):
        raise ValueError(f"{mode} has fewer than {len(values)} options")
    return new_game(mode, seed, **{options[i].key: value for i, value in enumerate(values)})
