"""The notation of tunes and effects, which is played as it is written. See docs/sound.md."""

from micropython import const

if False:
    from hw.speaker import Voice

PARTS = (b"lead", b"chord", b"bass", b"drums")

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


def read_tune(name: str) -> "dict[bytes, bytes]":
    """A file in tunes/: each part's notes, and each setting's numbers, by the word before them.

    Raises ValueError, naming the line, at anything that could not be played.
    """
    tune = {b"key": bytes([65]), b"step": bytes([6]), b"ring": bytes([16])}
    with open(__file__[: __file__.rindex("tune.")] + "tunes/" + name, "rb") as file:
        lines = file.read().lstrip(b"\xef\xbb\xbf").splitlines()
    for number, line in enumerate(lines, 1):
        words = line.split()
        if not words or words[0][0] == _SHARP:
            continue
        word = words.pop(0).lower()
        rest = b"".join(words)
        if word in PARTS:
            if _playable(rest, b"KSH.-" if word == b"drums" else b"CDEFGABcdefgab#',.-"):
                tune[word] = tune.get(word, b"") + rest
                continue
        elif word in (b"key", b"step", b"urgent", b"ring") and rest.isdigit():
            values = [int(value) for value in words]
            if 0 < min(values) and max(values) < 100:
                tune[word] = bytes(values)
                continue
        raise ValueError(f"has a mistake in line {number}")
    if b"lead" not in tune:
        raise ValueError("has no lead")
    for word in PARTS:
        if word in tune and _steps(tune[b"lead"]) % _steps(tune[word]):
            raise ValueError(f"has {word.decode()} and lead that do not end together")
    return tune


def _playable(notes: bytes, signs: bytes) -> bool:
    gaps = b"-" + notes.replace(b".", b"-")  # Only a note can be altered.
    stray = b"-#" in gaps or b"-'" in gaps or b"-," in gaps
    return bool(notes) and not stray and not notes.strip(signs)


def _steps(notes: bytes) -> int:
    return len(notes) - notes.count(b"#") - notes.count(b"'") - notes.count(b",")
