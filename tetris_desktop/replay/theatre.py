"""Shows a replay on a simulated board, through a screen built on the game's own Stage."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from tetris_desktop.errors import UserError
from tetris_desktop.replay.playback import Playback
from tetris_desktop.sim import Simulator

LEGEND = (("Space, P", "Pause"), ("Right, D", "Faster"))

_BOARD = "pybadge"
_FASTER = 4
_PAUSED = (b"PAUSED", b"", b"")
_END = (b"END OF", b"REPLAY", b"")


@contextmanager
def showing(playback: Playback, listen: bool = False) -> Iterator[Simulator]:
    """A simulator on which `playback` goes on from where it is, as time passes."""
    with Simulator(_BOARD, listen=listen) as sim:
        sim.on_app.append(lambda app: app.go(_screen_class(), playback))
        if sim.start():
            yield sim
        if sim.stopped:
            raise UserError(f"The game stopped. {sim.failure}")


def _screen_class() -> type:
    # The app's modules exist only inside a running simulator.
    screen: Any = import_module("tetris_app.ui.screen").Screen
    stage_class = import_module("tetris_app.play.stage").Stage
    buttons = import_module("hw.input.buttons")

    class ReplayScreen(screen):
        nap_s = 0.004

        def __init__(self, app: Any, playback: Playback) -> None:
            super().__init__(app)
            self._playback = playback
            self._paused = False
            self._resting = None
            self.stage = stage_class(self, playback.game)
            app.playing = True
            app.choose_tune(playback.game.rules.mood)
            app.sound.music(True)

        def press(self, button: int) -> None:
            if button in (buttons.START, buttons.UP) and not self._playback.done:
                call_outs = self.stage.call_outs
                self._paused = not self._paused
                self._resting, words = call_outs.resting, self._resting
                call_outs.rest(_PAUSED if self._paused else words, True)
                self.app.sound.music(not self._paused)

        def tick(self) -> None:
            self.app.idle_ticks = 0  # watching takes no presses
            if self._paused:
                return
            for _ in range(_FASTER if self.app.buttons.held >> buttons.RIGHT & 1 else 1):
                if self._playback.done:
                    self.stage.call_outs.rest(_END)
                    self.app.sound.music(False)
                else:
                    self._playback.frame(self.stage.follow)
                self.stage.tick()

    return ReplayScreen
