"""Play, from the countdown to the last piece."""

from micropython import const

from hw.input.buttons import A, B
from tetris_app.audio import cues
from tetris_app.play.chord import Chord
from tetris_app.play.stage import Stage
from tetris_app.play.walls import RAINBOW
from tetris_app.ui.screen import Screen
from tetris_core import Game

if False:
    from typing import Any

    from tetris_app.app import App

_COUNT_TICKS = const(30)  # for each numeral
_ENDING_TICKS = const(66)  # the length of the jingle
_QUIET_TICKS = const(24)  # with no press, after which a press is no longer one of a frantic run
_FRANTIC_TICKS = const(120)  # after the end: presses that go on for longer mean to skip
_AHEAD_TICKS = const(80)  # an earlier press, as between rounds, is not meant for the next piece
_ENDINGS = ((b"GAME", b"OVER", b""), (b"FINISH!", b"", b""))
_NEW_BEST = (b"NEW", b"BEST!", b"")
_RECORD = (b"TOP", b"FIVE!", b"")


class Play(Screen):
    """Plays the app's game, at once or after a countdown."""

    nap_s = 0.001

    def __init__(self, app: "App", count_down: bool) -> None:
        super().__init__(app)
        game = self.game = app.game
        app.paused = False
        self._chord = Chord(app.buttons, app.labels)
        if isinstance(game, Game):
            from tetris_app.play.controls import Controls
        else:
            from tetris_app.play.classic_controls import Controls  # type: ignore[assignment]
        self._controls: Any = Controls(app, game, self._chord)
        self.stage = Stage(self, game)
        self._think = game.rules.work
        self._link = app.link if game.rules.needs_cable else None
        self._countdown = 3 * _COUNT_TICKS if count_down else 0
        self._ending = self._quiet = 0  # ticks since the end, and since the last press after it
        app.choose_tune(game.rules.mood)
        if not game.over:  # else this screen made way for the save, and is back for the ending
            self._count()

    def press(self, button: int) -> None:
        if self.app.playing and self.game.wait < _AHEAD_TICKS:
            self._controls.press(button)
            self._follow()
        elif self.game.over:
            if self._quiet >= _QUIET_TICKS or self._ending >= _FRANTIC_TICKS:
                self._leave()
            self._quiet = 0
        elif (button == A or button == B) and not (self.app.playing or self._link):
            self._countdown = 0
            self._count()
        else:
            self._controls.charge(button)
        self._chord.press(button)

    def release(self, button: int) -> None:
        self._chord.release(button)
        self._controls.release(button)

    def work(self, now: int) -> bool:
        if self._chord.forming and self._chord.complete(now):
            self.pause()
        elif self.app.playing and self._controls.work(now):
            self._follow()
            return True
        return False

    def think(self) -> bool:
        return self.app.playing and self._think(self.game)

    def tick(self) -> None:
        if self._link and self._link.holds_up(self):
            pass
        elif self.app.playing:
            self._controls.tick()
            self._follow()
        elif self.game.over:
            self._end()
        else:
            self._countdown -= 1
            self._count()

    def after_tick(self) -> None:
        self.stage.tick()

    def pause(self) -> None:
        if not self.game.over:
            self.app.go("pause")

    def hold(self) -> None:
        """Stop for a rival who cannot play. The countdown begins at the next tick that is run."""
        if self._countdown <= 3 * _COUNT_TICKS:
            self._countdown = 3 * _COUNT_TICKS + 1
            self.app.playing = False
            self.app.sound.music(False)
            self.stage.well.draw_numeral(0)

    def unplugged(self, part: str) -> None:
        if part:
            self.pause()

    def _follow(self) -> None:
        self.stage.follow()
        if self.game.over:
            app = self.app
            app.playing = False
            app.sound.music(False)
            app.finish_game()

    def _count(self) -> None:
        if self._countdown % _COUNT_TICKS:
            return
        self.stage.well.draw_numeral(self._countdown // _COUNT_TICKS)
        if self._countdown:
            self.app.sound.play(cues.COUNT)
        else:
            self.app.playing = True
            self.app.sound.music(True)
            self._controls.begin()

    def _end(self) -> None:
        self._quiet += 1
        if not self.stage.well.settled():
            return
        game, stage, place = self.game, self.stage, self.app.place
        if not self._ending:
            self.app.sound.play(cues.WIN if game.won else cues.GAME_OVER)
            words = _ENDINGS[game.won] if place < 0 else _RECORD if place else _NEW_BEST
            stage.call_outs.rest(words, True)
            if not place:
                stage.celebrate(cues.RECORD, RAINBOW, 0xFFFFFF, 4)
        if not game.won and self._ending < 42 and not self._ending & 1:
            stage.well.grey_row(self._ending >> 1)
        self._ending += 1
        # Frantic presses must not fall on the next screen either, so it waits for them to stop.
        missed_puzzle = game.rules.solves and not game.won
        if self._quiet >= _QUIET_TICKS and (missed_puzzle or self._ending >= _ENDING_TICKS):
            self._leave()

    def _leave(self) -> None:
        self.app.go("results" if self.app.place < 0 else "initials", self.app.place)


SCREEN = Play
