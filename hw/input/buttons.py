"""Debounced presses and releases, in the order they happened, from keypad and the stick.

A press counts at its first edge, so it costs no wait. A release counts only once the contact has
stayed open, which swallows the bounce of both edges and any drop-out while the button is held.
"""

import time

import keypad
from micropython import const

from hw import ROLES
from hw.clock import elapsed

if False:
    from hw.input.stick import Stick

LEFT, RIGHT, UP, DOWN, A, B, START, SELECT, SPARE = range(len(ROLES))
NOTHING = -1
RELEASED = 16  # added to a button's number in an event

_SETTLE_MS = const(8)


class Buttons:
    """`held` has a bit for each button that is down, and `when` is the time of the last event.

    `lifting` marks the held buttons whose contact is open just now.
    """

    def __init__(
        self,
        keys: "keypad.Keys | keypad.ShiftRegisterKeys",
        roles: "tuple[str, ...]",
        stick: "Stick | None" = None,
    ) -> None:
        self.held = self.lifting = self.when = 0
        self.keys = keys
        self.queue = keys.events
        self.get_into = keys.events.get_into
        self._buttons = [ROLES.index(role) if role else NOTHING for role in roles]
        self.event = keypad.Event()
        self._stamped = hasattr(self.event, "timestamp")  # Blinka's events are not
        self._waiting = False  # `_event` is read but not yet dealt with
        self._lifted_at = [0] * len(ROLES)
        self.stick = stick
        self.tilted = NOTHING
        keys.reset()  # reports the buttons that are already down
        time.sleep(0.003)
        self.down_at_start = bool(keys.events)

    def poll(self, now: int) -> int:
        """The next event: a button's number, that plus RELEASED, or NOTHING."""
        event = self.event
        while True:
            if not self._waiting:
                self._waiting = self.get_into(event)
            when = event.timestamp if self._waiting and self._stamped else now
            if self.lifting:
                button = self._settled(when)
                if button >= 0:
                    return button + RELEASED
            if not self._waiting:
                break
            self._waiting = False
            button = self._buttons[event.key_number]
            if button < 0:
                continue
            bit = 1 << button
            if not event.pressed:
                self._lift(button, when)
            elif self.held & bit:
                self.lifting &= ~bit
            else:
                self.held |= bit
                self.when = when
                return button
        if self.queue.overflowed:
            self._recover(now)
        return self._poll_stick(self.stick, now) if self.stick else NOTHING

    def _lift(self, button: int, when: int) -> None:
        self.lifting |= self.held & 1 << button
        self._lifted_at[button] = when

    def _settled(self, now: int) -> int:
        for button in range(len(ROLES)):
            bit = 1 << button
            if self.lifting & bit and elapsed(now, self._lifted_at[button]) >= _SETTLE_MS:
                self.lifting ^= bit
                self.held ^= bit
                self.when = self._lifted_at[button]
                return button
        return NOTHING

    def _recover(self, now: int) -> None:
        # A release may be lost. Let go of everything: the rescan takes back what is still down.
        for button in self._buttons:
            if button >= 0:
                self._lift(button, now)
        self.queue.clear()
        self.keys.reset()

    def _poll_stick(self, stick: "Stick", now: int) -> int:
        old = self.tilted
        tilted = stick.direction(now)
        if tilted == old:
            return NOTHING
        self.when = now
        if old >= 0:
            self.tilted = NOTHING
            self.held &= ~(1 << old)
            return old + RELEASED
        self.tilted = tilted
        self.held |= 1 << tilted
        return tilted
