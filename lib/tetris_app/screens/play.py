"""Play, from the countdown to the last piece."""

from micropython import const

from tetris_app import loader, sound
from tetris_app.chord import Chord
from tetris_app.screen import Screen

if False:
    from tetris_app.app import App

_COUNT_TICKS = const(30)  # for each numeral
_ENDING_TICKS = const(66)  # the length of the jingle
_ENDINGS = ((b"GAME", b"OVER", b""), (b"FINISH!", b"", b""))


class Play(Screen):
    """Plays the app's game, at once or after a countdown."""

    def __init__(self, app: "App", count_down: bool) -> None:
        super().__init__(app)
        self.nap_s = 0.003
        game = self.game = app.game
        self.chord = Chord(app.buttons, app.labels)
        controls = loader.load(".classic_controls" if game.mode == "classic" else ".controls")
        self._controls = controls.Controls(app, game, self.chord)
        self.stage = loader.stage_class()(self, game)
        self._countdown = 3 * _COUNT_TICKS if count_down else 0
        self._ending = 0
        self._count()

    def press(self, button: int) -> None:
        self.chord.press(button)
        if self.app.playing and self._controls.press(button):
            self._follow()

    def release(self, button: int) -> None:
        self.chord.release(button)
        self._controls.release(button)

    def work(self, now: int) -> bool:
        app = self.app
        if self.chord.forming and self.chord.complete(now) and not self.game.over:
            app.sound.music(False)
            app.go("pause")
        elif app.playing and self._controls.work(now):
            self._follow()
        return False

    def tick(self) -> None:
        if self.app.playing:
            if self._controls.tick():
                self._follow()
        elif self._countdown:
            self._countdown -= 1
            self._count()
        elif self.stage.well.settled():
            self._end()
        self.stage.tick()

    def _follow(self) -> None:
        self.stage.follow()
        if self.game.over:
            self.app.playing = False
            self.app.sound.music(False)

    def _count(self) -> None:
        if self._countdown % _COUNT_TICKS:
            return
        self.stage.well.draw_numeral(self._countdown // _COUNT_TICKS)
        if self._countdown:
            self.app.sound.play(sound.SELECT)
        else:
            self.app.playing = True
            self.app.sound.music(True)

    def _end(self) -> None:
        # Long enough that the last frantic presses do not fall on the results.
        won = self.game.won
        if not self._ending:
            self.app.sound.play(sound.WIN if won else sound.GAME_OVER)
            self.stage.call_outs.rest(_ENDINGS[won], True)
        elif self._ending == _ENDING_TICKS:
            self.app.go("results")
        if not won and self._ending < 42 and not self._ending & 1:
            self.stage.well.grey_row(self._ending >> 1)
        self._ending += 1


SCREEN = Play
