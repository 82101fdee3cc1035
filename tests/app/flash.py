"""Models of each chip's nvm, step by step, after CircuitPython's common-hal/nvm/ByteArray.c.

A step that takes time is modelled twice: half done, with its bits in between, and then done.
"""

import random


class PowerCut(BaseException):
    """Nothing on the board can catch this."""


class Chip:
    size = 8192
    blank = 0xFF
    appends = False

    def __init__(self, image=None):
        self.image = bytearray([self.blank]) * self.size if image is None else bytearray(image)
        self.steps_left = None  # Set it to cut the power after that many steps.
        self.reads = self.writes = self.erases = self.longest_read = 0
        self._random = random.Random(1)

    def __len__(self):
        return len(self.image)

    def __getitem__(self, span):
        self.reads += 1
        self.longest_read = max(self.longest_read, span.stop - span.start)
        return self.image[span]

    def __setitem__(self, span, data):
        if len(data) != len(self.image[span]):
            raise ValueError("Slice and value different lengths.")
        self.writes += 1
        wanted = bytearray(self.image)
        wanted[span] = data
        for _ in self._steps(span, wanted):
            if self.steps_left is not None:
                if not self.steps_left:
                    raise PowerCut
                self.steps_left -= 1

    def _erase(self):
        self.erases += 1
        noise = self._random.randbytes(self.size)
        self.image[:] = bytes(old | bits for old, bits in zip(self.image, noise, strict=True))
        yield
        self.image[:] = b"\xff" * self.size
        yield

    def _program(self, wanted, start, length):
        """Programming can only turn ones into zeros."""
        page = range(start, start + length)
        for at, bits in zip(page, self._random.randbytes(length), strict=True):
            self.image[at] &= wanted[at] | bits
        yield
        for at in page:
            self.image[at] &= wanted[at]
        yield


class Rp2(Chip):
    """RP2040 and RP2350: programs only the pages concerned if the target bytes are blank."""

    size = 4096
    appends = True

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

    def _steps(self, span, wanted):
        yield from self._erase()
        for page in range(0, self.size, 512):
            yield from self._program(wanted, page, 512)


class Esp32(Chip):
    """One blob in a key store, deleted before the new one is stored. With none, it reads zeros."""

    blank = 0x00

    def _steps(self, span, wanted):
        self.erases += 1
        self.image[:] = bytes(self.size)
        yield
        self.image[:] = wanted
        yield
