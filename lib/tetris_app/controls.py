"""Buttons to moves in a modern game, with gestures for the buttons that a board lacks."""

from micropython import const

from hw.clock import elapsed
from hw.input.buttons import DOWN, LEFT, NOTHING, RIGHT, SELECT, UP, A, B
from hw.input.repeat import NEVER, Repeat
from tetris_app import settings
from tetris_core.finesse import Finesse
from tetris_core.handling import Handling

if False:
    from tetris_app.app import App
    from tetris_app.chord import Chord
    from tetris_core import Game

_TAP_MS = const(150)  # the longest tap of a double tap, and the longest gap after it
_LONG_PRESS_MS = const(400)


class Controls:
    """An action has the number of the button that usually does it: UP is hard drop, SELECT hold.

    `press`, `work` and `tick` return whether the game changed.
    """

    def __init__(self, app: "App", game: "Game", chord: "Chord") -> None:
        get = app.settings.get
        self.game = game
        self._buttons = app.buttons
        self.chord = chord
        self.actions = app.settings.actions()
        self.left = app.settings.button_for(LEFT)
        self.right = app.settings.button_for(RIGHT)
        self.handling = Handling(game, get(settings.GUARD) * 60 // 1000)
        self.finesse = Finesse(game, B in app.labels, get(settings.DELAY) != NEVER)
        self.repeat = Repeat(get(settings.DELAY), get(settings.INTERVAL))
        self._soft_factor = get(settings.SOFT_DROP)
        self.hard_drop = get(settings.HARD_DROP)
        self._double_tap = self.hard_drop and UP not in app.labels
        self._long_press = SELECT not in app.labels
        self._pieces = game.pieces
        self._down_at = self.tapped_at = self._rotate_at = -1
        game.soft_drop(0)  # it may have been held when the game was paused

    def press(self, button: int) -> bool:
        action = self.actions[button]
        when = self._buttons.when
        tapped_at = self.tapped_at
        self._down_at = self.tapped_at = -1
        changed = False
        if action <= RIGHT:
            self.finesse.press()
            self.repeat.start(button, when)
            changed = self.handling.shift(-1 if action == LEFT else 1)
        elif action == A or action == B:
            self.finesse.press()
            self._rotate_at = when if action == A and self._long_press else -1
            changed = self.handling.turn(1 if action == A else -1)
        elif action == SELECT:
            changed = self.handling.hold()
        elif action == UP:
            changed = bool(self.hard_drop) and self.handling.drop()
        elif action == DOWN:
            if tapped_at >= 0 and elapsed(when, tapped_at) <= _TAP_MS:
                changed = self.handling.drop()
            else:
                self._down_at = when
                self.game.soft_drop(self._soft_factor)
        return changed and self._changed()

    def release(self, button: int) -> None:
        action = self.actions[button]
        when = self._buttons.when
        if button == self.repeat.button:
            other = self.left + self.right - button
            self.repeat.start(other if self._buttons.held >> other & 1 else NOTHING, when)
        elif action == A:
            self._rotate_at = -1
        elif action == DOWN:
            self.game.soft_drop(0)
            if self._double_tap and self._down_at >= 0 and elapsed(when, self._down_at) < _TAP_MS:
                self.tapped_at = when

    def work(self, now: int) -> bool:
        """Carry out what a held button has come to mean."""
        if self.chord.forming:
            self._rotate_at = -1
            return False
        if self._rotate_at >= 0 and elapsed(now, self._rotate_at) >= _LONG_PRESS_MS:
            self._rotate_at = -1
            return self.handling.hold() and self._changed()
        repeat = self.repeat
        if repeat.button < 0 or self._buttons.opening >> repeat.button & 1 or not repeat.due(now):
            return False
        columns = 1 if repeat.interval_ms else 9
        columns = -columns if repeat.button == self.left else columns
        return self.handling.slide(columns) and self._changed()

    def tick(self) -> bool:
        return self.handling.tick() and self._changed()

    def _changed(self) -> bool:
        game = self.game
        self.finesse.tick()
        if game.pieces != self._pieces:
            # What is still held was meant for the piece that locked, not for the next.
            self._pieces = game.pieces
            self._down_at = self.tapped_at = self._rotate_at = -1
            game.soft_drop(0)
        return True
