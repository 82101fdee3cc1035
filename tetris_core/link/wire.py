"""Whole messages, over a port that may lose or damage any byte.

A message is a first byte, a body and a check. Only a first byte has its top bit set, so the
message after a damaged one is always found.
"""

if False:
    from typing import Any

VERSION = 1
# A HELLO keeps its size and its check in every version, so that versions can tell each other apart.
HELLO, STATE, ROW = range(3)
NOTHING = -1
PRIME = 2097143  # the largest that fits the three bytes of a check

_BODY_BYTES = (11, 10, 6)  # by kind
_CHECK_BYTES = 3
_READ_BYTES = 24  # in one tick: more than is sent in one, and little enough to be quick


def put(data: bytearray, at: int, count: int, value: int) -> None:
    """Write the low bits of a number, seven to a byte, the lowest first."""
    for i in range(at, at + count):
        data[i] = value & 127
        value >>= 7


def get(data: bytearray, at: int, count: int) -> int:
    value = 0
    while count:
        count -= 1
        value = value << 7 | data[at + count]
    return value


def _hash(data: bytearray, count: int) -> int:
    value = 0
    for i in range(count):
        value = (value + data[i]) * 263 % PRIME
    return value


class Wire:
    """`port` has `readinto(buffer)`, which never waits, and `write(buffer, count)`.

    A check is the message's hash plus a key that names its sender and its match; a HELLO's is 0.
    """

    def __init__(self, port: "Any") -> None:
        self.port = port
        self.outgoing = bytearray(16)  # a body goes in from index 1
        self.incoming = bytearray(16)
        self.version = VERSION  # of the last message taken
        self._read = bytearray(_READ_BYTES)
        self._read_count = self._read_at = 0
        self._size = self._filled = 0  # of the message that is coming in

    def send(self, kind: int, key: int) -> None:
        data = self.outgoing
        data[0] = 128 | VERSION << 3 | kind
        size = 1 + _BODY_BYTES[kind]
        put(data, size, _CHECK_BYTES, (_hash(data, size) + key) % PRIME)
        self.port.write(data, size + _CHECK_BYTES)

    def fetch(self) -> None:
        """Read what has arrived, for `take`."""
        self._read_count = self.port.readinto(self._read) or 0
        self._read_at = 0

    def take(self, key: int) -> int:
        """The kind of the next sound message, which is then in `incoming`; or NOTHING."""
        read = self._read
        data = self.incoming
        size = self._size
        filled = self._filled
        for at in range(self._read_at, self._read_count):
            byte = read[at]
            if byte > 127:
                filled = 0
                size = 1 + _BODY_BYTES[byte & 7] + _CHECK_BYTES if byte & 7 <= ROW else 0
            if filled < size:
                data[filled] = byte
                filled += 1
                if filled == size and self._is_sound(size - _CHECK_BYTES, key):
                    self._read_at = at + 1
                    self._size = 0
                    return data[0] & 7
        self._read_at = self._read_count
        self._size = size
        self._filled = filled
        return NOTHING

    def _is_sound(self, size: int, key: int) -> bool:
        data = self.incoming
        self.version = data[0] >> 3 & 15
        if data[0] & 7 == HELLO:
            key = 0
        elif not key or self.version != VERSION:
            return False
        return get(data, size, _CHECK_BYTES) == (_hash(data, size) + key) % PRIME
