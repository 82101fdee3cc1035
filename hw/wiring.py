"""What is connected to which pin. hw.setup.wiring finds that out."""

if False:
    from busio import I2C, SPI
    from digitalio import DigitalInOut
    from microcontroller import Pin

    from hw import SetupError


class Wiring:
    """A row of the table with its pin names turned into pins. Making one claims no hardware."""

    row: dict
    name: str
    one_bit: bool
    roles: "tuple[str, ...]"  # those of the key scanner, in its order
    labels: "dict[str, str]"  # for every role that the board has
    stick: "tuple[Pin, ...] | None"
    cable: "tuple[Pin, ...] | None"
    audio: "tuple[str, tuple[Pin, ...], Pin | None] | None"
    neopixels: "tuple[Pin, int] | None"
    # About anything but the display. `open_buttons` raises it, by when there is one to show it on.
    fault: "SetupError | None"
    display_i2c: "I2C | None" = None  # once it is open, for a gamepad to share
    display_spi: "SPI | None" = None
    neopixel_power: "DigitalInOut | None" = None
