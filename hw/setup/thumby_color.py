"""Frees the Thumby Color's speaker, whose PWM channel the firmware gives to the backlight."""

import busdisplay
import busio
import displayio
import fourwire
import microcontroller
import pwmio

if False:
    from typing import Any

# What the firmware writes to the GC9107's registers. Releasing the display resets them.
_REGISTERS = (
    (0xFE, b""),
    (0xEF, b""),
    (0xB0, b"\xc0"),
    (0xB1, b"\x80"),
    (0xB2, b"\x2f"),
    (0xB3, b"\x03"),
    (0xB7, b"\x01"),
    (0xB6, b"\x19"),
    (0xAC, b"\xc8"),
    (0xAB, b"\x0f"),
    (0x3A, b"\x05"),
    (0xB4, b"\x04"),
    (0xA8, b"\x07"),
    (0xB8, b"\x08"),
    (0xE7, b"\x5a"),
    (0xE8, b"\x23"),
    (0xE9, b"\x47"),
    (0xEA, b"\x99"),
    (0xC6, b"\x30"),
    (0xC7, b"\x1f"),
    (0xF0, b"\x05\x1d\x51\x2f\x85\x2a\x11\x62\x00\x07\x07\x0f\x08\x1f"),
    (0xF1, b"\x2e\x41\x62\x56\xa5\x3a\x3f\x60\x0f\x07\x0a\x18\x18\x1d"),
)
_WAKE_AND_WAIT_120_MS = b"\x11\x80\x78"


def reopen_display() -> busdisplay.BusDisplay:
    """Set the display up again, with a backlight that is only on or off."""
    # `board` has no names for the display's pins.
    pin: Any = microcontroller.pin  # type: ignore[attr-defined]
    displayio.release_displays()
    bus = fourwire.FourWire(
        busio.SPI(pin.GPIO18, pin.GPIO19),
        command=pin.GPIO16,
        chip_select=pin.GPIO17,
        reset=pin.GPIO4,
        baudrate=80_000_000,
    )
    sequence = b"".join(bytes((command, len(data))) + data for command, data in _REGISTERS)
    # With the channel taken, the firmware falls back to driving the backlight as a plain output.
    speaker = pwmio.PWMOut(pin.GPIO23, variable_frequency=True)
    try:
        return busdisplay.BusDisplay(
            bus,
            sequence + _WAKE_AND_WAIT_120_MS,
            width=128,
            height=128,
            backlight_pin=pin.GPIO7,
            brightness=0,
            auto_refresh=False,
        )
    finally:
        speaker.deinit()
