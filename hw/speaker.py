"""The audio output, and five synthio voices that play straight into it."""

import sys
from array import array
from math import pi, sin

from micropython import const

if False:
    from typing import Any, TypeAlias

    AnyVoice: TypeAlias = Any  # A Voice, or hw.buzzer's, which has the same methods.

# synthio fills 256 frames at a time. At this rate they last 1/30 s, which outlasts a slice of
# painting plus a garbage collection.
_RATE = const(7680)
# An ESP32 queues three buffers of 1,023 frames whatever the rate, so only speed shortens its lag.
_ESP32_RATE = const(48000)
_UNHEARD = const(30000)  # Hertz. synthio spends no time on a note that is too high for its rate.


class Voice:
    """One sound at a time. `shape` is how it fades, in percent of synthio's loudest note.

    Its note stays pressed, since the firmware loses one that is pressed just as its release ends.
    """

    def __init__(self, synthio: "Any", wave: "Any", shape: tuple, drums: tuple = ()) -> None:
        levels = array("h", [percent * 327 for percent in shape])
        self.fade = synthio.LFO(levels, rate=3, scale=0, once=True)
        self.note = synthio.Note(_UNHEARD, waveform=wave, amplitude=self.fade)
        self.drop: Any = None
        self._wave = wave
        self._drums = drums

    def play(self, pitch: int) -> None:
        """Start a MIDI note."""
        note = self.note
        note.waveform = self._wave
        note.frequency = hertz(pitch)
        self.fade.retrigger()

    def hit(self, drum: int) -> None:
        """Strike the kick (0), the snare (1) or the hi-hat (2)."""
        note = self.note
        note.waveform, note.frequency, rate = self._drums[drum]
        self.fade.retrigger()
        if self.drop:
            self.fade.rate = rate
            self.drop.retrigger()

    def stop(self) -> None:
        """Fall silent."""
        self.note.frequency = _UNHEARD
        if self.drop:  # Which may bring that within hearing.
            self.fade.rate = 30


class Speaker:
    """An audio output, off at first.

    `voices` are for the effects, the lead, the chords, the bass and the drums. There are none
    until `open`.
    """

    def __init__(self) -> None:
        self.on = self.running = False
        self.voices: list[AnyVoice] = []
        self.amplifier: Any = None
        self.output: Any = None
        self._synth: Any = None
        self._clock: Any = None
        self._phase = 0.0
        self._due = self._pauses = False

    def claim_amplifier(self, enable: "Any") -> None:
        """Take the pin that switches the amplifier, if there is one."""
        if enable is not None:
            from digitalio import DigitalInOut

            self.amplifier = DigitalInOut(enable)
            self.amplifier.switch_to_output(False)

    def open(self, kind: str, pins: "tuple[Any, ...]") -> None:
        """Claim the output and make the voices. ImportError if the firmware lacks either."""
        import synthio

        # Headphones hang on both DACs, and a one-channel source would reach only one ear.
        stereo = kind == "dac" and len(pins) == 2
        if kind == "dac":
            from audioio import AudioOut

            self.output = AudioOut(pins[0], right_channel=pins[1] if stereo else None)
        elif kind == "pwm":
            from audiopwmio import PWMAudioOut

            self.output = PWMAudioOut(pins[0])
        else:
            from audiobusio import I2SOut

            self.output = I2SOut(pins[0], pins[1], pins[2])
        # Stopping an RP2's PWM pulls the pin low, with a loud click. A DAC stops at mid-level.
        self._pauses = kind != "dac"
        rate = _ESP32_RATE if sys.platform == "Espressif" else _RATE
        self._synth = synthio.Synthesizer(sample_rate=rate, channel_count=2 if stereo else 1)
        self._make_voices(synthio)
        self._synth.press([voice.note for voice in self.voices])
        if rate == _RATE:
            self._clock = self.voices[1].note.bend

    def _make_voices(self, synthio: "Any") -> None:
        # Any more harmonics would alias on each voice's highest notes.
        sine = [int(8000 * sin(i * pi / 32)) for i in range(64)]
        soft = array("h", [sine[i] * 7 // 2 + sine[i * 2 & 63] for i in range(64)])
        hollow = array("h", [sine[i] * 4 + sine[i * 3 & 63] * 3 // 2 for i in range(64)])
        buzzy = array("h", [(hollow[i] + soft[i * 2 & 63]) // 2 for i in range(64)])
        noise = array("h", [(i * i * i * 50 % 509 - 254) * 128 for i in range(255)])
        drums = ((soft, 283, 6), (noise, 43, 6), (noise, 89, 14))  # Wave, hertz, fades a second.
        _, lead, chord, bass, kit = self.voices = [
            Voice(synthio, soft, (100, 100, 70, 50, 40), drums),
            Voice(synthio, hollow, (42, 30, 24, 20, 17, 15)),
            Voice(synthio, soft, (17, 11, 8, 7, 6, 5)),
            Voice(synthio, buzzy, (38, 28, 22, 18, 16, 14)),
            Voice(synthio, noise, (36, 15, 5, 0), drums),
        ]
        lead.note.bend = synthio.LFO(rate=5.3, scale=0.008)  # Vibrato, in octaves.
        kit.note.bend = kit.drop = synthio.LFO(array("h", (0, -32767)), rate=9, scale=2, once=True)
        self._music_level = synthio.LFO(scale=0)  # Its offset is one knob for four voices.
        for voice in (lead, chord, bass, kit):
            voice.fade.scale = self._music_level

    def set_levels(self, music: float, effects: float) -> None:
        """Set how loud the voices are, from 0 to 1."""
        self._music_level.offset = music
        self.voices[0].fade.scale = effects

    def set_ring(self, thirtieths: int) -> None:
        """Set how long the music's notes take to fade."""
        for voice in self.voices[1:4]:
            voice.fade.rate = 30 / thirtieths

    def tick(self) -> bool:
        """Call at 60 Hz. It ends a pause, and is True each time that 1/30 s has been played."""
        if not self.running:
            if self.on:
                try:
                    self.start()
                    self.running = True
                    if self.amplifier:
                        self.amplifier.value = True
                except Exception as error:  # Each port has its own, and none may stop the game.
                    self.fail(error)
            return False
        if not self._clock:
            self._due = not self._due
            return self._due
        # The vibrato moves on with each buffer. Following it puts every note in the right one,
        # however the ticks fall.
        before = self._phase
        self._phase = self._clock.phase
        return self._phase != before

    def pause(self) -> None:
        """Fall silent at once, until the next tick."""
        if self.running:
            self.running = False
            if self._pauses and self.output.playing:
                self.output.pause()
            else:
                self.stop()

    def switch(self, on: bool) -> None:
        """Stop the sound and the amplifier now, or start them at the next tick."""
        self.on = on and bool(self.output)
        if self.output and not on:
            if self.amplifier:
                self.amplifier.value = False
            self.running = False
            self.stop()

    def close(self) -> None:
        """Fall silent and give the pins back."""
        self.switch(False)
        for part in (self.amplifier, self.output, self._synth):
            if part:
                part.deinit()
        self.amplifier = self.output = self._synth = None

    def fail(self, error: Exception) -> None:
        """Say why there is no sound, and close."""
        print("No sound:", repr(error))
        self.close()

    def start(self) -> None:
        """Start the output, or go on after a pause."""
        if self.output.playing:
            self.output.resume()
        else:
            self.output.play(self._synth)

    def stop(self) -> None:
        """Stop the output."""
        self.output.stop()


def hertz(pitch: int) -> float:
    """The frequency of a MIDI note."""
    return 440 * 2 ** ((pitch - 69) / 12)
