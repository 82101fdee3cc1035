"""Stand-ins for the audio outputs, with each port's buffers, and a recording of what they play."""

from array import array
from collections.abc import Callable
from functools import cache, partial
from operator import itemgetter
from types import ModuleType
from typing import Any

from tetris_desktop.sim.sandbox import module
from tetris_desktop.sim.synth import BLOCK, LFO, Closable, Note, Synthesizer

_RATE = 48000
# How many buffers an output queues, and the frames in each. One is refilled when it has played.
_BUFFERS = (2, BLOCK)
_ESP32_BUFFERS = (3, 1023)


class RawSample(Closable):
    """`audiocore.RawSample`."""

    def __init__(self, buffer: "array[int]", *, sample_rate: int = 8000) -> None:
        if buffer.typecode != "H":
            raise TypeError("the simulator plays only an array of type 'H'")
        self.buffer = buffer
        self.sample_rate = sample_rate


class _Stream:
    """A Synthesizer being played, which is always some buffers ahead of what is heard."""

    def __init__(self, synth: Synthesizer, buffers: tuple[int, int], heard: bool) -> None:
        self.synth = synth
        self._count, self._size = buffers
        self._heard = heard
        self._played = self._blocks = 0
        self._ahead = array("h")
        self.take(0)

    def take(self, frames: int) -> "array[int]":
        self._played += frames
        rate = self.synth.sample_rate
        due = (self._played * rate // _RATE // self._size + self._count) * self._size
        while self._blocks * BLOCK < due:
            block = self.synth.next_block(self._heard)
            if self._heard:
                self._ahead.extend(_hold(rate, self._blocks * BLOCK * _RATE % rate)(block))
            self._blocks += 1
        taken = self._ahead[:frames]
        del self._ahead[:frames]
        return taken


@cache
def _hold(rate: int, lateness: int) -> Callable[[list[int]], Any]:
    """Brings a block up to the recording's rate, holding each sample as a DAC does."""
    return itemgetter(*(at // _RATE for at in range(-lateness % rate, BLOCK * _RATE, rate)))


class _Loop:
    """One period of a wave, played round and round with no buffers."""

    def __init__(self, wave: Callable[[], list[int]], hertz: float) -> None:
        self._wave = wave
        self._samples = wave()
        self._step = hertz * len(self._samples) / _RATE
        self._played = 0

    def take(self, frames: int) -> "array[int]":
        # Nothing tells of a change to the wave, so it is heard from the next time that we look.
        samples, self._samples = self._samples, self._wave()
        first, self._played = self._played, self._played + frames
        indexes = (int(i * self._step) % len(samples) for i in range(first, self._played))
        return array("h", (samples[i] for i in indexes))


class _Output(Closable):
    def __init__(self, audio: "Audio", *pins: object) -> None:
        for pin in pins:
            audio.claim_pin(pin)
        self._audio = audio
        self._source: _Stream | _Loop | None = None
        self._right = True
        self.two_ears = False

    @property
    def playing(self) -> bool:
        self.check_open()
        return self._source is not None

    def play(self, sample: Synthesizer | RawSample, *, loop: bool = False) -> None:
        self.stop()
        if isinstance(sample, Synthesizer):
            sample.check_open()
            self._source = _Stream(sample, self._audio.buffers, self._audio.listen)
            self._right = sample.channel_count == 2 or not self.two_ears
        elif isinstance(sample, RawSample) and loop:
            wave = sample.buffer
            hertz = sample.sample_rate / len(wave)
            self._source = _Loop(lambda: [level - 0x8000 for level in wave], hertz)
            self._right = not self.two_ears
        else:
            raise TypeError("the simulator plays only a Synthesizer, or a RawSample in a loop")
        self.resume()

    def pause(self) -> None:
        if not self.playing:
            raise RuntimeError("Not playing")
        self._audio.start(None)

    def resume(self) -> None:
        self.check_open()
        self._audio.start(self._source, self._right)

    def stop(self) -> None:
        self._source = None
        self.resume()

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

    `platform` is the board's `sys.platform`.
    """

    sample_rate = _RATE
    channels = 2

    def __init__(
        self,
        now_ms: Callable[[], float],
        claim_pin: Callable[..., object],
        listen: bool = False,
        platform: str = "",
    ) -> None:
        self.claim_pin = claim_pin
        self.listen = listen
        self.buffers = _ESP32_BUFFERS if platform == "Espressif" else _BUFFERS
        self._now_ms = now_ms
        self._source: _Stream | _Loop | None = None
        self._right = True
        self._pcm = array("h")  # Played, but not yet handed out.
        self._made = self._given = self._frame_at(now_ms())

    @property
    def playing(self) -> bool:
        """Whether an output is running, even if what it plays is silence."""
        return self._source is not None

    def modules(self) -> dict[str, ModuleType]:
        """Return the stand-in modules, by name."""
        modules = [
            module(
                "synthio",
                LFO=partial(LFO, self.catch_up),
                Note=Note,
                Synthesizer=partial(Synthesizer, self.catch_up),
            ),
            module("audiocore", RawSample=RawSample),
            module("audioio", AudioOut=partial(AudioOut, self)),
            module("audiopwmio", PWMAudioOut=partial(AudioOut, self)),
            module("audiobusio", I2SOut=partial(I2SOut, self)),
        ]
        return {made.__name__: made for made in modules}

    def render(self, until_ms: float) -> bytes:
        """Return signed 16-bit stereo PCM from the last call up to a time that has been reached."""
        if not self.listen:
            return b""
        until = max(self._given, self._frame_at(until_ms))
        self._make(until)
        size = (until - self._given) * 2
        pcm = self._pcm[:size].tobytes()
        del self._pcm[:size]
        self._given = until
        return pcm

    def catch_up(self) -> None:
        """Make the sound that is due, before something changes it."""
        self._make(self._frame_at(self._now_ms()))

    def start(self, source: _Stream | _Loop | None, right: bool = True) -> None:
        """Play this from now on, or nothing. `right` is whether the right ear hears it."""
        self.catch_up()
        self._source = source
        self._right = right

    def buzz(self, hertz: int, duty_cycle: int) -> None:
        """Play from now on what a buzzer on a `pwmio.PWMOut` would, as a square wave."""
        swing = min(duty_cycle, 0xFFFF - duty_cycle)
        playing = self._source
        loop = _Loop(lambda: [swing, -swing], hertz)
        self.start(loop if swing else None)
        if isinstance(playing, _Loop):
            loop._played = playing._played

    def _frame_at(self, ms: float) -> int:
        return round(ms * _RATE / 1000)

    def _make(self, until: int) -> None:
        frames = until - self._made
        if frames <= 0:
            return
        self._made = until
        if self.listen:
            stereo = array("h", bytes(4 * frames))
            if self._source:
                stereo[::2] = left = self._source.take(frames)
                if self._right:
                    stereo[1::2] = left
            self._pcm += stereo
        elif isinstance(self._source, _Stream):
            self._source.take(frames)
