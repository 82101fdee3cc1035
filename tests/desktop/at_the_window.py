"""A player at the window, on SDL's dummy display and a clock that only the player moves."""

from types import SimpleNamespace

import pygame
import pytest
from PIL import Image

from tetris_desktop import cli, save_file, session, window

_LONGEST_FRAME_MS = 100


def post(kind, **details):
    pygame.event.post(pygame.Event(kind, details))


def key(name, kind=pygame.KEYDOWN, code=None):
    """`code` is what the layout makes of the key, if that is not its US meaning."""
    place = getattr(pygame, "KSCAN_" + name.upper())
    post(kind, key=code or pygame.key.key_code(name), scancode=place)


def tap(names):
    for name in names.split():
        key(name)
        key(name, pygame.KEYUP)


def picture():
    surface = pygame.display.get_surface()
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


@pytest.fixture
def in_window(tmp_path, monkeypatch):
    """`in_window(words)` decorates a generator, and runs that command with it as the player.

    The player is given the simulator, and yields the milliseconds to wait. The window is closed
    when it returns. The decorated name is then the exit status.
    """
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(save_file, "default_path", lambda board: tmp_path / f"own-{board}.nvm")
    clock = SimpleNamespace(ms=0, monotonic=lambda: clock.ms / 1000)
    monkeypatch.setattr(session, "time", clock)
    show = window.play

    def frames(player):
        for ms in player:
            yield 0  # for what has just been posted
            yield from (min(left, _LONGEST_FRAME_MS) for left in range(ms, 0, -_LONGEST_FRAME_MS))
        post(pygame.QUIT)
        yield 0

    def run(words, player):
        def show_to_player(opened, **options):
            steps = frames(player(opened.sim))

            def wait(_):
                clock.ms += next(steps)
                return pygame.event.poll()

            monkeypatch.setattr(pygame.event, "wait", wait)
            show(opened, **options)

        monkeypatch.setattr(window, "play", show_to_player)
        return cli.main(words.split())

    return lambda words: lambda player: run(words, player)
