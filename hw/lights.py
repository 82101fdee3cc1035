"""A short, dim show on the board's NeoPixels."""

from micropython import const

if False:
    from typing import Any

_PEAK = const(24)  # Of 256: the pixels are right under the player's eyes.
_FRAME_TICKS = const(3)
_FRAMES = const(8)  # For each step of strength.
_CHASE = const(3)
_RAINBOW = const(4)
_HUES = (0xFF0000, 0xFF8000, 0xC0FF00, 0x00FF00, 0x00C0FF, 0x0000FF, 0xC000FF)


class Lights:
    """`neopixels` is (pin, count), or None. A fault is printed and leaves them dark."""

    def __init__(self, neopixels: "tuple[Any, int] | None") -> None:
        self._pin: Any = None
        self._colour = self._strength = self._left = 0
        if neopixels:
            try:
                from digitalio import DigitalInOut
                from neopixel_write import neopixel_write

                self._write = neopixel_write
                self._grb = bytearray(3 * neopixels[1])
                self._pin = DigitalInOut(neopixels[0])
                self._pin.switch_to_output()
            except (ImportError, ValueError) as error:
                print("No lights:", repr(error))

    def pulse(self, colour: int, strength: int = 1) -> None:
        """Fade from 0xRRGGBB for 0.4 s a strength, unless a stronger pulse is showing.

        At 3 the light runs along the pixels, and at 4 a rainbow does.
        """
        if self._pin and (strength >= self._strength or not self._left):
            self._colour = colour
            self._strength = strength
            self._left = (_FRAMES * strength + 1) * _FRAME_TICKS

    def tick(self) -> None:
        """Advance by one 60 Hz frame. Working a picture out and sending it take a tick each."""
        if self._left:
            self._left -= 1
            turn = self._left % _FRAME_TICKS
            if turn == 1:
                self._compose(self._left // _FRAME_TICKS)
            elif turn == 0:
                self._write(self._pin, self._grb)

    def off(self) -> None:
        """Go dark at once."""
        if self._left:
            self._left = 0
            self._compose(0)
            self._write(self._pin, self._grb)

    def close(self) -> None:
        """Go dark and give the pin back."""
        if self._pin:
            self.off()
            self._pin.deinit()
            self._pin = None

    def _compose(self, frames_left: int) -> None:
        grb = self._grb
        strength = self._strength
        size = len(grb)
        # A moving picture is the last one, a pixel further on: only its first pixel is new.
        colour = _HUES[frames_left % len(_HUES)] if strength == _RAINBOW else self._colour
        level = _PEAK * frames_left // (_FRAMES * strength)
        if strength == _CHASE:
            level >>= -frames_left % 4
        green = (colour >> 8 & 255) * level >> 8
        red = (colour >> 16) * level >> 8
        blue = (colour & 255) * level >> 8
        if strength >= _CHASE and frames_left:
            while size > 3:
                size -= 1
                grb[size] = grb[size - 3]
        while size:
            size -= 3
            grb[size] = green
            grb[size + 1] = red
            grb[size + 2] = blue
