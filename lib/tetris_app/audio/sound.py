"""Plays the music and the effects. Only `choose_tune` allocates."""

from micropython import const

from hw.speaker import Speaker
from tetris_app.audio.cues import FAULT, TUNES
from tetris_app.audio.tune import Part

if False:
    from typing import Any

# (thirtieths of a second to a step, percent of full loudness, notes)
_EFFECTS = (
    (1, 45, b"g"),  # CURSOR
    (1, 35, b"d"),  # MOVE
    (1, 50, b"fa"),  # ROTATE
    (2, 60, b"da"),  # SELECT
    (4, 65, b"d"),  # COUNT
    (1, 60, b"afd-"),  # HOLD
    (1, 60, b"A,D,"),  # LOCK
    (1, 65, b"SDG,D,"),  # HARD_DROP
    (3, 100, b"G#,.G,-"),  # FAULT
    (2, 80, b"g#dg#d"),  # WARNING
    (1, 100, b"SD,SF,SG#,-"),  # GARBAGE
    (2, 90, b"FAcf-"),  # CLEAR
    (1, 90, b"SDFAdfa-"),  # ATTACK
    (1, 100, b"FcAf---"),  # COMBO
    (2, 100, b"SDFAdFAdfAdfa--"),  # QUAD
    (1, 100, b"adgcfBeAdfa----"),  # SPIN
    (3, 100, b"GcGceg--"),  # LEVEL_UP
    (2, 100, b"CEGceg.DF#Adf#a.EG#Beg#b---"),  # PERFECT
    (4, 100, b"AFDA,F,E,D,--"),  # GAME_OVER
    (2, 100, b"FAcf-.GBdg-.a-ga---"),  # WIN
    (2, 100, b"c.ccg--e-g-a.aab--g-b-c'gc'gc'---"),  # RECORD
)
_EFFECTS_KEY = const(65)
_MOST_STRENGTH = const(12)  # Semitones.
_GAINS = (0, 0.1, 0.2, 0.35, 0.6, 1)  # Steps that sound about equal.
_DUCKED = 0.5  # The music's share of its volume under FAULT and all greater effects.


class Sound:
    """`audio` is the wiring's, or None. It is silent until `set_volumes`, and after any fault.

    Set `urgent` for faster music.
    """

    def __init__(self, audio: "tuple[str, tuple[Any, ...], Any] | None") -> None:
        self.urgent = False
        self._speaker = Speaker()
        if audio:
            from hw.setup.speaker import open_speaker

            self._speaker = open_speaker(*audio)
        parts = [Part(voice) for voice in self._speaker.voices]
        self._effect_part = parts[0] if parts else None
        self._parts = parts[1:]
        self._lengths = self._urgent_lengths = b""  # Of the tune's steps, taken in turn.
        self._music_gain = self._effects_gain = 0.0
        self._music_on = False
        self._powered = True
        self._tune = self._wanted = self._effect = -1
        self._strength = self._steps = self._music_wait = self._effect_wait = 0

    def set_volumes(self, music: int, effects: int) -> None:
        """Set both volumes, from 0 to 5. With both at 0 the amplifier is switched off."""
        self._music_gain = _GAINS[music]
        self._effects_gain = _GAINS[effects]
        self.power(self._powered)

    def power(self, on: bool) -> None:
        """Switch the amplifier and the synthesis off for sleep, or back on."""
        self._powered = on
        self._end_effect()
        self._stop_notes()
        self._speaker.switch(on and bool(self._music_gain or self._effects_gain))

    def play(self, effect: int, strength: int = 0) -> None:
        """Ask for an effect, `strength` semitones higher (up to 12). It starts at the next tick."""
        if effect >= self._wanted:
            self._wanted = effect
            self._strength = strength

    def choose_tune(self, index: int) -> None:
        """Go to the start of one of TUNES. Reading a new one is a stall, so it mutes."""
        self._stop_notes()
        self._steps = self._music_wait = 0
        if self._parts and index != self._tune:
            self.mute()
            from tetris_app.audio.tune_file import PARTS, read_tune

            self._tune, self._lengths = -1, b""
            name = TUNES[index].lower() + ".txt"
            try:
                tune = read_tune(name)
            except (OSError, ValueError) as error:
                print("No music:", name, error)
                self._tune = index
                return
            self._lengths = tune[b"step"]
            self._urgent_lengths = tune.get(b"urgent", self._lengths)
            self._speaker.set_ring(tune[b"ring"][0])
            for octaves_down, part in enumerate(self._parts):
                part.notes = tune.get(PARTS[octaves_down], b".")
                part.key = tune[b"key"][0] - 12 * octaves_down
            self._tune = index  # only now, so that it is read again if memory ran out
        for part in self._parts:
            part.start(part.notes, part.key)

    def music(self, on: bool) -> None:
        """Pause the chosen tune, or let it go on from where it was."""
        self._music_on = on
        if not on:
            self._stop_notes()

    def tick(self) -> None:
        """Advance by one 60 Hz frame."""
        if self._speaker.tick():
            if self._effect >= 0:
                self._effect_wait -= 1
                if not self._effect_wait:
                    self._step_effect()
            if self._music_wait > 1:
                self._music_wait -= 1
            elif self._music_on and self._music_gain and self._lengths:
                for part in self._parts:
                    part.step()
                lengths = self._urgent_lengths if self.urgent else self._lengths
                self._music_wait = lengths[self._steps % len(lengths)]
                self._steps += 1
        elif self._lengths:  # Read one part ahead, so that no tick has to read them all.
            self._parts[self._music_wait % len(self._parts)].read()
        if self._wanted >= 0:
            self._start_effect()

    def mute(self) -> None:
        """Fall silent at once, before a stall. Everything goes on at the next tick."""
        self._speaker.pause()

    def close(self) -> None:
        """Switch the speaker off and give its pins back."""
        self._speaker.close()

    def _start_effect(self) -> None:
        effect = self._wanted
        self._wanted = -1
        part = self._effect_part
        if part and effect >= self._effect and self._effects_gain and self._speaker.on:
            self._effect = effect
            _, percent, notes = _EFFECTS[effect]
            part.start(notes, _EFFECTS_KEY + min(self._strength, _MOST_STRENGTH))
            music = self._music_gain * _DUCKED if effect >= FAULT else self._music_gain
            self._speaker.set_levels(music, self._effects_gain * percent / 100)
            self._step_effect()

    def _step_effect(self) -> None:
        part = self._effect_part
        if part and part.at < part.end:
            part.step()
            self._effect_wait = _EFFECTS[self._effect][0]
        else:
            self._end_effect()

    def _end_effect(self) -> None:
        self._effect = -1
        if self._effect_part:
            self._effect_part.voice.stop()
            self._speaker.set_levels(self._music_gain, 0)

    def _stop_notes(self) -> None:
        for part in self._parts:
            part.voice.stop()
