"""Home wiring: a row of the board table, changed by the TETRIS_ keys of settings.toml."""

import sys

import board

from hw import SetupError, boards
from hw.setup import config

_BUTTONS = ("left", "right", "a", "rotate", "down", "drop", "up", "b", "start", "select")
_ROLE = {"rotate": "a", "drop": "down"}
_DIRECTIONS = ("left", "right", "up", "down")
_DISPLAY_PINS = ("clock", "mosi", "dc", "cs", "reset", "backlight")
_I2S = ("TETRIS_I2S_BCLK", "TETRIS_I2S_LRCLK", "TETRIS_I2S_DIN")
_PARTS = ("BUTTON", "PRESSED", "STICK", "PAD", "SPEAKER", "I2S", "LINK")
_NOT_FOR_THE_DISPLAY = _PARTS + ("MODE", "SEED", "PRESET")


class Claims:
    """Which setting uses which pin, so that a pin used twice is named with both."""

    def __init__(self) -> None:
        self._users: list[tuple[object, str]] = []  # Blinka's pins cannot be a dict's keys

    def user(self, name: str) -> "str | None":
        """What has the pin of this name, if anything."""
        wanted = getattr(board, name, None)
        for pin, user in self._users:
            if pin is wanted:
                return user
        return None

    def take(self, name: str, user: str) -> None:
        """Give a pin to `user`."""
        other = self.user(name)
        if other:
            raise SetupError(f"{other} and {user} both use {name}. Change one in settings.toml.")
        self._users.append((getattr(board, name), user))

    def pin(self, key: str, default: "str | None" = None) -> "str | None":
        """Take the pin that `key` names, or else `default`, and return its name."""
        value = config.text(key)
        name = value.upper().replace("BOARD.", "") if value else default
        if name is None or name == "NONE":
            return None
        if not _is_pin(name):
            names = sorted((len(name), name) for name in dir(board) if _is_pin(name))
            wanted = "one of " + ", ".join(name for _, name in names)
            if value:
                raise config.wrong(key, wanted)
            raise SetupError(f"This board has no {name}. Set {key} in settings.toml to {wanted}.")
        self.take(name, key if value else key + " (by default)")
        return name

    def pins(self, keys: "tuple[str, ...]", defaults: "tuple[str, ...]" = ()) -> "tuple[str, ...]":
        """Take all the pins of one part, or none of them."""
        names = [self.pin(key, defaults[at] if defaults else None) for at, key in enumerate(keys)]
        if all(names):
            return tuple(str(name) for name in names)
        taken_away = [key for key in keys if str(config.text(key)).lower() == "none"]
        if any(names) and not (taken_away and defaults):
            raise SetupError(f"Set each of {', '.join(keys)} in settings.toml to a pin.")
        return ()


def _is_pin(name: str) -> bool:
    # By name, because Blinka has a Pin class for each computer.
    return type(getattr(board, name, None)).__name__ == "Pin"


def rewire(board_id: str) -> "tuple[dict, SetupError | None]":
    """The changed row, and any fault that can wait for the display. Other faults are raised."""
    claims = Claims()
    try:
        row = _with_display(board_id, claims)
    except SetupError as fault:
        # A line that could not be read is the likelier cause.
        raise config.faults[0] if config.faults else fault from None
    try:
        if config.faults:
            raise config.faults[0]
        return _with_parts(dict(row), claims), None
    except SetupError as fault:
        for part in ("keys", "stick"):
            row.pop(part, None)
        return row, fault


def _with_display(board_id: str, claims: Claims) -> dict:
    preset = config.choice("TETRIS_PRESET", sorted(boards.PRESETS))
    if not preset and board_id.startswith("RASPBERRY_PI"):  # as Blinka names them
        preset = "pi-bonnet"
    row = dict(boards.PRESETS[preset] if preset else boards.BOARDS.get(board_id, {}))
    row.setdefault("name", board_id)
    if "cable" in row and not _is_pin(row["cable"][0]):  # a preset, on a board unlike its own
        del row["cable"]
    if board_id not in boards.BOARDS and _is_pin("TX") and _is_pin("RX"):
        row.setdefault("cable", () if board_id.startswith("RASPBERRY_PI") else ("TX", "RX"))
    topics = [key.split("_")[1] for key in config.keys()]
    if (
        "size" in row
        and all(topic in _NOT_FOR_THE_DISPLAY for topic in topics)
        and sys.implementation.name == "circuitpython"  # Blinka's keys may be in the environment
    ):
        for name in _DISPLAY_PINS:
            claims.pin("TETRIS_" + name.upper(), row.get(name))
    else:
        from hw.setup.rewire_panel import rewire_panel

        rewire_panel(row, claims)
    return row


