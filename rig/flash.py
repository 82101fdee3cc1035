"""What outlives the power, nvm and the drive, and what a cut in the middle of a write leaves."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rig import fat

# How far an operation got: nowhere, through its first half, or through half its bits at random.
TEARS = ("before", "half", "bits")


@dataclass(frozen=True)
class Operation:
    """The erasing of one sector, or the programming of at most one page."""

    ms: float
    memory: str  # "nvm" or "drive"
    kind: str  # "erase" or "program"
    address: int  # within that memory
    size: int
    data: bytes = field(repr=False)  # what was programmed, or all ones

    def leaves(self, old: bytes, tear: str | None = None) -> bytes:
        """What becomes of the `old` bytes at its address: when it ends, or at one of `TEARS`."""
        before, sent = int.from_bytes(old), int.from_bytes(self.data)
        after = sent if self.kind == "erase" else before & sent
        bits = 8 * self.size
        reached = {
            None: (1 << bits) - 1,
            "before": 0,
            "half": (1 << bits) - (1 << bits // 2),
            "bits": random.Random(self.address).getrandbits(bits),
        }[tear]
        return (before ^ (before ^ after) & reached).to_bytes(self.size)


@dataclass(frozen=True, repr=False)
class Flash:
    """All of nvm, and the raw image of the drive."""

    nvm: bytes
    drive: bytes

    def files(self) -> dict[str, bytes]:
        """Every file on the drive, by its path. Raises UserError if the drive is damaged."""
        return fat.read(self.drive)

    def with_files(self, files: Mapping[str, bytes]) -> "Flash":
        """The same, after a computer has copied these files onto the drive."""
        return replace(self, drive=fat.with_files(self.drive, files))

    def after(self, operations: Iterable[Operation], tear: str | None = None) -> "Flash":
        """The same, after these operations, each ended or else cut short at `tear`."""
        changed: dict[str, bytearray] = {}
        for operation in operations:
            if operation.memory not in changed:
                changed[operation.memory] = bytearray(getattr(self, operation.memory))
            memory = changed[operation.memory]
            span = slice(operation.address, operation.address + operation.size)
            memory[span] = operation.leaves(bytes(memory[span]), tear)
        return replace(self, **{name: bytes(memory) for name, memory in changed.items()})


class Cut(NamedTuple):
    """The flash as it is left if the power fails at one operation."""

    number: int
    tear: str
    operation: Operation
    flash: Flash


def cuts(flash: Flash, operations: Sequence[Operation], first: int = 0) -> Iterator[Cut]:
    """Each of `TEARS` of each operation from `first` on, less any that is the same as the last."""
    flash, last = flash.after(operations[:first]), None
    for number in range(first, len(operations)):
        operation = operations[number]
        for tear in TEARS:
            left = flash.after([operation], tear)
            if left != last:
                yield Cut(number, tear, operation, left)
            last = left
        flash = flash.after([operation])
