"""The computer plays while the title is left alone."""

from micropython import const

from tetris_app.play.stage import Stage
from tetris_app.ui.screen import Screen
from tetris_core import modes
from tetris_core.player import Player

if False:
    from tetris_app.app import App

_LAST_LEVEL = const(7)  # beyond this, gravity could land a piece before it is in place
_CAPTION = (b"DEMO", b"PUSH A", b"BUTTON")


class Demo(Screen):
    """Silent, and sets no records. Any button goes back to the title."""

    def __init__(self, app: "App", _: None) -> None:
        super().__init__(app)
        self.game = modes.new_game("marathon", app.new_seed(), length=0)
        self.game.rules.note = _CAPTION
        self._player = Player(self.game)
        self._planned = False
        self.stage = Stage(self, self.game, quiet=True)

    def press(self, button: int) -> None:
        self.app.go("title")

    def unplugged(self, part: str) -> None:
        self.app.go("title")

    def work(self, now: int) -> bool:
        if not self._planned and self.game.falling:
            self._planned = self._player.think()
        return False

    def think(self) -> bool:
        return not self._planned and self.game.falling

    def tick(self) -> None:
        game = self.game
        pieces = game.pieces
        if not game.falling:
            self._player.think()  # about the next piece, a slice a frame
        elif self._planned and game.ticks & 1:
            self._player.move()
            self.stage.follow()
        game.tick()
        self._planned = self._planned and game.pieces == pieces
        if game.over or game.level > _LAST_LEVEL:
            self.app.go("demo")

    def after_tick(self) -> None:
        self.stage.tick()


SCREEN = Demo
