"""`tetris play --link`: a serial port as the simulator's link cable."""

import contextlib
import time

import serial

from tetris_desktop.errors import UserError

BAUD = 115200  # as hw.cable's
_RETRY_S = 1
_WRITE_S = 0.05  # only a port whose far end has stopped reading takes this long


class SerialLink:
    """A port that fails is a pulled cable: it is tried again until it is back."""

    def __init__(self, url: str) -> None:
        try:
            self._port = serial.serial_for_url(url, BAUD, timeout=0, write_timeout=_WRITE_S)
        except (OSError, ValueError) as error:
            raise UserError(
                f"Cannot open {url} for --link ({error}). "
                "'python -m serial.tools.list_ports' lists this computer's ports."
            ) from error
        self._failed_at = 0.0

    def read(self, count: int) -> bytes:
        """What has arrived."""
        try:
            return self._port.read(count) if self._is_open() else b""
        except OSError:
            self._fail()
            return b""

    def write(self, data: bytes) -> None:
        """Send bytes, or lose them."""
        try:
            if self._is_open():
                self._port.write(data)
        except OSError:
            self._fail()

    def close(self) -> None:
        """Give the port back."""
        with contextlib.suppress(OSError):
            self._port.close()

    def _is_open(self) -> bool:
        if not self._port.is_open and time.monotonic() > self._failed_at + _RETRY_S:
            self._port.open()
        return self._port.is_open

    def _fail(self) -> None:
        self.close()
        self._failed_at = time.monotonic()
