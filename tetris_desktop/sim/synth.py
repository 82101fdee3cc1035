"""A stand-in for the parts of synthio that the game uses.

It refuses the values that the firmware refuses. Like the firmware it looks at its notes once for
each block of 256 frames, and does no smoothing.
"""

from array import array
from collections.abc import Callable, Iterable
from typing import Any

BLOCK = 256
_SQUARE = array("h", [-32768, 32767])
_TRIANGLE = array("h", [0, 32767, 0, -32767])
_ALMOST_ONE = 32767 / 32768
_KNEE = 28000  # Anything louder is squeezed into what is left of the range.


class _Watched:
    """Checks what is assigned to it, and lets the sound that is due be made first."""

    __slots__ = ("catch_up",)
    catch_up: Callable[[], None]

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "waveform":
            if value is not None and (value.typecode != "h" or not 2 <= len(value) <= 16384):
                raise ValueError("waveform must be array of type 'h', of length 2-16384")
        elif name == "frequency":
            if not 0 <= value <= 32767:
                raise ValueError("frequency must be 0-32767")
        elif name != "catch_up" and not isinstance(value, int | float | LFO):
            raise TypeError(f"{name} must be of type BlockInput")
        if hasattr(self, "catch_up"):
            self.catch_up()
        object.__setattr__(self, name, value)


class LFO(_Watched):
    """`synthio.LFO`."""

    __slots__ = ("offset", "once", "rate", "scale", "state", "waveform")

    def __init__(
        self,
        catch_up: Callable[[], None],
        waveform: "array[int] | None" = None,
        *,
        rate: float = 1,
        scale: "float | LFO" = 1,
        offset: "float | LFO" = 0,
        once: bool = False,
    ) -> None:
        self.waveform, self.rate, self.scale, self.offset = waveform, rate, scale, offset
        self.once = once
        self.state: list[float]  # The block that it last saw, its phase and its value.
        object.__setattr__(self, "state", [-1, 0, 0])
        self.catch_up = catch_up

    @property
    def phase(self) -> float:
        self.catch_up()
        return self.state[1]

    def retrigger(self) -> None:
        self.catch_up()
        self.state[1] = 0


class Note(_Watched):
    """`synthio.Note`."""

    __slots__ = ("amplitude", "bend", "frequency", "waveform")

    def __init__(
        self,
        frequency: float,
        *,
        amplitude: float | LFO = 1,
        bend: float | LFO = 0,
        waveform: "array[int] | None" = None,
    ) -> None:
        self.frequency = frequency
        self.amplitude = amplitude
        self.bend = bend
        self.waveform = waveform


class Closable:
    """Something that cannot be used after `deinit`."""

    _closed = False

    def deinit(self) -> None:
        self._closed = True

    def check_open(self) -> None:
        if self._closed:
            raise ValueError("Object has been deinitialized and can no longer be used.")


class Synthesizer(Closable):
    """`synthio.Synthesizer`."""

    def __init__(
        self, catch_up: Callable[[], None], *, sample_rate: int = 11025, channel_count: int = 1
    ) -> None:
        if channel_count not in (1, 2):
            raise ValueError("channel_count must be 1-2")
        self._catch_up = catch_up
        self.sample_rate = sample_rate
        self.channel_count = channel_count
        self._phases: dict[Note, float] = {}  # Of each pressed note, in periods.
        self._blocks = 0

    def press(self, notes: Note | Iterable[Note]) -> None:
        self.check_open()
        self._catch_up()
        for note in [notes] if isinstance(notes, Note) else notes:
            if note not in self._phases and len(self._phases) < 12:  # The fewest on any board.
                note.catch_up = self._catch_up
                self._phases[note] = 0

    def next_block(self, heard: bool) -> list[int]:
        """Move on by a block. Unless it is `heard`, its samples are not worked out."""
        self._blocks += 1
        sounds = []
        for note, phase in self._phases.items():
            # One voice gets half of the output's range.
            gain = max(-1, min(1, self._value(note.amplitude))) / 2
            step = note.frequency * 2 ** self._value(note.bend) / self.sample_rate
            if heard and gain and step <= 0.5:
                wave = [sample * gain for sample in note.waveform or _SQUARE]
                size = len(wave)
                start, stride = (phase + step) * size, step * size
                sounds.append([wave[int(start + i * stride) % size] for i in range(BLOCK)])
                self._phases[note] = (phase + step * BLOCK) % 1
        if not sounds:
            return [0] * BLOCK
        block = list(map(int, map(sum, zip(*sounds, strict=True))))
        if max(block) > _KNEE or min(block) < -_KNEE:
            return [_squeezed(sample) for sample in block]
        return block

    def _value(self, source: float | LFO) -> float:
        if not isinstance(source, LFO):
            return source
        block, phase, value = source.state
        if block != self._blocks:
            phase += source.rate * BLOCK / self.sample_rate
            phase = min(phase, _ALMOST_ONE) if source.once else phase % 1
            wave = source.waveform or _TRIANGLE
            index, part = divmod(phase * (len(wave) - source.once), 1)
            level = wave[int(index)] * (1 - part) + wave[int(index + 1) % len(wave)] * part
            value = level / 32768 * self._value(source.scale) + self._value(source.offset)
            source.state[:] = self._blocks, phase, value
        return value


def _squeezed(sample: int) -> int:
    allowed = max(-_KNEE, min(_KNEE, sample))
    return allowed + (sample - allowed) // 80
