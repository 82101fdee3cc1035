"""`microcontroller.nvm`."""

from array import array
from typing import Any


class Nvm:
    """The firmware's rules over a bytearray. `writes` counts assignments, as the flash would."""

    def __init__(self, image: bytearray) -> None:
        self.image = image
        self.writes = 0

    def __len__(self) -> int:
        return len(self.image)

    def __getitem__(self, index: Any) -> Any:
        _check_step(index)
        return self.image[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        _check_step(index)
        if isinstance(index, slice):
            if not isinstance(value, bytes | bytearray | memoryview | array):
                raise NotImplementedError("array/bytes required on right side")
            if memoryview(value).nbytes != len(self.image[index]):
                raise ValueError("Slice and value different lengths.")
            if memoryview(value).itemsize != 1:
                raise ValueError("Array values should be single bytes.")
        self.image[index] = value
        self.writes += 1


def _check_step(index: object) -> None:
    if isinstance(index, slice) and index.step not in (None, 1):
        raise NotImplementedError("only slices with step=1 (aka None) are supported")
