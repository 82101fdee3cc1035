"""Three synthio voices, played straight into the board's audio output."""

if False:
    from typing import Any

# synthio fills 256 frames at a time. At this rate they last 33 ms, which outlasts a slice of
# painting plus a garbage collection, and is exactly two 60 Hz ticks, which keeps the beat even.
SAMPLE_RATE = 7680
DRAIN_MS = 67  # How long a change takes to pass through both buffers.


class Speaker:
    """An audio output, off at first. Any fault is printed and leaves it off for good.

    `voices` holds three `synthio.Note`s, two mellow and then one buzzy, or nothing if there is no
    output. They are always pressed: set their `frequency` and `amplitude`. (The firmware loses a
    note that is pressed again just as its release ends, so none is ever released.)
    """

    def __init__(self, audio: "tuple[str, tuple[Any, ...], Any] | None") -> None:
        self.on = False
        self.voices: list[Any] = []
        self.synth: Any = None
        self.output: Any = None
        self.amplifier: Any = None
        if audio:
            try:
                from hw.speaker_open import open_speaker

                open_speaker(self, *audio)
            except Exception as error:  # Each port has its own errors, and none may stop the game.
                self._fail(error)

    def switch(self, on: bool) -> None:
        """Start or stop the synthesis and the amplifier."""
        if on == self.on or not self.output:
            return
        try:
            if on:
                self.output.play(self.synth)
            if self.amplifier:
                self.amplifier.value = on
            if not on:
                self.output.stop()
            self.on = on
        except Exception as error:
            self._fail(error)

    def close(self) -> None:
        """Fall silent and give the pins back."""
        if self.amplifier:
            self.amplifier.value = False
        for part in (self.amplifier, self.output, self.synth):
            if part:
                part.deinit()
        self.on = False
        self.amplifier = self.output = self.synth = None

    def _fail(self, error: Exception) -> None:
        print("No sound:", repr(error))
        self.close()
