"""Sets up one of Adafruit's seesaw gamepads."""

import board

from hw import ROLES, SetupError, boards
from hw.setup import config

if False:
    from hw.input.pad import Pad
    from hw.setup.rewire import Claims
    from hw.wiring import Wiring


def add_pad(row: dict, claims: "Claims") -> None:
    """Put the pad that TETRIS_PAD names into `row`, on its own pins or on the display's."""
    name = config.choice("TETRIS_PAD", sorted(boards.PADS) + ["none"])
    if name == "none":
        return
    pad = row["pad"] = boards.PADS[str(name)]
    labels = row.get("labels", {})
    row["labels"] = {role: labels[role] for role in labels if role not in pad["keys"]}
    row["labels"].update(pad["labels"])
    keys = ("TETRIS_PAD_SDA", "TETRIS_PAD_SCL")
    named = [config.text(key) for key in keys]
    if "i2c" in row and (not any(named) or _same_pins(named, row["i2c"])):
        row["pad_i2c"] = row["i2c"]
        return
    if not any(named):
        keys = ("TETRIS_SDA", "TETRIS_SCL")
    on_the_board = hasattr(board, "SDA") and hasattr(board, "SCL")
    row["pad_i2c"] = claims.pins(keys, ("SDA", "SCL") if on_the_board else ())
    if not row["pad_i2c"]:
        raise SetupError(
            "Set TETRIS_PAD_SDA and TETRIS_PAD_SCL in settings.toml to the pad's pins."
        )


def _same_pins(typed: "list[str | None]", names: "tuple[str, str]") -> bool:
    pins = [getattr(board, str(name).upper().replace("BOARD.", ""), None) for name in typed]
    return pins[0] is getattr(board, names[0]) and pins[1] is getattr(board, names[1])


def open_pad(wiring: "Wiring") -> "Pad":
    """The pad, which has answered. Raises SetupError."""
    from hw.input.pad import Pad
    from hw.setup.i2c import open_i2c

    row = wiring.row
    names, model = row["pad_i2c"], row["pad"]
    shared = wiring.display_i2c if names == row.get("i2c") else None
    pad = Pad(
        shared or open_i2c(names, "gamepad"),
        model["address"],
        [(ROLES.index(role), pin) for role, pin in model["keys"].items()],
        model["axes"],
        row["flip"] or model["flip"],
    )
    if not pad.connect():
        raise SetupError(
            f"The gamepad does not answer on {names[0]} (SDA) and {names[1]} (SCL). "
            + "Check its cable, and TETRIS_PAD in settings.toml."
        )
    return pad
