"""An audio output, and the synthio voices that play straight into it. hw.setup.speaker opens it."""

if False:
    from typing import Any

UNHEARD = 30000  # Hertz. synthio spends no time on a note that is too high for its rate.


class Voice:
    """One sound at a time, on a `synthio.Note` whose amplitude is an LFO that fades.

    The note stays pressed, since the firmware loses one that is pressed just as its release ends.
    `drums` has each drum's wave, hertz and fades a second. `drop` is an LFO that bends them down.
    """

    def __init__(self, note: "Any", drums: "tuple[tuple[Any, int, int], ...]") -> None:
        self.note = note
        self.fade = note.amplitude
        self.drop: Any = None
        self._wave = note.waveform
        self._drums = drums

    def play(self, hertz: float) -> None:
        """Start a note."""
        note = self.note
        note.waveform = self._wave
        note.frequency = hertz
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
        self.note.frequency = UNHEARD
        if self.drop:  # Which may bring that within hearing.
            self.fade.rate = 30


class Speaker:
    """`output` plays `source`, in which `voices` are the effects, lead, chords, bass and drums.

    `clock` is an LFO in a `source` that is read 30 times a second. With no output there are no
    voices, and it cannot be switched on.
    """

    def __init__(self) -> None:
        self.on = self.running = self.pauses = False
        self.voices: list[Any] = []
        self.amplifier: Any = None
        self.output: Any = None
        self.source: Any = None
        self.clock: Any = None
        self._phase = 0.0

    def set_levels(self, music: float, effects: float) -> None:
        """Set how loud the voices are, from 0 to 1."""
        self.voices[0].fade.scale = effects
        self.voices[1].fade.scale.offset = music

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
                    self._phase = self.clock.phase if self.clock else 0
                    if self.amplifier:
                        self.amplifier.value = True
                except MemoryError:  # The caller may be able to make room.
                    raise
                except Exception as error:  # Each port has its own, and none may stop the game.
                    self.fail(error)
            return False
        # The clock moves with each buffer. Following it puts every note in the right one, however
        # the ticks fall. Without one, every second tick will do.
        before = self._phase
        if self.clock:
            self._phase = self.clock.phase
            return self._phase != before
        self._phase = 1 - before
        return not before

    def pause(self) -> None:
        """Fall silent at once, until the next tick."""
        if self.running:
            self.running = False
            if self.pauses and self.output.playing:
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
        for part in (self.amplifier, self.output, self.source):
            if part:
                part.deinit()
        self.amplifier = self.output = self.source = None

    def fail(self, error: Exception) -> None:
        """Say why there is no sound, and close."""
        print("No sound:", repr(error))
        self.close()

    def start(self) -> None:
        """Start the output, or go on after a pause."""
        if self.output.playing:
            self.output.resume()
        else:
            self.output.play(self.source)

    def stop(self) -> None:
        """Stop the output."""
        self.output.stop()
