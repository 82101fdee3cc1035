"""A Sound on the simulator's audio, with no board or game around it, and ways to measure it."""

import sys
from types import SimpleNamespace

import numpy
import pytest

from tetris_app.audio.sound import Sound
from tetris_desktop.sim.audio import Audio

PWM = ("pwm", ("GP15",), None)
HEADPHONES = ("dac", ("A0", "A1"), "ENABLE")
I2S = ("i2s", ("CLOCK", "WORD", "DATA"), None)
RATE = Audio.sample_rate
BLOCK = RATE // 30  # Frames of the recording to one of synthio's buffers, and to two ticks.
DISTORTS_AT = 28000


class Pin:
    value = None
    closed = False

    def switch_to_output(self, value=False):
        self.value = value

    def deinit(self):
        self.closed = True


class Bench:
    def __init__(self, monkeypatch, platform="RP2040"):
        self.now = 0
        self.claimed = []
        self.amplifier = Pin()
        self.audio = Audio(lambda: self.now, self.claimed.append, True, platform)
        digitalio = SimpleNamespace(DigitalInOut=lambda pin: self.amplifier)
        for name, module in {**self.audio.modules(), "digitalio": digitalio}.items():
            monkeypatch.setitem(sys.modules, name, module)
        monkeypatch.setattr("hw.setup.speaker.sys", SimpleNamespace(platform=platform))

    def open(self, wiring=PWM, music=5, effects=5, tune=None):
        self.sound = Sound(wiring)
        self.sound.set_volumes(music, effects)
        if tune is not None:
            self.sound.choose_tune(tune)
            self.sound.music(True)
        return self.sound

    def pcm(self, ticks):
        for _ in range(ticks):
            self.sound.tick()
            self.now += 1000 / 60
        return self.audio.render(self.now)

    def listen(self, ticks):
        """The left ear's samples, since the last call and over this many more ticks."""
        return left_ear(self.pcm(ticks))

    def stall(self, ms):
        self.now += ms
        return self.listen(0)


def left_ear(pcm):
    return numpy.frombuffer(pcm, "h")[::2].astype(float)


def peak(samples):
    return abs(samples).max()


def trimmed(samples):
    """From the first sound on."""
    return samples[samples.nonzero()[0][0] :]


def blocks(samples):
    """A row for each 1/30 s."""
    return samples[: len(samples) // BLOCK * BLOCK].reshape(-1, BLOCK)


def onsets(samples):
    """The blocks that are clearly louder than the one before."""
    peaks = abs(blocks(samples)).max(axis=1)
    return list(numpy.flatnonzero(peaks > 1.12 * numpy.r_[0, peaks[:-1]] + 100))


def pitch(samples):
    """The loudest frequency, as a MIDI note with a fraction."""
    samples = samples[::6]
    spectrum = abs(numpy.fft.rfft(samples * numpy.hanning(len(samples)), 16384))
    return 69 + 12 * numpy.log2(spectrum.argmax() * RATE / 6 / 16384 / 440)


def in_tune(note):
    return pytest.approx(note, abs=0.15)
