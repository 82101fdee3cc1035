"""Opens the keypad scanner for the board's buttons."""

import keypad

from hw import SetupError
from hw.setup.wiring import pins

if False:
    from hw.setup.wiring import Wiring

_INTERVAL_S = 0.001


def open_keys(wiring: "Wiring") -> "keypad.Keys | keypad.ShiftRegisterKeys":
    """A scanner, with no debouncing, whose key numbers index `wiring.roles`. Raises SetupError."""
    if wiring.fault:
        raise wiring.fault
    row, count = wiring.row, len(wiring.roles)
    if "shift" in row:
        clock, data, latch = pins(row["shift"])
        return keypad.ShiftRegisterKeys(
            clock=clock,
            data=data,
            latch=latch,
            key_count=count,
            value_when_pressed=True,
            interval=_INTERVAL_S,
        )
    try:
        keys = keypad.Keys(
            pins([row["keys"][role] for role in wiring.roles]),
            value_when_pressed=row.get("pressed", False),
            interval=_INTERVAL_S,
        )
    except ValueError as error:
        raise SetupError(f"Buttons: {error}. Choose another pin in settings.toml.") from None
    if hasattr(keys, "_currently_pressed"):
        # Blinka's reset() makes its old and new states one list, so no key is ever seen again.
        keys.reset = lambda: setattr(keys, "_currently_pressed", [False] * count)  # type: ignore[method-assign]
    return keys
