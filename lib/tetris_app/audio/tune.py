"""The notation of tunes and effects, which is played as it is written. See docs/sound.md."""

from micropython import const

if False:
    from hw.speaker import Voice

# The signs. Those that alter the note before them all come before _HOLD.
_SHARP = const(35)  # "#"
_OCTAVE_UP = const(39)  # "'", as "," is an octave down
_HOLD = const(45)  # "-"
_REST = const(46)  # "."
_KICK = const(75)  # "K"
_SNARE = const(83)  # "S", as "H" is the hi-hat
_SEMITONES = b"\x09\x0b\x00\x02\x04\x05\x07"  # From C to each of A to G.


class Part:
    """A line of notes on one voice. `key` is the MIDI note that "C" stands for."""

    def __init__(self, voice: "Voice") -> None:
        self.voice = voice
        self._hertz = 0.0
        self.start(b".", 0)

    def start(self, notes: bytes, key: int) -> None:
        """Go to the beginning of these notes."""
        self.notes = notes
        self.key = key
        self.at = self._sign = 0
        self.end = len(notes)

    def read(self) -> None:
        """Work out the next step, which after the last is the first. `step` does if need be."""
        if self._sign:
            return
        notes = self.notes
        at = self.at % self.end
        self._sign = sign = notes[at]
        at += 1
        if sign & 31 < 8:
            # Bit 5 of a letter marks lower case, and the bits below it count from A.
            pitch = self.key + _SEMITONES[(sign & 31) - 1] + (12 if sign & 32 else 0)
            while at < self.end and notes[at] < _HOLD:
                sign = notes[at]
                pitch += 1 if sign == _SHARP else 12 if sign == _OCTAVE_UP else -12
                at += 1
            self._hertz = 440 * 2 ** (((pitch & 127) - 69) / 12)
        self.at = at

    def step(self) -> None:
        """Play the next step."""
        if not self._sign:
            self.read()
        sign = self._sign
        self._sign = 0
        if sign & 31 < 8:
            self.voice.play(self._hertz)
        elif sign == _REST:
            self.voice.stop()
        elif sign != _HOLD:
            self.voice.hit(0 if sign == _KICK else 1 if sign == _SNARE else 2)
