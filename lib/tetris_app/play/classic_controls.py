"""Buttons to a classic game, which reads them once a frame and does its own repeating."""

from tetris_core import moves
from tetris_core.classic import CCW, CW, DOWN, LEFT, RIGHT

if False:
    from tetris_app.app import App
    from tetris_app.play.chord import Chord
    from tetris_core.classic import Classic

_BITS = (LEFT, RIGHT, 0, DOWN, CW, CCW, 0, 0, 0)  # by action


class Controls:
    """The counterpart of the modern game's. A tap that falls between two frames still counts."""

    def __init__(self, app: "App", game: "Classic", chord: "Chord") -> None:
        self._game = game
        self._buttons = app.buttons
        self._chord = chord
        self._bits = [_BITS[action] for action in app.settings.actions()]
        self._held = self._tapped = self._seen = 0

    def charge(self, button: int) -> None:
        """The classic game's own delay begins when play does."""

    def begin(self) -> None:
        """Play starts: a direction that is down counts as pressed anew."""
        for button in range(len(self._bits)):
            if self._buttons.held >> button & 1:
                self._held |= self._bits[button] & (LEFT | RIGHT | DOWN)
        self._tapped = self._seen = self._held

    def press(self, button: int) -> None:
        self._held |= self._bits[button]
        self._tapped |= self._bits[button]

    def release(self, button: int) -> None:
        self._held &= ~self._bits[button]

    def work(self, now: int) -> bool:
        return False

    def tick(self) -> None:
        # A button let go and pressed again within a frame must be seen up before it is seen down.
        again = self._tapped & self._seen
        self._seen = 0 if self._chord.forming else (self._held | self._tapped) & ~again
        self._tapped = again
        self._game.play(moves.HELD + self._seen)
        self._game.tick()