def _with_parts(row: dict, claims: Claims) -> dict:
    named = _named_buttons()
    if named and "shift" in row:
        # One scanner reads either the register or pins, so wired buttons replace the board's.
        for part in ("shift", "stick", "keys"):
            row.pop(part, None)
    _stick(row, claims)
    if config.text("TETRIS_PAD"):
        from hw.setup.gamepad import add_pad

        add_pad(row, claims)
    if "stick" in row or "pad" in row:
        row["flip"] = config.choice("TETRIS_STICK_FLIP", ("none", "x", "y", "both"))
    _buttons(row, named, claims)
    _speaker(row, claims)
    _cable(row, claims)
    for key, value in sorted(config.keys().items()):
        if key not in config.asked and key not in ("TETRIS_MODE", "TETRIS_SEED"):
            from hw.setup.advice import about_key

            advice = about_key(key, value)
            if advice:
                raise SetupError(advice)
    _check_enough_buttons(row)
    return row


def _named_buttons() -> "dict[str, str]":
    named: dict[str, str] = {}
    for name in _BUTTONS:
        key, role = "TETRIS_BUTTON_" + name.upper(), _ROLE.get(name, name)
        if config.text(key):
            if role in named:
                raise SetupError(f"{named[role]} and {key} are the same button. Keep one.")
            named[role] = key
    return named


def _stick(row: dict, claims: Claims) -> None:
    own = row.pop("stick", ())
    names = claims.pins(("TETRIS_STICK_X", "TETRIS_STICK_Y"), own)
    if names:
        row["stick"], row["wired_stick"] = names, names != own


def _elsewhere(row: dict) -> "list[str]":
    """The roles that a stick or a gamepad gives."""
    if "pad" in row:
        return list(_DIRECTIONS) + list(row["pad"]["keys"])
    return list(_DIRECTIONS) if "stick" in row else []


def _buttons(row: dict, named: "dict[str, str]", claims: Claims) -> None:
    if "shift" in row:
        for name in row["shift"]:
            claims.take(name, "the built-in buttons")
        return
    default, keys = row.get("keys", {}), {}
    for role in sorted(named):
        keys[role] = claims.pin(named[role])
    for role in sorted(default):
        if role not in named and not (role in _elsewhere(row) and claims.user(default[role])):
            keys[role] = claims.pin("TETRIS_BUTTON_" + role.upper(), default[role])
    row["keys"] = {role: name for role, name in keys.items() if name}
    if row["keys"]:
        row["pressed"] = config.choice("TETRIS_PRESSED", ("low", "high")) == "high"


def _check_enough_buttons(row: dict) -> None:
    present = list(row["keys"]) + _elsewhere(row)
    needed = ("left", "right", "a", "down")
    missing = ["TETRIS_BUTTON_" + role.upper() for role in needed if role not in present]
    if missing:
        raise SetupError(
            f"The game does not know the buttons of this board ({row['name']}). "
            + f"Set {', '.join(missing)} in settings.toml, or TETRIS_PAD. See docs/boards.md."
        )


def _speaker(row: dict, claims: Claims) -> None:
    kind, names, enable = row.get("audio") or (None, (), None)
    i2s = claims.pins(_I2S)
    if config.text("TETRIS_SPEAKER"):
        name = claims.pin("TETRIS_SPEAKER")
        if name and i2s:
            raise SetupError("TETRIS_SPEAKER and TETRIS_I2S_DIN are both sound. Keep one.")
        kind, names = _output_kind(), (name,) if name else ()
    elif not i2s:
        for name in names:
            claims.take(name, "the speaker")
    if i2s:
        kind, names, enable = "i2s", i2s, None
        row["wired_i2s"] = True
    row["audio"] = (kind, names, claims.pin("TETRIS_SPEAKER_ENABLE", enable)) if names else None


def _output_kind() -> str:
    """The firmware's own kind of output. On a pin that lacks it, the speaker uses `pwmio`."""
    for module, kind in ("audiopwmio", "pwm"), ("audioio", "dac"):
        try:
            __import__(module)
            return kind
        except ImportError:
            pass
    return "pwm"


def _cable(row: dict, claims: Claims) -> None:
    keys = ("TETRIS_LINK_TX", "TETRIS_LINK_RX")
    names = row.pop("cable", ())
    if [key for key in keys if config.text(key)]:
        names = claims.pins(keys, names)
        row["wired_cable"] = bool(names)
    elif any(claims.user(name) for name in names):
        names = ()
    if names:
        row["cable"] = names
