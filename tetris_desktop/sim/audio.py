"""Stand-ins for synthio and the audio outputs, which can also render what they would play.

They have only the parts that the game uses, and refuse the values that the firmware refuses. Like
the firmware they look at the notes once for each block of 256 frames, and do no smoothing.
"""

import math
from array import array
from collections.abc import Callable, Iterable
from functools import partial
from types import ModuleType
from typing import Any

_BLOCK = 256
_SQUARE = array("h", [-32768, 32767])


class Note:
    """`synthio.Note`."""

    __slots__ = ("_changing", "_phase", "amplitude", "frequency", "waveform")
    _changing: Callable[[], None]
    _phase: float  # In periods.

    def __init__(
        self, frequency: float, *, amplitude: float = 1, waveform: "array[int] | None" = None
    ) -> None:
        if waveform is not None and (waveform.typecode != "h" or not 2 <= len(waveform) <= 16384):
            raise ValueError("waveform must be array of type 'h', of length 2-16384")
        self._changing = lambda: None
        self._phase = 0
        self.frequency = frequency
        self.amplitude = amplitude
        self.waveform = waveform

    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("frequency", "amplitude"):
            if not isinstance(value, int | float):
                raise TypeError(f"{name} must be a number")
            if name == "frequency" and not 0 <= value <= 32767:
                raise ValueError("frequency must be 0-32767")
            self._changing()
        object.__setattr__(self, name, value)

    def _add_to(self, block: list[float], sample_rate: int) -> None:
        step = self.frequency / sample_rate
        if not self.amplitude or step > 0.5:
            return
        wave = self.waveform or _SQUARE
        gain = max(-1, min(1, self.amplitude)) / 2  # One voice gets half of the output's range.
        phase, size = self._phase, len(wave)
        for i in range(_BLOCK):
            phase = (phase + step) % 1
            block[i] += wave[int(phase * size)] * gain
        self._phase = phase


class _Closable:
    _closed = False

    def deinit(self) -> None:
        self._closed = True

    def _check_open(self) -> None:
        if self._closed:
            raise ValueError("Object has been deinitialized and can no longer be used.")


class Synthesizer(_Closable):
    """`synthio.Synthesizer`."""

    def __init__(self, audio: "Audio", *, sample_rate: int = 11025, channel_count: int = 1) -> None:
        if channel_count not in (1, 2):
            raise ValueError("channel_count must be 1-2")
        self._audio = audio
        self.sample_rate = sample_rate
        self.channel_count = channel_count
        self.pressed: tuple[Note, ...] = ()

    def press(self, notes: Note | Iterable[Note]) -> None:
        self._check_open()
        self._audio.catch_up()
        for note in [notes] if isinstance(notes, Note) else notes:
            if note not in self.pressed and len(self.pressed) < self._audio.voices:
                note._changing = self._audio.catch_up
                self.pressed += (note,)

    def _next_block(self) -> list[int]:
        block = [0.0] * _BLOCK
        for note in self.pressed:
            note._add_to(block, self.sample_rate)
        return [max(-32768, min(32767, int(sample))) for sample in block]


class _Output(_Closable):
    def __init__(self, audio: "Audio", *pins: object) -> None:
        for pin in pins:
            audio.claim_pin(pin)
        self._audio = audio
        self.two_ears = False

    def play(self, sample: Synthesizer) -> None:
        self._check_open()
        if not isinstance(sample, Synthesizer):
            raise TypeError("the simulator plays only a Synthesizer")
        sample._check_open()
        self._audio.start(sample, right=sample.channel_count == 2 or not self.two_ears)

    def stop(self) -> None:
        self._check_open()
        self._audio.start(None)

    def deinit(self) -> None:
        if not self._closed:
            self.stop()
        super().deinit()


class AudioOut(_Output):
    """`audioio.AudioOut` and `audiopwmio.PWMAudioOut`."""

    def __init__(self, audio: "Audio", left_channel: object, *, right_channel: object = None):
        super().__init__(audio, left_channel)
        if right_channel is not None:
            audio.claim_pin(right_channel)
            self.two_ears = True


class I2SOut(_Output):
    """`audiobusio.I2SOut`."""

    def __init__(self, audio: "Audio", bit_clock: object, word_select: object, data: object):
        super().__init__(audio, bit_clock, word_select, data)


class Audio:
    """A board's sound hardware. With `listen`, `render` gives what comes out of it.

    `playing` is the Synthesizer being played, or None. `voices` is the firmware's limit on notes.
    """

    sample_rate = 48000
    channels = 2

    def __init__(
        self, now_ms: Callable[[], float], claim_pin: Callable[..., object], listen: bool = False
    ) -> None:
        self.claim_pin = claim_pin
        self.voices = 12
        self.playing: Synthesizer | None = None
        self._now_ms = now_ms
        self._listen = listen
        self._right = True
        self._pcm = bytearray()  # Made, but not yet handed out.
        self._made = self._given = self._frame_at(now_ms())
        self._started = 0  # The frame at which `playing` began.
        self._blocks = 0  # How many blocks it has made since.

    def modules(self) -> dict[str, ModuleType]:
        """Return the stand-in modules, by name."""
        contents: dict[str, dict[str, object]] = {
            "synthio": {"Note": Note, "Synthesizer": partial(Synthesizer, self)},
            "audioio": {"AudioOut": partial(AudioOut, self)},
            "audiopwmio": {"PWMAudioOut": partial(AudioOut, self)},
            "audiobusio": {"I2SOut": partial(I2SOut, self)},
        }
        modules = {name: ModuleType(name) for name in contents}
        for name, module in modules.items():
            vars(module).update(contents[name])
        return modules

    def render(self, until_ms: float) -> bytes:
        """Return signed 16-bit stereo PCM from the last call up to a time that has been reached."""
        if not self._listen:
            return b""
        until = max(self._given, self._frame_at(until_ms))
        self._make(until)
        size = (until - self._given) * 4
        pcm = bytes(self._pcm[:size])
        del self._pcm[:size]
        self._given = until
        return pcm

    def catch_up(self) -> None:
        """Make the sound that is due, before something changes it."""
        if self._listen:
            self._make(self._frame_at(self._now_ms()))

    def start(self, synth: Synthesizer | None, right: bool = True) -> None:
        """Play a Synthesizer from now on, or nothing. `right` is whether the right ear hears it."""
        self.catch_up()
        self.playing = synth
        self._right = right
        self._started = self._made
        self._blocks = 0

    def _frame_at(self, ms: float) -> int:
        return round(ms * self.sample_rate / 1000)

    def _make(self, until: int) -> None:
        while self._made < until:
            if self.playing is None:
                self._pcm += bytes(4 * (until - self._made))
                self._made = until
            else:
                self._make_block(self.playing)

    def _make_block(self, synth: Synthesizer) -> None:
        # Each sample is held until the next, as a DAC holds it.
        hold = self.sample_rate / synth.sample_rate
        count = self._blocks * _BLOCK
        self._blocks += 1
        for sample in synth._next_block():
            count += 1
            end = self._started + math.ceil(count * hold)
            frame = array("h", (sample, sample if self._right else 0))
            self._pcm += frame.tobytes() * (end - self._made)
            self._made = end
