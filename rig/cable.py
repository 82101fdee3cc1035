"""A link cable between the UARTs of two rigs."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from rig.control import Rig

_BAUD_TOLERANCE = 0.04


class Byte(NamedTuple):
    """A byte that was sent: when it was whole by its sender's clock, and what arrived, if any."""

    ms: float
    sent: int
    arrived: int | None


class Cable:
    """Joins two rigs. From then on, whatever runs one of them runs the other in step.

    The two take turns of `step_ms`, and every byte arrives that much late. Nothing arrives while
    `plugged` is false. `noise(sender, byte)` returns the byte that arrives, or None to lose it.
    `traffic[sender]` logs every byte.
    """

    def __init__(self, one: "Rig", other: "Rig", step_ms: float = 0.5) -> None:
        if one is other or one.cable or other.cable:
            raise ValueError("a cable needs two rigs that have none")
        self.plugged = True
        self.noise: Callable[[Rig, int], int | None] = lambda sender, byte: byte
        self.traffic: dict[Rig, list[Byte]] = {one: [], other: []}
        self._step_ms = step_ms
        self._far_end = {one: other, other: one}
        one.cable = other.cable = self
        self.compare_clocks()

    def compare_clocks(self) -> None:
        """Take the two rigs' present times to be one moment, as after either is switched on."""
        self._joined = {rig: rig.now for rig in self._far_end}
        self._ms = 0.0

    def run(self, rig: "Rig", until_ms: float) -> None:
        """Run both until this time by the clock of `rig`."""
        end = until_ms - self._joined[rig]
        while self._ms < end:
            self._ms = min(self._ms + self._step_ms, end)
            for sender, receiver in self._far_end.items():
                if not sender.powered:
                    continue
                for ms, byte in sender.run_alone(self._joined[sender] + self._ms):
                    self._carry(sender, receiver, ms, byte)

    def _carry(self, sender: "Rig", receiver: "Rig", ms: float, byte: int) -> None:
        same_rate = abs(sender.baud - receiver.baud) <= _BAUD_TOLERANCE * sender.baud
        heard = self.plugged and receiver.powered and same_rate
        arrived = self.noise(sender, byte) if heard else None
        self.traffic[sender].append(Byte(ms, byte, arrived))
        if arrived is not None:
            due = ms - self._joined[sender] + self._joined[receiver] + self._step_ms
            receiver.receive(due, arrived)
