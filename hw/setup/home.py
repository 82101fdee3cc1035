"""Home wiring: a row of the board table, changed by the TETRIS_ keys of settings.toml."""

import board

from hw import SetupError, boards
from hw.setup import config

# fmt: off
_PANEL_PINS = ("clock", "mosi", "dc", "cs", "reset", "backlight")  # the first three are needed
_PANEL_KEYS = _PANEL_PINS + ("size", "colstart", "rowstart", "color_order", "invert")
_BUTTONS = ("left", "right", "a", "rotate", "down", "drop", "up", "b", "start", "select")
_OTHER_KEYS = ("mode", "seed", "preset", "panel", "rotation", "pressed",
               "speaker", "speaker_enable")
_ROLE = {"rotate": "a", "drop": "down"}
# Each controller's memory, as its driver lays it out, and the commonest screen made with it.
_CONTROLLERS = {"st7735r": ((132, 162), (160, 128)), "st7789": ((240, 320), (240, 240)),
                "ili9341": ((320, 240), (320, 240))}
# What common modules need, by controller, columns and rows.
_MODULES: "dict[tuple, dict]" = {
    ("st7735r", 128, 160): {"bgr": True}, ("st7735r", 128, 128): {"colstart": 2, "rowstart": 3},
    ("st7789", 240, 240): {"rowstart": 80}, ("st7789", 135, 240): {"colstart": 53, "rowstart": 40}}
# fmt: on


def rewire(board_id: str) -> "tuple[dict, SetupError | None]":
    """The changed row, and any fault that can wait for the display. Other faults are raised."""
    preset = config.choice("TETRIS_PRESET", sorted(boards.PRESETS))
    if not preset and board_id.startswith("RASPBERRY_PI"):  # as Blinka names them
        preset = "pi-bonnet"
    row = dict(boards.PRESETS[preset] if preset else boards.BOARDS.get(board_id, {}))
    row.setdefault("name", board_id)
    used: list = []
    _display(row, used)
    try:
        _check_names()
        return _speaker(_buttons(dict(row), used), used), None
    except SetupError as fault:
        row.pop("keys", None)
        return row, fault


def _key(name: str) -> str:
    return "TETRIS_" + name.upper()


def _check_names() -> None:
    names = _OTHER_KEYS + _PANEL_KEYS + tuple("button_" + name for name in _BUTTONS)
    for key in config.keys():
        if key[7:].lower() not in names:
            choices = ", ".join(sorted(names)).upper()
            raise SetupError(f"settings.toml has an unknown key, {key}. Use TETRIS_ and {choices}.")


def _is_pin(name: str) -> bool:
    # By name, because Blinka has a Pin class for each computer.
    return type(getattr(board, name, None)).__name__ == "Pin"


def _pin(key: str, default: "str | None", used: list) -> "str | None":
    """The name of the pin that `key` sets, or else `default`. It is added to `used`."""
    value = config.text(key)
    name = value.upper().replace("BOARD.", "") if value else default
    if name is None or name == "NONE":
        return None
    if not _is_pin(name):
        names = sorted((len(name), name) for name in dir(board) if _is_pin(name))
        message = "one of " + ", ".join(name for _, name in names)
        if value:
            raise config.wrong(key, message)
        raise SetupError(f"This board has no {name}. Set {key} in settings.toml to {message}.")
    _use(name, key if value else key + " (by default)", used)
    return name


def _use(name: str, user: str, used: list) -> None:
    pin = getattr(board, name)
    for other_pin, other in used:
        if pin is other_pin:
            raise SetupError(f"{other} and {user} both use {name}. Change one in settings.toml.")
    used.append((pin, user))


def _display(row: dict, used: list) -> None:
    panel = config.choice("TETRIS_PANEL", boards.PANELS) or row.get("panel")
    rotation = config.choice("TETRIS_ROTATION", "0 90 180 270".split())
    if not panel:
        if not hasattr(board, "DISPLAY"):
            raise SetupError(
                f"The game does not know this board ({row['name']}). "
                + "In settings.toml set TETRIS_PRESET, or TETRIS_PANEL and the pins. "
                + "See docs/boards.md."
            )
        for name in _PANEL_KEYS:
            if config.text(_key(name)):
                raise SetupError(f"{_key(name)} is for a wired display. Set TETRIS_PANEL too.")
        if rotation:
            row["rotation"] = int(rotation)
        return
    _geometry(row, panel, int(rotation) if rotation else None)
    order = config.choice("TETRIS_COLOR_ORDER", ("rgb", "bgr"))
    if order:
        row["bgr"] = order == "bgr"
    invert = config.choice("TETRIS_INVERT", "true yes on 1 false no off 0".split())
    if invert:
        row["invert"] = invert in "true yes on 1".split()
    for name in _PANEL_PINS:
        row[name] = _pin(_key(name), row.get(name), used)
        if not row[name] and name in _PANEL_PINS[:3]:
            raise SetupError(f"Set {_key(name)} in settings.toml to the display's {name} pin.")


