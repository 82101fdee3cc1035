"""What is connected to which pin."""

import board

from hw import ROLES

if False:
    from busio import I2C, SPI
    from digitalio import DigitalInOut
    from microcontroller import Pin

    from hw import SetupError


class Wiring:
    """A row of the table with its pin names turned into pins. Making one claims no hardware.

    `roles` are those of the key scanner, in its order. `labels` has every role that the board has.
    `fault` is a SetupError about anything but the display. `open_buttons` raises it, by when there
    is a display to show it on.
    """

    def __init__(self, row: dict, fault: "SetupError | None" = None) -> None:
        self.row = row
        self.fault = fault
        self.name: str = row["name"]
        self.one_bit: bool = row.get("one_bit", False)
        keys = row.get("keys", {})
        roles = [role for role in ROLES if role in keys]
        self.roles = tuple(sorted(roles, key=keys.get) if "shift" in row else roles)
        self.stick = pins(row["stick"]) if "stick" in row else None
        self.cable = pins(row["cable"]) if "cable" in row else None
        if "pad" in row:
            roles += list(row["pad"]["keys"])
        if self.stick or "pad" in row:
            roles += ["left", "right", "up", "down"]
        self.labels = {role: role.upper() for role in ROLES if role in roles}
        if "a" in roles and "b" not in roles:
            self.labels["a"] = "ROTATE"
        if "down" in roles and "up" not in roles:
            self.labels["down"] = "DROP"
        self.labels.update({r: text for r, text in row.get("labels", {}).items() if r in roles})
        audio, lights = row.get("audio"), row.get("neopixels")
        self.audio = audio and (audio[0], pins(audio[1]), pin(audio[2]))
        self.neopixels = lights and (pin(lights[0]), lights[1])
        self.display_i2c: I2C | None = None  # once it is open, for a gamepad to share
        self.display_spi: SPI | None = None
        self.neopixel_power: DigitalInOut | None = None


def pin(name: "str | None") -> "Pin | None":
    """The board's pin of this name, or None for no name."""
    return getattr(board, name) if name else None


def pins(names: "tuple[str, ...] | list[str]") -> "tuple[Pin, ...]":
    """The board's pins of these names."""
    return tuple(getattr(board, name) for name in names)
