"""One square wave at a time, where the firmware has no synthio or no audio output for the pin."""

from array import array

from hw.speaker import Speaker, hertz

if False:
    from typing import Any

_MIDDLE = 0x8000  # Of the DAC's range.


class Voice:
    """Remembers what it should be playing: `pitch`, or 0, and whether that has only just begun."""

    def __init__(self) -> None:
        self.pitch = 0
        self.fresh = False

    def play(self, pitch: int) -> None:
        """Start a MIDI note."""
        self.pitch = pitch
        self.fresh = True

    def hit(self, drum: int) -> None:
        """A low note stands in for any drum."""
        self.play(45)

    def stop(self) -> None:
        """Fall silent."""
        self.pitch = 0


class Buzzer(Speaker):
    """Plays the effect if there is one, or else the lead, by `pwmio` or from a loop on the DAC."""

    def open(self, kind: str, pins: "tuple[Any, ...]") -> None:
        """Claim the output."""
        self._sample: Any = None
        self._music = self._effects = self._level = 0.0
        self._pitch = 0
        if kind == "pwm":
            from pwmio import PWMOut

            self.output = PWMOut(pins[0], frequency=440, variable_frequency=True)
        elif kind == "dac":
            from audiocore import RawSample
            from audioio import AudioOut

            self.output = AudioOut(pins[0])
            self._wave = array("H", (_MIDDLE, _MIDDLE))  # The DAC reads this very array.
            self._sample = RawSample(self._wave)
        else:
            raise ImportError("I2S needs firmware with synthio and audiobusio")
        self.voices = [Voice(), Voice()]

    def set_levels(self, music: float, effects: float) -> None:
        """Set how loud the voices are, from 0 to 1."""
        self._music = music
        self._effects = effects

    def set_ring(self, thirtieths: int) -> None:
        """A buzzer's notes all fade alike."""

    def tick(self) -> bool:
        """Call at 60 Hz. It ends a pause, and is True each time that 1/30 s has been played."""
        due = Speaker.tick(self)
        if not self.running:
            return due
        effect, lead = self.voices
        voice = effect if self._effects else lead
        if not voice.pitch:
            self.stop()
        elif voice.fresh or voice.pitch != self._pitch:
            voice.fresh = False
            self._level = self._effects or self._music * 0.6
            self._sound(voice.pitch)
        else:  # Fading lets a repeated note be heard afresh.
            self._level *= 0.95
            self._set_level(self._level)
        return due

    def start(self) -> None:
        """The next note starts the output."""

    def stop(self) -> None:
        """Fall silent."""
        if self._pitch:
            self._pitch = 0
            if self._sample:
                self.output.stop()
            else:
                self.output.duty_cycle = 0

    def _sound(self, pitch: int) -> None:
        self._pitch = pitch
        self._set_level(self._level)
        if self._sample:
            self._sample.sample_rate = round(2 * hertz(pitch))
            self.output.play(self._sample, loop=True)
        else:
            self.output.frequency = round(hertz(pitch))

    def _set_level(self, level: float) -> None:
        swing = int(level * 16000)
        if self._sample:
            self._wave[0] = _MIDDLE + swing
            self._wave[1] = _MIDDLE - swing
        else:
            self.output.duty_cycle = swing  # A narrower pulse is quieter.
