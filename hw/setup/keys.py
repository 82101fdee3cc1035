"""Opens the board's buttons, with its stick or gamepad."""

import keypad

from hw import SetupError
from hw.input.buttons import Buttons
from hw.setup.wiring import pins

if False:
    from hw.input.buttons import Polled
    from hw.wiring import Wiring

_INTERVAL_S = 0.001


def open_buttons(wiring: "Wiring") -> Buttons:
    """Raises SetupError, for any fault in the settings that could wait for the display too."""
    if wiring.fault:
        raise wiring.fault
    row = wiring.row
    try:
        if row.get("pressed") or row.get("wired_cable") or row.get("wired_i2s"):
            from hw.setup.trials import try_parts

            try_parts(wiring)
        polled = _open_polled(wiring)
        options: dict = {"interval": _INTERVAL_S}
        if "shift" in row:
            options["clock"], options["data"], options["latch"] = pins(row["shift"])
            options.update(key_count=len(wiring.roles), value_when_pressed=True)
            return Buttons(keypad.ShiftRegisterKeys, options, wiring.roles, polled)
        options["pins"] = pins([row["keys"][role] for role in wiring.roles])
        options["value_when_pressed"] = row.get("pressed", False)
        return Buttons(keypad.Keys, options, wiring.roles, polled)
    except ValueError as error:
        raise SetupError(f"Buttons: {error}. Choose another pin in settings.toml.") from None


def _open_polled(wiring: "Wiring") -> "list[Polled]":
    row = wiring.row
    polled: list[Polled] = []
    if wiring.stick:
        from hw.input.stick import Stick

        try:
            from analogio import AnalogIn

            x, y = AnalogIn(wiring.stick[0]), AnalogIn(wiring.stick[1])
        except (ImportError, ValueError) as error:
            raise SetupError(
                f"Cannot use {' and '.join(row['stick'])} for the stick ({error}). "
                + "Set TETRIS_STICK_X and TETRIS_STICK_Y in settings.toml to analogue pins."
            ) from None
        polled.append(Stick(x, y, row.get("flip"), row.get("wired_stick", False)))
    if "pad" in row:
        from hw.setup.gamepad import open_pad

        polled.append(open_pad(wiring))
    return polled
