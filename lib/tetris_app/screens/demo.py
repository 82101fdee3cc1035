"""The computer plays while the title is left alone."""

from micropython import const

from tetris_app import loader
from tetris_app.screen import Screen
from tetris_core import Game
from tetris_core.player import Player

if False:
    from tetris_app.app import App

_LAST_LEVEL = const(7)  # beyond this, gravity could land a piece before it is in place
_CAPTION = (b"DEMO", b"PUSH A", b"BUTTON")


class Demo(Screen):
    """Silent, and sets no records. Any button goes back to the title."""

    def __init__(self, app: "App", _: None) -> None:
        super().__init__(app)
        self.game = Game(app.new_seed())
        self.player = Player(self.game)
        self._planned = False
        self.stage = loader.stage_class()(self, self.game, quiet=True)
        self.stage.call_outs.rest(_CAPTION)

    def press(self, button: int) -> None:
        self.app.go("title")

    def work(self, now: int) -> bool:
        if self._planned or not self.game.falling:
            return False
        self._planned = self.player.think()
        return True

    def tick(self) -> None:
        game = self.game
        pieces = game.pieces
        if not game.falling:
            self.player.think()  # about the next piece, a slice a frame
        elif self._planned and game.ticks & 1:
            self.player.move()
            self.stage.follow()
        if game.tick():
            self.stage.follow()
        self._planned = self._planned and game.pieces == pieces
        self.stage.tick()
        if game.over or game.level > _LAST_LEVEL:
            self.app.go("demo")


SCREEN = Demo
