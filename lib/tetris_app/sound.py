"""Plays the music and the effects. Nothing here allocates once it is set up."""

import time

from hw.clock import elapsed, ticks_ms
from hw.speaker import DRAIN_MS, Speaker
from tetris_app import tunes

if False:
    from typing import Any

# An effect is not interrupted by one that comes before it here.
CURSOR, MOVE, ROTATE, SELECT, HOLD, LOCK, CLEAR, QUAD, SPIN, LEVEL_UP, GAME_OVER, WIN = range(12)

_GAINS = (0, 0.1, 0.2, 0.35, 0.6, 1)  # Steps that sound about equal.
_SEMITONES = b"\x09\x0b\x00\x02\x04\x05\x07"  # From C to each of A to G.


class _Part:
    """One line of notes on one voice."""

    def __init__(self, voice: "Any", key: int, notes: bytes) -> None:
        self.voice = voice
        self.key = key
        self.notes = notes
        self.at = 0
        self.gain = self.level = 0.0

    def step(self) -> None:
        sign = self.notes[self.at]
        self.at += 1
        if sign == 32:  # " "
            self.step()
        elif sign == 46:  # "."
            self.rest()
        elif sign != 45:  # "-"
            # Bit 5 of a letter marks lower case, and the bits below it count from A.
            pitch = self.key + _SEMITONES[(sign & 31) - 1] + (12 if sign & 32 else 0)
            self.voice.frequency = 440 * 2 ** ((pitch - 69) / 12)
            self.voice.amplitude = self.level = self.gain

    def fade(self) -> None:
        """Sink towards 40% of the first loudness, so that a repeated note is heard afresh."""
        if self.level:
            self.voice.amplitude = self.level = self.level * 0.9 + self.gain * 0.04

    def rest(self) -> None:
        self.voice.amplitude = self.level = 0


class Sound:
    """`audio` is the wiring's, or None. It is silent until `set_volumes`, and after any fault."""

    def __init__(self, audio: "tuple[str, tuple[Any, ...], Any] | None") -> None:
        self.hurry = False
        self._speaker = Speaker(audio)
        voices = self._speaker.voices or (None, None, None)
        self.blip = _Part(voices[0], 0, b"")
        self._lead = _Part(voices[1], tunes.LEAD_KEY, tunes.LEAD)
        self._bass = _Part(voices[2], tunes.BASS_KEY, tunes.BASS)
        self._music = False
        self._effects_gain = 0.0
        self.wanted = self.effect = -1
        self._music_wait = self._effect_wait = 0
        self._ringing = 0  # Ticks until the output's buffers hold only silence.
        self._since = -1  # When `rest` cut a sound short.

    def set_volumes(self, music: int, effects: int) -> None:
        """Set both volumes, from 0 to 5. With both at 0 the speaker is switched off."""
        self._rest_music()
        # At full volume the three voices add up to just under where synthio starts to distort.
        self._lead.gain = 0.55 * _GAINS[music]
        self._bass.gain = 0.3 * _GAINS[music]
        self._effects_gain = 0.85 * _GAINS[effects]
        if not effects:
            self._end_effect()
        self._speaker.switch(bool(music or effects))

    def play(self, effect: int) -> None:
        """Ask for an effect, which starts at the next tick."""
        if effect > self.wanted:
            self.wanted = effect

    def music(self, on: bool) -> None:
        """Pause the music, or let it go on from where it was."""
        self._music = on
        if not on:
            self._rest_music()

    def rewind(self) -> None:
        """Take the music back to its start."""
        self._lead.at = self._bass.at = self._music_wait = 0

    def tick(self) -> None:
        """Advance by one 60 Hz frame."""
        wanted = self.wanted
        self.wanted = -1
        if not self._speaker.on:
            return
        if self._ringing:
            self._ringing -= 1
        if wanted >= 0 and wanted >= self.effect and self._effects_gain:
            blip = self.blip
            blip.key, _, percent, blip.notes = tunes.EFFECTS[wanted]
            blip.gain = self._effects_gain * percent / 100
            blip.at = self._effect_wait = 0
            self.effect = wanted
        if self.effect >= 0:
            self._tick_effect()
        if self._music and self._lead.gain:
            self._tick_music()

    def rest(self) -> None:
        """Begin to fall silent. The music goes on at the next tick."""
        self._rest_music()
        self._end_effect()
        if self._ringing:
            self._ringing = 0
            self._since = ticks_ms()

    def hush(self) -> None:
        """`rest`, and wait for silence: a stall would loop whatever is in the output's buffers."""
        self.rest()
        if self._since >= 0:
            time.sleep(max(0, DRAIN_MS - elapsed(ticks_ms(), self._since)) / 1000)
            self._since = -1

    def close(self) -> None:
        """Switch the speaker off and give its pins back."""
        self._speaker.close()

    def _tick_effect(self) -> None:
        self._ringing = 5
        blip = self.blip
        if self._effect_wait:
            blip.fade()
        elif blip.at < len(blip.notes):
            blip.step()
            self._effect_wait = tunes.EFFECTS[self.effect][1]
        else:
            self._end_effect()
        self._effect_wait -= 1

    def _tick_music(self) -> None:
        self._ringing = 5
        if self._music_wait:
            self._lead.fade()
            self._bass.fade()
        else:
            if self._lead.at == len(tunes.LEAD):
                self.rewind()
            self._lead.step()
            self._bass.step()
            self._music_wait = tunes.HURRY_STEP_TICKS if self.hurry else tunes.STEP_TICKS
        self._music_wait -= 1

    def _rest_music(self) -> None:
        if self._speaker.on:
            self._lead.rest()
            self._bass.rest()

    def _end_effect(self) -> None:
        if self.effect >= 0:
            self.effect = -1
            self.blip.rest()
