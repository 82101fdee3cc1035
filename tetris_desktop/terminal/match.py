"""One game in the terminal, and what each key does to it."""

import secrets

from tetris_core import Game, modes
from tetris_core.handling import Handling
from tetris_desktop.errors import UserError

TICKS_PER_SECOND = 60
_DROP_GUARD_TICKS = 12


class Match:
    """A terminal reports no releases, so each key event is one action."""

    def __init__(self, mode: str, seed: int | None) -> None:
        self.mode = mode
        self._seed = seed
        self._start()

    @property
    def running(self) -> bool:
        """Whether time passes."""
        return not (self.paused or self.game.over)

    def tick(self) -> None:
        """One frame."""
        self._handling.tick()

    def pause(self) -> None:
        """Stop the clock until the player asks to go on."""
        self.paused = not self.game.over
        self._handling.forget()

    def press(self, key: str) -> None:
        """Act on a lower-case character, or on one of blessed's key names."""
        if self.game.over:
            if key in ("r", "KEY_ENTER"):
                self._start()
        elif key in ("p", "KEY_ENTER"):
            if self.paused:
                self.paused = False
            else:
                self.pause()
        elif not self.paused:
            self._steer(key)

    def _steer(self, key: str) -> None:
        match key:
            case "KEY_LEFT" | "a":
                self._handling.shift(-1)
            case "KEY_RIGHT" | "d":
                self._handling.shift(1)
            case "KEY_DOWN" | "s":
                self.game.step_down()
            case "KEY_UP" | "w" | "x":
                self._handling.turn(1)
            case "z":
                self._handling.turn(-1)
            case "c":
                self._handling.hold()
            case " ":
                self._handling.drop()

    def _start(self) -> None:
        seed = secrets.randbits(30) if self._seed is None else self._seed
        game = modes.new_game(self.mode, seed)
        if not isinstance(game, Game):
            raise UserError(
                f"The {self.mode} mode needs held buttons, which a terminal cannot report: "
                "play it in the window, or choose another mode."
            )
        self.game = game
        self.paused = False
        self._handling = Handling(game, _DROP_GUARD_TICKS)
