"""Debounced presses and releases, in the order they happened, from keypad, a stick or a gamepad.

A press counts at its first edge, so it costs no wait. A release counts once the contact has stayed
open for 8 ms, which swallows the bounce of the press and any drop-out while the button is held.
Worn contacts touch again as they part, so one that closes within 20 ms of opening counts only if
it is still closed at 25 ms.
"""

import time
from collections import deque

import keypad
from micropython import const

from hw import ROLES
from hw.clock import elapsed, ticks_ms

if False:
    from typing import Any, Protocol

    class Polled(Protocol):
        """A part that has no queue of its own."""

        unplugged: str

        def read(self, now: int) -> int:
            """A bit for each of its buttons that is down."""


LEFT, RIGHT, UP, DOWN, A, B, START, SELECT, SPARE = range(len(ROLES))
NOTHING = -1
RELEASED = 16  # added to a button's number in an event

_TICKS_MASK = const((1 << 29) - 1)
_OPEN_MS = const(8)
_REBOUND_MS = const(20)
_CLOSED_AGAIN_MS = const(25)


class Buttons:
    """`held` has a bit for each button that is down, and `when` is the time of the last event.

    `opening` marks the held buttons whose contact is open just now. `unplugged` names a part that
    has stopped answering, or is "". `scanner` is a keypad class, and `options` its arguments.
    """

    def __init__(
        self,
        scanner: "Any",
        options: dict,
        roles: "tuple[str, ...]",
        polled: "list[Polled] | None" = None,
    ) -> None:
        self.held = self.opening = self.when = 0
        self.unplugged = ""
        self.polled = polled
        self._scanner, self._options = scanner, options
        self._buttons = [ROLES.index(role) for role in roles]
        self._event = keypad.Event()
        self._stamped = hasattr(self._event, "timestamp")  # Blinka's events are not
        self._unsettled = False  # something is in doubt, so `poll` must take the long way
        self._waiting = False  # `_event` is read but not yet dealt with
        self._closing = 0  # buttons that closed again so soon that it may be a bounce
        self._opened_at = [(ticks_ms() - _REBOUND_MS) & _TICKS_MASK] * len(ROLES)
        self._seen = self._wanted = self._reported = 0  # the polled parts' buttons
        self._changes: deque[int] = deque((), 16)
        self.open()
        self.down_at_start = bool(self._keys.events)
        if polled:
            self.watch(ticks_ms())
            self.down_at_start = self.down_at_start or self._seen > 0

    def open(self) -> None:
        """Start scanning. Buttons that are already down come as presses."""
        keys = self._keys = self._scanner(**self._options)
        if hasattr(keys, "_currently_pressed"):
            # Blinka's reset() makes its old and new states one list, so no key is ever seen again.
            keys.reset = lambda: setattr(keys, "_currently_pressed", [False] * keys.key_count)
        self.queue = keys.events
        self.get_into = keys.events.get_into
        keys.reset()
        time.sleep(0.003)

    def close(self) -> None:
        """Stop scanning and give the pins back, until `open`."""
        self._keys.deinit()

    def poll(self, now: int) -> int:
        """The next event: a button's number, that plus RELEASED, or NOTHING."""
        if self._unsettled:
            return self._settle(now)
        event = self._event
        if not self.get_into(event):
            return self._poll_parts(now) if self.polled else NOTHING
        button = self._buttons[event.key_number]
        when = event.timestamp if self._stamped else now
        if (
            event.pressed
            and not self.held >> button & 1
            and (when - self._opened_at[button]) & _TICKS_MASK >= _REBOUND_MS
        ):
            self.held |= 1 << button
            self.when = when
            return button
        self._unsettled = self._waiting = True
        return self._settle(now)

    def watch(self, now: int) -> None:
        """Look at the stick or gamepad, and keep what it did for `poll`.

        Buttons on pins are queued by the firmware, but these are seen only when asked: call this
        between the steps of anything slow.
        """
        down, unplugged = 0, ""
        for part in self.polled or ():
            down |= part.read(now)
            unplugged = unplugged or part.unplugged
        self.unplugged = unplugged
        if down != self._seen:
            self._seen = down
            self._changes.append(down)

    def forget(self) -> None:
        """Drop all that has happened. A button that is down now has no press and no release."""
        while self.poll(ticks_ms()) != NOTHING:
            pass
        self.held = self.opening = self._closing = 0

    def _settle(self, now: int) -> int:
        event = self._event
        while True:
            if not self._waiting:
                self._waiting = self.get_into(event)
            when = event.timestamp if self._waiting and self._stamped else now
            if self.opening or self._closing:
                settled = self._settled_by(when)
                if settled != NOTHING:
                    return settled
            if not self._waiting:
                break
            self._waiting = False
            button = self._buttons[event.key_number]
            bit = 1 << button
            if not event.pressed:
                self._opened(button, when)
            elif self.held & bit:
                self.opening &= ~bit
            elif (when - self._opened_at[button]) & _TICKS_MASK < _REBOUND_MS:
                self._closing |= bit
            else:
                self.held |= bit
                self.when = when
                return button
        if self.queue.overflowed:
            # A release may be lost. Let go of everything: the rescan takes back what is still down.
            for button in self._buttons:
                self._opened(button, now)
            self.queue.clear()
            self._keys.reset()
        self._unsettled = self.opening | self._closing > 0
        return self._poll_parts(now) if self.polled else NOTHING

    def _opened(self, button: int, when: int) -> None:
        bit = 1 << button
        self.opening |= self.held & bit
        self._closing &= ~bit
        self._opened_at[button] = when

    def _settled_by(self, now: int) -> int:
        for button in self._buttons:
            bit = 1 << button
            if self.opening & bit:
                if elapsed(now, self._opened_at[button]) >= _OPEN_MS:
                    self.opening ^= bit
                    self.held &= ~bit
                    self.when = self._opened_at[button]
                    return button + RELEASED
            elif self._closing & bit and elapsed(now, self._opened_at[button]) >= _CLOSED_AGAIN_MS:
                self._closing ^= bit
                self.held |= bit
                self.when = (self._opened_at[button] + _CLOSED_AGAIN_MS) & _TICKS_MASK
                return button
        return NOTHING

    def _poll_parts(self, now: int) -> int:
        if self._wanted == self._reported and not self._changes:
            self.watch(now)
        while self._wanted != self._reported or self._changes:
            if self._wanted == self._reported:
                self._wanted = self._changes.popleft()
                continue
            released = self._reported & ~self._wanted  # these go first
            changed = released or self._wanted ^ self._reported
            button = 0
            while not changed >> button & 1:
                button += 1
            bit = 1 << button
            self._reported ^= bit
            if self.held & bit == released & bit:  # else a button on a pin has done it already
                self.held ^= bit
                self.opening &= ~bit
                self.when = now
                return button + RELEASED if released else button
        return NOTHING
