"""The display's part of home wiring: which panel, its size and offsets, and its pins."""

import board

from hw import SetupError, boards
from hw.setup import config

if False:
    from hw.setup.rewire import Claims

_SPI_PINS = ("clock", "mosi", "dc", "cs", "reset", "backlight")  # the first three are needed
_YES = ("true", "yes", "on", "1")
_NO = ("false", "no", "off", "0")


def rewire_panel(row: dict, claims: "Claims") -> None:
    """Change `row` as the display's keys say. Raises SetupError."""
    name = config.choice("TETRIS_PANEL", sorted(boards.PANELS)) or row.get("panel")
    rotation = _rotation()
    if not name:
        _keep_builtin(row, rotation)
        return
    panel = boards.PANELS[name]
    for fact in ("dims", "reopen"):  # these were about the built-in display
        row.pop(fact, None)
    row["oled"], row["one_bit"] = "oled" in panel, "one_bit" in panel
    _geometry(row, name, rotation)
    if "bgr" in panel["takes"]:
        order = config.choice("TETRIS_COLOR_ORDER", ("rgb", "bgr"))
        if order:
            row["bgr"] = order == "bgr"
        invert = config.choice("TETRIS_INVERT", _YES + _NO)
        if invert:
            row["invert"] = invert in _YES
    defaults = {pin: row.pop(pin, None) for pin in _SPI_PINS}
    i2c = claims.pins(("TETRIS_SDA", "TETRIS_SCL")) if row["one_bit"] else ()
    if i2c:
        row["i2c"], row["reset"] = i2c, claims.pin("TETRIS_RESET")
        row["address"] = config.integer("TETRIS_ADDRESS", 0x08, 0x77)
        return
    for pin in _SPI_PINS[:-1] if row["oled"] else _SPI_PINS:
        key = "TETRIS_" + pin.upper()
        row[pin] = claims.pin(key, defaults[pin])
        if not row[pin] and pin in _SPI_PINS[:3]:
            other_bus = " For I2C, set TETRIS_SDA and TETRIS_SCL." if row["one_bit"] else ""
            raise SetupError(f"Set {key} in settings.toml to the display's {pin} pin.{other_bus}")


def _rotation() -> "int | None":
    value = config.text("TETRIS_ROTATION")
    if value and config.number(value) not in (0, 90, 180, 270):
        raise config.wrong("TETRIS_ROTATION", "one of 0, 90, 180, 270")
    return config.number(value) if value else None


def _keep_builtin(row: dict, rotation: "int | None") -> None:
    if not hasattr(board, "DISPLAY"):
        raise SetupError(
            f"The game does not know this board ({row['name']}). "
            + "In settings.toml set TETRIS_PRESET, or TETRIS_PANEL and the pins. "
            + "See docs/boards.md."
        )
    if "size" not in row:  # A display does not tell its depth, but those this small have one bit.
        row["one_bit"] = min(board.DISPLAY.width, board.DISPLAY.height) <= 64
    if rotation is not None:
        row["rotation"] = rotation


def _geometry(row: dict, name: str, rotation: "int | None") -> None:
    """Set the row's panel, size, rotation and offsets, such that the picture fits the panel."""
    panel = boards.PANELS[name]
    memory = panel["memory"]
    same_panel = name == row.get("panel")
    named = _size()
    width, height = named or (row if same_panel else panel)["size"]
    turned = width != height and (width > height) != (memory[0] >= memory[1])
    if not same_panel or (width, height) != row["size"]:
        for option in ("colstart", "rowstart", "bgr"):
            row.pop(option, None)
        row.update(panel.get("modules", {}).get((height, width) if turned else (width, height), {}))
        row["rotation"] = 90 if turned else 0
    if rotation is not None:
        if not named and (rotation - row["rotation"]) % 180:
            width, height = height, width
        row["rotation"] = rotation
    row["panel"], row["size"] = name, (width, height)
    sideways = row["rotation"] % 180
    spans = (height, width) if sideways else (width, height)
    if spans[0] > memory[0] or spans[1] > memory[1]:
        most = f"{memory[1]}x{memory[0]}" if sideways else f"{memory[0]}x{memory[1]}"
        wanted = f"at most {most} on this {name} at TETRIS_ROTATION {row['rotation']}"
        raise config.wrong("TETRIS_SIZE", wanted)
    if row["one_bit"] and spans[1] != memory[1]:
        raise config.wrong("TETRIS_SIZE", "128x64 or 64x128")
    for axis, option in enumerate(("colstart", "rowstart")):
        room = memory[axis] - spans[axis]
        if option in panel["takes"]:
            start = config.integer("TETRIS_" + option.upper(), 0, room)
            row[option] = min(row.get(option, 0), room) if start is None else start


def _size() -> "tuple[int, int] | None":
    value = config.text("TETRIS_SIZE")
    if not value:
        return None
    parts = value.lower().replace("\u00d7", "x").replace("*", "x").split("x")
    sides = [config.number(part.strip()) or 0 for part in parts]
    if len(sides) != 2 or not boards.playable(sides[0], sides[1]):
        raise config.wrong("TETRIS_SIZE", "WIDTHxHEIGHT, from 128x64 to 480x320 either way up")
    return sides[0], sides[1]
