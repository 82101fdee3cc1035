"""Models of each chip's nvm and of the drive's flash, step by step, after CircuitPython's source.

A step that takes time is modelled part done, in more than one way, and then done.
"""

import random

from tetris_desktop.sim.storage import Storage


class PowerCut(BaseException):
    """Nothing on the board can catch this."""


class Power:
    """Set `steps_left` to cut it after that many steps."""

    steps_left = None

    def run(self, steps):
        for _ in steps:
            if self.steps_left is not None:
                if not self.steps_left:
                    raise PowerCut
                self.steps_left -= 1


def erase(image, start, length, noise):
    old, half = bytes(image[start : start + length]), length // 2
    blank = b"\xff" * length
    faded = int.from_bytes(old) | noise.getrandbits(8 * length)
    for state in (
        old[:half] + blank[half:],
        blank[:half] + old[half:],
        faded.to_bytes(length),
        blank,
    ):
        image[start : start + length] = state
        yield


def program(image, start, data, noise):
    """Programming can only turn ones into zeros."""
    length = len(data)
    old, new = int.from_bytes(image[start : start + length]), int.from_bytes(data)
    for missing in noise.getrandbits(8 * length), (1 << 4 * length) - 1, 0:
        image[start : start + length] = (old & (new | missing)).to_bytes(length)
        yield


class Chip:
    size = 8192
    blank = 0xFF

    def __init__(self, image=None):
        self.image = bytearray([self.blank]) * self.size if image is None else bytearray(image)
        self.power = Power()
        self.bytes_read = self.writes = self.erases = 0
        self._random = random.Random(1)

    def __len__(self):
        return len(self.image)

    def __getitem__(self, span):
        self.bytes_read += span.stop - span.start
        return self.image[span]

    def __setitem__(self, span, data):
        if len(data) != len(self.image[span]):
            raise ValueError("Slice and value different lengths.")
        self.writes += 1
        wanted = bytearray(self.image)
        wanted[span] = data
        self.power.run(self._steps(span, wanted))

    def _erase(self):
        self.erases += 1
        return erase(self.image, 0, self.size, self._random)

    def _program(self, wanted, start, length):
        page = wanted[start : start + length]
        if page != self.image[start : start + length]:
            yield from program(self.image, start, page, self._random)


class Rp2(Chip):
    """RP2040 and RP2350: programs only the pages concerned if the target bytes are blank."""

    size = 4096
    platform = "RP2040"

    def _steps(self, span, wanted):
        if set(self.image[span]) == {0xFF}:
            pages = range(span.start // 256 * 256, span.stop, 256)
        else:
            yield from self._erase()
            pages = range(0, self.size, 256)
        for page in pages:
            yield from self._program(wanted, page, 256)


class Samd51(Chip):
    """Always erases all of nvm, then rewrites it from the lowest page up."""

    platform = "MicroChip SAMD51"

    def _steps(self, span, wanted):
        yield from self._erase()
        for page in range(0, self.size, 512):
            yield from self._program(wanted, page, 512)


class Esp32(Chip):
    """One blob in a key store, deleted before the new one is stored. With none, it reads zeros."""

    blank = 0x00
    platform = "Espressif"

    def _steps(self, span, wanted):
        self.erases += 1
        self.image[:] = bytes(self.size)
        yield
        self.image[:] = wanted
        yield


class Drive(Storage):
    """The file lies between two other files, `shift` bytes after the start of a flash sector."""

    def __init__(self, power, shift=3584, sector=4096):
        super().__init__()
        self.power, self.shift, self.sector = power, shift, sector
        self.erases = 0
        self.harmed_others = False
        self._random = random.Random(2)

    def program(self, blocks):
        self.power.run(self._steps(dict(blocks)))

    def _steps(self, blocks):
        file = self.second_copy
        while blocks:
            first = min(blocks)
            if file[first : first + 4] == b"\xff" * 4:  # The firmware takes this for a blank block.
                yield from program(file, first, blocks.pop(first), self._random)
                continue
            start = first - (first + self.shift) % self.sector
            self.erases += 1
            if start < 0 or start + self.sector > len(file):
                self.harmed_others = True
                return
            wanted = bytearray(file)
            for at in [at for at in blocks if at < start + self.sector]:
                wanted[at : at + 512] = blocks.pop(at)
            yield from erase(file, start, self.sector, self._random)
            for at in range(start, start + self.sector, 1024):
                yield from program(file, at, wanted[at : at + 1024], self._random)
