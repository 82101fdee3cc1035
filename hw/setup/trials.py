"""Tries home-wired parts at power-on, so that a wrong pin is named then and not met later."""

import sys
import time

import digitalio

from hw import SetupError
from hw.setup.wiring import pins

if False:
    from hw.wiring import Wiring


def try_parts(wiring: "Wiring") -> None:
    """Raises SetupError. Every pin is free again afterwards."""
    row = wiring.row
    if row.get("pressed") and sys.platform == "RP2350":
        _try_pull_downs(list(row["keys"].values()))
    if row.get("wired_cable"):
        from hw.cable import Cable

        cable = Cable()
        cable.open(wiring)
        cable.close()
    if row.get("wired_i2s"):
        _try_i2s(row["audio"][1])


def _try_pull_downs(names: "list[str]") -> None:
    """On early RP2350s an input that has been high leaks more than its pull-down can drain."""
    stuck = 0
    for pin in pins(names):
        button = digitalio.DigitalInOut(pin)
        button.switch_to_input(digitalio.Pull.UP)
        time.sleep(0.001)
        button.switch_to_input(digitalio.Pull.DOWN)
        time.sleep(0.001)
        stuck += button.value
        button.deinit()
    if stuck == len(names):  # fewer are buttons held down
        raise SetupError(
            'With TETRIS_PRESSED = "high", buttons stick on this RP2350. Wire them to ground '
            + "and remove that line, or add 8.2k or less from each pin to ground."
        )


def _try_i2s(names: "tuple[str, ...]") -> None:
    try:
        from audiobusio import I2SOut
    except ImportError:
        raise SetupError("This board has no I2S. Use TETRIS_SPEAKER in settings.toml.") from None
    bit_clock, word_select, data = pins(names)
    try:
        I2SOut(bit_clock, word_select, data).deinit()
    except (ValueError, RuntimeError) as error:
        raise SetupError(
            f"Cannot use {', '.join(names)} for I2S ({error}). Change TETRIS_I2S_BCLK, "
            + "TETRIS_I2S_LRCLK or TETRIS_I2S_DIN in settings.toml."
        ) from None
