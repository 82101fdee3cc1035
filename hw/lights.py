"""A short, dim pulse on the board's NeoPixels."""

if False:
    from typing import Any

_PULSE_TICKS = 24  # Also the peak brightness, of 256: the pixels are right under the player's eyes.


class Lights:
    """`neopixels` is (pin, count), or None. A fault is printed and leaves them dark."""

    def __init__(self, neopixels: "tuple[Any, int] | None") -> None:
        self._pin: Any = None
        self.colour = 0
        self.left = 0
        if neopixels:
            try:
                from digitalio import DigitalInOut
                from neopixel_write import neopixel_write

                self._write = neopixel_write
                self.grb = bytearray(3 * neopixels[1])
                self._pin = DigitalInOut(neopixels[0])
                self._pin.switch_to_output()
            except (ImportError, ValueError) as error:
                print("No lights:", repr(error))

    def pulse(self, colour: int) -> None:
        """Start a pulse of 0xRRGGBB at the next tick."""
        if self._pin:
            self.colour = colour
            self.left = _PULSE_TICKS + 1

    def tick(self) -> None:
        """Fade by one 60 Hz step."""
        if not self.left:
            return
        self.left = level = self.left - 1
        colour = self.colour
        grb = self.grb
        grb[0] = (colour >> 8 & 255) * level >> 8
        grb[1] = (colour >> 16) * level >> 8
        grb[2] = (colour & 255) * level >> 8
        for i in range(3, len(grb)):
            grb[i] = grb[i - 3]
        self._write(self._pin, grb)

    def close(self) -> None:
        """Go dark and give the pin back."""
        if self._pin:
            self.left = 1
            self.tick()
            self._pin.deinit()
            self._pin = None
