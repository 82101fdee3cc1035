"""One square wave at a time, where the firmware has no synthio or no audio output for the pin."""

from array import array

from micropython import const

from hw.speaker import Speaker

if False:
    from typing import Any

_MIDDLE = const(0x8000)  # Of the DAC's range.


class _Voice:
    """Remembers what it should be playing: `hertz`, or 0, and whether that has only just begun."""

    def __init__(self) -> None:
        self.hertz = 0
        self.fresh = False

    def play(self, hertz: float) -> None:
        self.hertz = round(hertz)
        self.fresh = True

    def hit(self, drum: int) -> None:
        self.play(110)

    def stop(self) -> None:
        self.hertz = 0


class Buzzer(Speaker):
    """Plays the effect if there is one, or else the lead, by `pwmio` or from a loop on the DAC."""

    def __init__(self, kind: str, pin: "Any") -> None:
        super().__init__()
        self._music = self._effects = self._level = 0.0
        self._hertz = 0
        if kind == "dac":
            try:
                from audiocore import RawSample
                from audioio import AudioOut

                self._wave = array("H", (_MIDDLE, _MIDDLE))  # The DAC reads this very array.
                self.output = AudioOut(pin)
                self.source = RawSample(self._wave)
            except (ImportError, ValueError):
                pass  # Only one or two of a board's pins have a DAC.
        if not self.output:
            from pwmio import PWMOut

            self.output = PWMOut(pin, frequency=440, variable_frequency=True)
        self.voices = [_Voice(), _Voice()]

    def set_levels(self, music: float, effects: float) -> None:
        """Set how loud the voices are, from 0 to 1."""
        self._music = music
        self._effects = effects

    def set_ring(self, thirtieths: int) -> None:
        """A buzzer's notes all fade alike."""

    def tick(self) -> bool:
        """Call at 60 Hz. It ends a pause, and is True each time that 1/30 s has been played."""
        due = Speaker.tick(self)
        voice = self.voices[0 if self._effects else 1]
        hertz = voice.hertz
        if not (hertz and self.running):
            self.stop()
        elif voice.fresh or hertz != self._hertz:
            voice.fresh = False
            self._hertz = hertz
            self._set_level(self._effects or self._music * 0.6)
            if self.source:
                self.source.sample_rate = 2 * hertz
                self.output.play(self.source, loop=True)
            else:
                self.output.frequency = hertz
        else:  # Fading lets a repeated note be heard afresh.
            self._set_level(self._level * 0.96)
        return due

    def start(self) -> None:
        """The next note starts the output."""

    def stop(self) -> None:
        """Fall silent."""
        if self._hertz:
            self._hertz = 0
            if self.source:
                self.output.stop()
            else:
                self.output.duty_cycle = 0

    def _set_level(self, level: float) -> None:
        self._level = level
        swing = int(level * 16000)
        if self.source:
            self._wave[0] = _MIDDLE + swing
            self._wave[1] = _MIDDLE - swing
        else:
            self.output.duty_cycle = swing  # A narrower pulse is quieter.
