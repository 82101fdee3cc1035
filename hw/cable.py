"""The link cable: a serial port to another handheld."""

import busio

from hw import SetupError

if False:
    from typing import Any

    from hw.wiring import Wiring

BAUD = 115200
_BUFFER_BYTES = 256  # a SAMD51 wants a power of two


class Cable:
    """Bytes can be lost or damaged, and a loose end gives junk. Only `open` allocates."""

    def __init__(self) -> None:
        self._uart: Any = None

    def open(self, wiring: "Wiring") -> None:
        """Raises SetupError if the board has no pins for it."""
        advice = "Set TETRIS_LINK_TX and TETRIS_LINK_RX in settings.toml"
        if not wiring.cable:
            raise SetupError(f"This board has no free pins for a cable. {advice} if you find two.")
        tx, rx = wiring.cable
        try:
            self._uart = busio.UART(
                tx, rx, baudrate=BAUD, timeout=0, receiver_buffer_size=_BUFFER_BYTES
            )
        except (ValueError, RuntimeError) as error:  # Blinka has no UART on a computer
            names = " and ".join(wiring.row["cable"])
            raise SetupError(
                f"Cannot use {names} for the cable ({error}). {advice} to one UART's TX and RX."
            ) from None

    def readinto(self, buffer: bytearray) -> int:
        """Take what has come, without waiting. Returns how many bytes."""
        return self._uart.readinto(buffer) or 0

    def write(self, buffer: "bytes | bytearray", count: int) -> None:
        """Send the first `count` bytes. Past an RP2's 32 bytes of FIFO, each takes 87 us."""
        self._uart.write(buffer, count)

    def close(self) -> None:
        """Give the pins back."""
        self._uart.deinit()
