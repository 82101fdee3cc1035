"""Buttons to moves in a modern game, with gestures for the buttons that a board lacks."""

from micropython import const

from hw.clock import elapsed, ticks_ms
from hw.input.buttons import DOWN, LEFT, NOTHING, RIGHT, SELECT, UP, A, B
from hw.input.repeat import NEVER, Repeat
from tetris_app.store import settings
from tetris_core import moves
from tetris_core.finesse import Finesse
from tetris_core.handling import Handling

if False:
    from tetris_app.app import App
    from tetris_app.play.chord import Chord
    from tetris_core import Game

_TAP_MS = const(150)  # the longest tap of a double tap, and the longest gap after it
_LONG_PRESS_MS = const(400)


class Controls:
    """An action has the number of the button that usually does it: UP is hard drop, SELECT hold."""

    def __init__(self, app: "App", game: "Game", chord: "Chord") -> None:
        get = app.settings.get
        self._game = game
        self._buttons = app.buttons
        self._chord = chord
        self._actions = app.settings.actions()
        self._left = app.settings.button_for(LEFT)
        self._right = app.settings.button_for(RIGHT)
        self._down = app.settings.button_for(DOWN)
        self._handling = Handling(game, get(settings.GUARD) * 60 // 1000)
        self._finesse = Finesse(game, B in app.labels, get(settings.DELAY) != NEVER)
        self._repeat = Repeat(get(settings.DELAY), get(settings.INTERVAL))
        self._soft_drop = moves.HELD + get(settings.SOFT_DROP)
        self._hard_drop = get(settings.HARD_DROP)
        self._double_tap = self._hard_drop and UP not in app.labels
        self._long_press = SELECT not in app.labels
        self._pieces = game.pieces
        self._blocked = False  # the held direction is waiting for a gap
        self._down_at = self._tapped_at = self._rotate_at = -1
        for button in self._left, self._right:
            if app.buttons.held >> button & 1:
                self._repeat.start(button, ticks_ms())

    def charge(self, button: int) -> None:
        """A button went down before play began. A direction's delay runs from now."""
        if self._actions[button] <= RIGHT:
            self._repeat.start(button, self._buttons.when)

    def begin(self) -> None:
        """Play starts: a direction that is down acts at once."""
        self._game.play(self._soft_drop if self._buttons.held >> self._down & 1 else moves.HELD)
        held = self._buttons.held
        if self._repeat.button >= 0:
            self._finesse.press()
            if not self.work(ticks_ms()):
                self._slide(1)
        elif (held >> self._left ^ held >> self._right) & 1:  # repeats are off
            self._finesse.press()
            self._handling.shift(1 if held >> self._right & 1 else -1)

    def press(self, button: int) -> None:
        action = self._actions[button]
        when = self._buttons.when
        handling = self._handling
        tapped_at = self._tapped_at
        self._down_at = self._tapped_at = -1
        if action <= RIGHT:
            self._finesse.press()
            self._repeat.start(button, when)
            self._blocked = not handling.shift(1 if action else -1) and self._game.falling
        elif action == A or action == B:
            self._finesse.press()
            self._rotate_at = when if action == A and self._long_press else -1
            direction = 1 if action == A else -1
            handling.turn(direction)
            if self._game.rules.turns_at_spawn:
                handling.held_turn = direction
        elif action == SELECT:
            handling.hold()
        elif action == UP:
            if self._hard_drop:
                handling.drop()
        elif action == DOWN:
            if tapped_at >= 0 and elapsed(when, tapped_at) <= _TAP_MS:
                handling.drop()
            else:
                self._down_at = when
                self._game.play(self._soft_drop)
        if self._game.pieces != self._pieces:
            self._moved()

    def release(self, button: int) -> None:
        action = self._actions[button]
        when = self._buttons.when
        if button == self._repeat.button:
            other = self._left + self._right - button
            self._repeat.start(other if self._buttons.held >> other & 1 else NOTHING, when)
            self._blocked = False
        elif action == A or action == B:
            self._rotate_at = -1
            self._handling.held_turn = 0
        elif action == DOWN:
            self._game.play(moves.HELD)
            if self._double_tap and self._down_at >= 0 and elapsed(when, self._down_at) < _TAP_MS:
                self._tapped_at = when

    def work(self, now: int) -> bool:
        """Carry out what a held button has come to mean. Returns whether the game changed."""
        if self._chord.forming:
            self._rotate_at = -1
            return False
        if self._rotate_at >= 0 and elapsed(now, self._rotate_at) >= _LONG_PRESS_MS:
            self._rotate_at = -1
            return self._handling.hold() and self._moved()
        repeat = self._repeat
        if repeat.button < 0 or self._buttons.opening >> repeat.button & 1 or not repeat.due(now):
            return False
        return self._slide(1 if repeat.interval_ms else 9)

    def tick(self) -> None:
        self._finesse.tick()  # for the presses since the last frame, which did not wait for it
        if self._handling.tick():
            self._moved()
            if self._blocked and not self._chord.forming:  # or the piece could fall past the gap
                self._slide(1)

    def _slide(self, columns: int) -> bool:
        moved = self._handling.slide(-columns if self._repeat.button == self._left else columns)
        self._blocked = not moved
        return moved and self._moved()

    def _moved(self) -> bool:
        game = self._game
        self._finesse.tick()
        if game.pieces != self._pieces:
            # What is still held was meant for the piece that locked, not for the next.
            self._pieces = game.pieces
            self._down_at = self._tapped_at = self._rotate_at = -1
            self._blocked = False
            game.play(moves.HELD)
        return True