def _geometry(row: dict, panel: str, rotation: "int | None") -> None:
    """Set the row's panel, size, rotation and offsets, such that the picture fits the panel."""
    memory, default = _CONTROLLERS[panel]
    same_panel = panel == row.get("panel")
    named = _size()
    width, height = named or (row["size"] if same_panel else default)
    turned = width != height and (width > height) != (memory[0] > memory[1])
    if not same_panel or (width, height) != row["size"]:
        for name in ("colstart", "rowstart", "bgr"):
            row.pop(name, None)
        row.update(_MODULES.get((panel, height, width) if turned else (panel, width, height), {}))
        row["rotation"] = 90 if turned else 0
    if rotation is not None:
        if not named and (rotation - row["rotation"]) % 180:
            width, height = height, width
        row["rotation"] = rotation
    row["panel"], row["size"] = panel, (width, height)
    spans = (height, width) if row["rotation"] % 180 else (width, height)
    if spans[0] > memory[0] or spans[1] > memory[1]:
        most = memory[1 if row["rotation"] % 180 else 0], memory[0 if row["rotation"] % 180 else 1]
        message = (
            f"at most {most[0]}x{most[1]} on this {panel} at TETRIS_ROTATION {row['rotation']}"
        )
        raise config.wrong("TETRIS_SIZE", message)
    for axis, name in enumerate(("colstart", "rowstart")):
        start = config.integer(_key(name), 0, memory[axis] - spans[axis])
        if start is not None:
            row[name] = start


def _size() -> "tuple[int, int] | None":
    value = config.text("TETRIS_SIZE")
    if not value:
        return None
    try:
        width, height = (int(part) for part in value.lower().split("x"))
        if 128 <= width <= 320 and 128 <= height <= 320:
            return width, height
    except ValueError:
        pass
    raise config.wrong("TETRIS_SIZE", "WIDTHxHEIGHT, from 128x128 to 320x320")


def _buttons(row: dict, used: list) -> dict:
    named: dict = {}
    for name in _BUTTONS:
        key, role = _key("button_" + name), _ROLE.get(name, name)
        if config.text(key):
            if role in named:
                raise SetupError(f"{named[role]} and {key} are the same button. Keep one.")
            named[role] = key
    level = config.choice("TETRIS_PRESSED", ("low", "high"))
    if "shift" in row:
        if not named:
            return row
        # One scanner reads either the register or pins, so wired buttons replace the board's.
        row = {name: row[name] for name in row if name not in ("shift", "stick", "keys")}
    default, keys = row.get("keys", {}), {}
    for role in sorted(set(default) | set(named)):
        pin = _pin(named.get(role, _key("button_" + role)), default.get(role), used)
        if pin:
            keys[role] = pin
    missing = [
        _key("button_" + role) for role in ("left", "right", "a", "down") if role not in keys
    ]
    if missing:
        raise SetupError(
            f"The game does not know the buttons of this board ({row['name']}). "
            + f"Set {', '.join(missing)} in settings.toml. See docs/boards.md."
        )
    row["keys"], row["pressed"] = keys, level == "high"
    return row


def _speaker(row: dict, used: list) -> dict:
    kind, names, enable = row.get("audio") or (None, (), None)
    if config.text("TETRIS_SPEAKER"):
        name = _pin("TETRIS_SPEAKER", None, used)
        names = (name,) if name else ()
        try:
            __import__("audiopwmio")
            kind = "pwm"
        except ImportError:
            kind = "dac"
    else:
        for name in names:
            _use(name, "the speaker", used)
    enable = _pin("TETRIS_SPEAKER_ENABLE", enable, used)
    row["audio"] = (kind, names, enable) if names else None
    return row
