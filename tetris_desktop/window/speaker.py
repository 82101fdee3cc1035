"""Plays the board's sound as it is made."""

import sys

import pygame

from tetris_desktop.sim import Simulator

_CHUNK_MS, _MOST_MS = 30, 150


class Speaker:
    """Silent if the board or this computer has none."""

    def __init__(self, sim: Simulator) -> None:
        self._channel = None
        self._waiting = b""
        audio = sim.audio
        self._bytes_per_ms = audio.sample_rate * audio.channels * 2 // 1000
        if sim.wiring and sim.wiring.audio:
            try:
                pygame.mixer.init(audio.sample_rate, -16, audio.channels, 512, allowedchanges=0)
                self._channel = pygame.mixer.Channel(0)
            except pygame.error as error:
                print(f"No sound: {error}", file=sys.stderr)

    def play(self, sound: bytes) -> None:
        """Play this after what came before."""
        if not self._channel:
            return
        chunk = _CHUNK_MS * self._bytes_per_ms
        self._waiting = (self._waiting + sound)[-_MOST_MS * self._bytes_per_ms :]
        if len(self._waiting) >= chunk and not self._channel.get_queue():
            # Starting with some silence leaves slack for a late frame.
            lead_in = b"" if self._channel.get_busy() else bytes(chunk)
            self._channel.queue(pygame.mixer.Sound(buffer=lead_in + self._waiting))
            self._waiting = b""
