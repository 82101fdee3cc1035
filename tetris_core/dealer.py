"""Seeded randomness, and the queue of pieces that it feeds."""

from struct import unpack

from tetris_core.pieces import NAMES

SEEDS = 0xD6E8FEB86659FD93  # seeds are taken modulo this; it is odd, so that every bit counts


class Random:
    """Chris Doty-Humphrey's sfc16 generator: its 16-bit words never leave the small ints."""

    def __init__(self, seed: int) -> None:
        if not isinstance(seed, int):
            raise ValueError(f"seed must be an integer, not {seed!r}")
        # Not by shifts and masks: on CircuitPython 9 whatever is cut from a long int stays long.
        self.words = list(unpack("<4H", (seed % SEEDS).to_bytes(8, "little")))
        for _ in range(20):  # until neighbouring seeds have nothing in common
            self.below(1)

    def below(self, limit: int) -> int:
        """One of 0 to limit - 1, each equally likely."""
        words = self.words
        while True:
            a, b, c, count = words
            value = a + b + count & 0xFFFF
            words[0] = b ^ b >> 5
            words[1] = c * 9 & 0xFFFF
            words[2] = (c << 6 | c >> 10) + value & 0xFFFF
            words[3] = count + 1 & 0xFFFF
            if value >= 0x10000 % limit:  # what is left divides evenly
                return value % limit


class Dealer:
    """Deals the named pieces, then shuffled bags of all seven, through a queue of previews."""

    runs_out = False  # whether it deals 0 after the named pieces

    def __init__(self, seed: int, pieces: str, previews: int) -> None:
        if not isinstance(pieces, str):
            raise ValueError(f"pieces must be a string of piece letters, not {pieces!r}")
        for name in pieces:
            if NAMES.find(name) < 1:
                raise ValueError(f"unknown piece {name!r} in pieces: choose from{NAMES}")
        self.random = Random(seed)
        self.named = bytes([NAMES.find(name) for name in pieces])
        self.named_dealt = 0
        self.bag = bytearray(range(1, 8))
        self.in_bag = 0
        self.queue = 0  # three bits a piece, the next piece lowest
        self._back = 3 * (previews - 1)
        for _ in range(previews):
            self.deal()

    def deal(self) -> int:
        """Take the next piece from the queue, and add one at the back."""
        if self.named_dealt < len(self.named):
            kind = self.named[self.named_dealt]
            self.named_dealt += 1
        else:
            kind = self._draw()
        queue = self.queue
        self.queue = queue >> 3 | kind << self._back
        return queue & 7

    def _draw(self) -> int:
        # One step of a Fisher-Yates shuffle, so that no frame pays for a whole bag.
        bag = self.bag
        last = self.in_bag = (self.in_bag or 7) - 1
        pick = self.random.below(last + 1)
        bag[pick], bag[last] = bag[last], bag[pick]
        return bag[last]
