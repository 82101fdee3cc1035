"""Buttons to a classic game, which reads them once a frame and does its own repeating."""

from tetris_core.classic import CCW, CW, DOWN, LEFT, RIGHT

if False:
    from tetris_app.app import App
    from tetris_app.chord import Chord
    from tetris_core.classic import Classic

_BITS = (LEFT, RIGHT, 0, DOWN, CW, CCW, 0, 0, 0)  # by action


class Controls:
    """The counterpart of the modern game's. A tap that falls between two frames still counts."""

    def __init__(self, app: "App", game: "Classic", chord: "Chord") -> None:
        self.game = game
        self.chord = chord
        self.bits = [_BITS[action] for action in app.settings.actions()]
        self.held = self._tapped = self._seen = 0

    def press(self, button: int) -> bool:
        self.held |= self.bits[button]
        self._tapped |= self.bits[button]
        return False

    def release(self, button: int) -> None:
        self.held &= ~self.bits[button]

    def work(self, now: int) -> bool:
        return False

    def tick(self) -> bool:
        # A button let go and pressed again within a frame must be seen up before it is seen down.
        again = self._tapped & self._seen
        self._seen = 0 if self.chord.forming else (self.held | self._tapped) & ~again
        self._tapped = again
        return self.game.tick(self._seen)
