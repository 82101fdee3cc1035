"""What the rig asks of an emulated board, and what it hears back. Times are nanoseconds."""

from dataclasses import dataclass, field
from typing import Protocol


@dataclass
class Request:
    """Run until `stop`, or until the console has something if `stop_on_console`."""

    stop: float = 0
    stop_on_console: bool = False
    edges: list[tuple[float, int, bool]] = field(default_factory=list)  # when, input, pressed
    typed: list[int] = field(default_factory=list)
    uart: list[tuple[float, int]] = field(default_factory=list)  # when each byte is whole
    sample_every: float = 0  # how often to note the program counter, or 0


@dataclass
class Log:
    """What happened during one request."""

    now: float = 0
    slept: float = 0
    pwm: int = 0  # how often the speaker's level changed
    baud: float = 0
    console: list[tuple[float, bytes]] = field(default_factory=list)
    panel: list[tuple[float, bool, bytes]] = field(default_factory=list)  # when, is data, bytes
    pins: list[tuple[float, int, bool]] = field(default_factory=list)
    # When it began, "nvm" or "drive", "erase" or "program", the address within that, the bytes.
    flash: list[tuple[float, str, str, int, bytes]] = field(default_factory=list)
    uart: list[tuple[float, int]] = field(default_factory=list)  # when each byte will be whole
    lights: list[tuple[float, bytes]] = field(default_factory=list)  # green, red, blue of each
    samples: list[int] = field(default_factory=list)


@dataclass
class Wiring:
    """What is attached to a board."""

    inputs: list[int]
    watch: list[int]
    i2c_panel: bool
    disk_command: bytes  # what the computer sends to the drive, once


class Machine(Protocol):
    """A board from power-on to power-off."""

    def run(self, request: Request) -> Log:
        """Let time pass."""

    def close(self) -> None:
        """Switch off."""
