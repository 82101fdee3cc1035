"""Opens an audio output and makes its voices. Needed only at start-up."""

from array import array
from math import pi, sin

import digitalio
import synthio

from hw.speaker import SAMPLE_RATE

if False:
    from typing import Any

    from hw.speaker import Speaker


def open_speaker(speaker: "Speaker", kind: str, pins: "tuple[Any, ...]", enable: "Any") -> None:
    """Give a Speaker its parts one by one, so that it can close them if a later one fails."""
    if enable is not None:
        speaker.amplifier = digitalio.DigitalInOut(enable)
        speaker.amplifier.switch_to_output(False)
    # Headphones hang on both DACs, and a one-channel source would reach only one ear.
    stereo = kind == "dac" and len(pins) == 2
    if kind == "dac":
        from audioio import AudioOut

        speaker.output = AudioOut(pins[0], right_channel=pins[1] if stereo else None)
    elif kind == "pwm":
        from audiopwmio import PWMAudioOut

        speaker.output = PWMAudioOut(pins[0])
    else:
        from audiobusio import I2SOut

        speaker.output = I2SOut(pins[0], pins[1], pins[2])
    speaker.synth = synthio.Synthesizer(sample_rate=SAMPLE_RATE, channel_count=2 if stereo else 1)
    # The first two harmonics of a square wave. Any more would alias on high notes at this rate.
    mellow = array(
        "h", [int(33000 * (sin(i * pi / 32) + sin(i * pi * 3 / 32) / 3)) for i in range(64)]
    )
    voices = [
        synthio.Note(frequency=0, amplitude=0, waveform=waveform)
        for waveform in (mellow, mellow, None)
    ]
    speaker.synth.press(voices)  # Firmware with only two voices ignores the last.
    speaker.voices = voices
