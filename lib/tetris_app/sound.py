"""The screens' names for the sound."""

from tetris_app.audio import sound
from tetris_app.audio.sound import *  # noqa: F403


class Sound(sound.Sound):  # type: ignore[no-redef]
    hush = rest = sound.Sound.mute

    def rewind(self) -> None:
        self.choose_tune(0)
