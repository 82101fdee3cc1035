"""Opens the best sound that the firmware has, and makes its voices."""

import sys
from array import array
from math import pi, sin

from hw.speaker import UNHEARD, Speaker, Voice

if False:
    from typing import Any

# synthio fills 256 frames at a time. At this rate they last 1/30 s, which outlasts a slice of
# painting plus a garbage collection.
_RATE = 7680
# An ESP32 queues three buffers of 1,023 frames whatever the rate, so only speed shortens its lag.
_ESP32_RATE = 48000


def open_speaker(kind: str, pins: "tuple[Any, ...]", enable: "Any") -> Speaker:
    """A speaker that is off. A fault is printed, and leaves it off for good."""
    speaker = Speaker()
    try:
        try:
            _open_synthesizer(speaker, kind, pins)
        except (ImportError, ValueError):  # No such module, or no such output on this pin.
            if kind == "i2s":
                raise
            from hw.buzzer import Buzzer

            speaker = Buzzer(kind, pins[0])
        if enable is not None:
            from digitalio import DigitalInOut

            speaker.amplifier = DigitalInOut(enable)
            speaker.amplifier.switch_to_output(False)
    except MemoryError:  # The caller may be able to make room.
        speaker.close()
        raise
    except Exception as error:  # Each port has its own errors, and none may stop the game.
        speaker.fail(error)
    return speaker


def _open_synthesizer(speaker: Speaker, kind: str, pins: "tuple[Any, ...]") -> None:
    import synthio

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
    # Stopping an RP2's PWM pulls the pin low, with a loud click. A DAC stops at mid-level.
    speaker.pauses = kind != "dac"
    rate = _ESP32_RATE if sys.platform == "Espressif" else _RATE
    speaker.source = synthio.Synthesizer(sample_rate=rate, channel_count=2 if stereo else 1)
    speaker.voices = _make_voices(synthio)
    speaker.source.press([voice.note for voice in speaker.voices])
    if rate == _RATE:
        speaker.clock = speaker.voices[1].note.bend


def _make_voices(synthio: "Any") -> "list[Voice]":
    # Any more harmonics would alias on each voice's highest notes.
    sine = [int(8000 * sin(i * pi / 32)) for i in range(64)]
    soft = array("h", [sine[i] * 7 // 2 + sine[i * 2 & 63] for i in range(64)])
    hollow = array("h", [sine[i] * 4 + sine[i * 3 & 63] * 3 // 2 for i in range(64)])
    buzzy = array("h", [(hollow[i] + soft[i * 2 & 63]) // 2 for i in range(64)])
    noise = array("h", [(i * i * i * 50 % 509 - 254) * 128 for i in range(255)])
    drums = ((soft, 283, 6), (noise, 43, 6), (noise, 89, 14))
    music_level = synthio.LFO(scale=0)  # Its offset is one knob for four voices.
    voices: list[Voice] = []
    # How each fades, in percent of synthio's loudest note. They add up to less than the 170 at
    # which it starts to distort, since loud effects turn the music down.
    for wave, percents in (
        (soft, (100, 100, 70, 50, 40)),
        (hollow, (42, 30, 24, 20, 17, 15)),
        (soft, (17, 11, 8, 7, 6, 5)),
        (buzzy, (38, 28, 22, 18, 16, 14)),
        (noise, (36, 15, 5, 0)),
    ):
        shape = array("h", [percent * 327 for percent in percents])
        fade = synthio.LFO(shape, rate=3, scale=music_level if voices else 0, once=True)
        voices.append(Voice(synthio.Note(UNHEARD, waveform=wave, amplitude=fade), drums))
    _, lead, _, _, kit = voices
    lead.note.bend = synthio.LFO(rate=5.3, scale=0.008)  # Vibrato, in octaves.
    kit.note.bend = kit.drop = synthio.LFO(array("h", (0, -32767)), rate=9, scale=2, once=True)
    return voices
