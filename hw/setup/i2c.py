"""Opens an I2C bus, and a display on it."""

import board
import busio

from hw import SetupError

if False:
    from i2cdisplaybus import I2CDisplayBus

    from hw.wiring import Wiring

_FAST_MODE_HZ = 400_000  # board.I2C() runs at a quarter of this
_OLED_ADDRESSES = (0x3C, 0x3D)


def open_i2c(names: "tuple[str, str]", part: str) -> busio.I2C:
    """The bus on these SDA and SCL pins. A SetupError names `part`."""
    sda, scl = getattr(board, names[0]), getattr(board, names[1])
    where = f"{names[0]} (SDA) and {names[1]} (SCL)"
    try:
        return busio.I2C(scl, sda, frequency=_FAST_MODE_HZ)
    except RuntimeError:  # The pull-up resistors are on the part, so it is missing.
        raise SetupError(f"There is no {part} on {where}. Check its wires and power.") from None
    except (ValueError, OSError) as error:
        raise SetupError(
            f"Cannot use {where} for the {part} ({error}). "
            + "In settings.toml choose the two pins of one I2C port."
        ) from None


def open_display_bus(wiring: "Wiring") -> "I2CDisplayBus":
    """The OLED's bus, at whichever of its usual addresses answers. Raises SetupError."""
    try:
        from i2cdisplaybus import I2CDisplayBus
    except ImportError:
        raise SetupError("This board's CircuitPython has no I2C displays. Use SPI.") from None
    row = wiring.row
    reset = row["reset"] and getattr(board, row["reset"])
    i2c = wiring.display_i2c = open_i2c(row["i2c"], "display")
    reason = None
    for address in (row["address"],) if row["address"] else _OLED_ADDRESSES:
        try:
            return I2CDisplayBus(i2c, device_address=address, reset=reset)
        except ValueError as error:
            reason = reason or error
    raise SetupError(f"The display does not answer ({reason}). Check its wires and TETRIS_ADDRESS.")
