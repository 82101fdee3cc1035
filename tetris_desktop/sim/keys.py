"""The buttons and the stick, and a `keypad` that scans them as the firmware does."""

import heapq
import itertools
import math
from collections import deque
from collections.abc import Sequence
from types import ModuleType
from typing import Any

from tetris_desktop.sim.pins import Pin, Pins, PinUser
from tetris_desktop.sim.sandbox import module

CENTRE = 32768
_FLOATING = 12000  # what a pin with nothing on it might read
_TILTS = {"left": (0, 0), "right": (0, 65535), "up": (1, 0), "down": (1, 65535)}  # axis, reading


class Controls:
    """What the player's hands are doing. `due` is the time of the next scan that sees a change.

    A change is seen at the first whole millisecond after it.
    """

    def __init__(self, pins: Pins, held: Sequence[str], loose: set[str]) -> None:
        self.held = list(held)  # roles, oldest first
        self.due = math.inf
        self.scanners: list[_Scanner] = []
        self.roles: dict[Pin | int, str] = {}  # by pin, or by bit of the shift register
        self.pressed_level = False
        self._pins = pins
        self._loose = loose
        self._axes: Sequence[Pin] = ()
        self._flip: str | None = None
        self._position = CENTRE, CENTRE
        self._edges: list[tuple[float, int, str, bool]] = []
        self._order = itertools.count()

    def connect(self, wiring: Any) -> None:
        """Wire the controls up as an `hw.wiring.Wiring` says."""
        for role, where in wiring.row.get("keys", {}).items():
            self.roles[self._pins.named[where] if isinstance(where, str) else where] = role
        self.pressed_level = wiring.row.get("pressed", "shift" in wiring.row)
        self._axes, self._flip = wiring.stick or (), wiring.row.get("flip")
        self._tilt_as_held()

    def schedule(self, ms: float, role: str, down: bool) -> None:
        """Move a button at `ms`."""
        heapq.heappush(self._edges, (ms, next(self._order), role, down))
        self.due = min(self.due, math.floor(ms) + 1)

    def move(self, role: str, down: bool) -> None:
        """Move a button, without a scan."""
        if role in self.held:
            self.held.remove(role)
        if down:
            self.held.append(role)
        if role in _TILTS:
            self._tilt_as_held()

    def tilt(self, x: int, y: int) -> None:
        """Put the stick where its axes read `x` and `y`."""
        self._position = x, y
        self.update_stick()

    def update_stick(self) -> None:
        """Put the stick's position on its pins."""
        for axis, pin in enumerate(self._axes):
            pin.analog.value = _FLOATING if "stick" in self._loose else self.reading(axis)

    def reading(self, axis: int, flip: str | None = None) -> int:
        """What an axis reads, on a stick that is mounted as the settings say, or else as `flip`."""
        flipped = (self._flip or flip) in ("xy"[axis], "both")
        return 65535 - self._position[axis] if flipped else self._position[axis]

    def scan(self, now: int, ticks: int) -> None:
        """Make the moves from before `now`, and let each scanner look."""
        edges = self._edges
        while edges and edges[0][0] < now:
            self.move(*heapq.heappop(edges)[2:])
        self.due = math.floor(edges[0][0]) + 1 if edges else math.inf
        for scanner in self.scanners:
            wait = -now % scanner.interval_ms
            if wait:
                self.due = min(self.due, now + wait)
            else:
                scanner.scan(ticks)

    def _tilt_as_held(self) -> None:
        readings = [CENTRE, CENTRE]
        # The latest direction wins: a thumb that moves on leaves the last one behind.
        for role in [role for role in self.held if role in _TILTS][-1:]:
            axis, reading = _TILTS[role]
            readings[axis] = reading
        self.tilt(*readings)


class _Event:
    """Blinka's `keypad.Event`."""

    __slots__ = ("_timestamp", "key_number", "pressed")

    def __init__(self, key_number: int = 0, pressed: bool = True) -> None:
        self.key_number = key_number
        self.pressed = pressed
        self._timestamp = 0

    @property
    def released(self) -> bool:
        return not self.pressed


class _StampedEvent(_Event):
    """The firmware's `keypad.Event`."""

    __slots__ = ()

    @property
    def timestamp(self) -> int:
        return self._timestamp


class _EventQueue:
    def __init__(self, machine: Any, max_events: int) -> None:
        self.overflowed = False
        self._machine = machine
        self._screen = machine.screen
        self._events: deque[tuple[int, bool, int]] = deque()
        self._max_events = max_events

    def __len__(self) -> int:
        return len(self._events)

    def get_into(self, event: _Event) -> bool:
        if self._screen.panel.pixels != self._machine.pixels_at_read:
            self._note_pixels()
        if not self._events:
            return False
        event.key_number, event.pressed, event._timestamp = self._events.popleft()
        return True

    def clear(self) -> None:
        self._events.clear()
        self.overflowed = False

    def _note_pixels(self) -> None:
        machine, pixels = self._machine, self._screen.panel.pixels
        if machine.pixels_at_read is None:
            machine.first_read_ms = machine.clock.now
        elif pixels - machine.pixels_at_read > machine.most_pixels_between_reads:
            machine.most_pixels_between_reads = pixels - machine.pixels_at_read
        machine.pixels_at_read = pixels

    def _record(self, key_number: int, pressed: bool, ticks: int) -> None:
        if len(self._events) < self._max_events:
            self._events.append((key_number, pressed, ticks))
        else:
            self.overflowed = True  # and it is the newest event that is lost


class _Scanner(PinUser):
    def __init__(
        self,
        machine: Any,
        pins: Sequence[Pin],
        inputs: Sequence[Pin | int],
        value_when_pressed: bool,
        interval: float,
        max_events: int,
    ) -> None:
        super().__init__(machine.pins, *pins)
        self.events = _EventQueue(machine, max_events)
        self.key_count = len(inputs)
        self.interval_ms = max(1, int(interval * 1000))
        self._clock = machine.clock
        self._controls = controls = machine.controls
        self._roles = [controls.roles.get(where) for where in inputs]
        self._inverted = bool(value_when_pressed) != controls.pressed_level
        self._sticks = value_when_pressed and inputs is pins and machine.pins.pull_downs_stick
        self._blinka = machine.definition.blinka
        controls.scanners.append(self)
        self.reset()
        if not machine.definition.blinka:
            self.events.clear()  # The firmware reports no press for a key that is already down.

    def deinit(self) -> None:
        if self._blinka:
            raise RuntimeError("Blinka's keypad never returns from deinit()")
        if self._open:
            self._controls.scanners.remove(self)
        super().deinit()

    def reset(self) -> None:
        self.check_open()
        self._pressed = [False] * self.key_count
        self.scan(self._clock.ticks_ms())

    def scan(self, ticks: int) -> None:
        for number, role in enumerate(self._roles):
            pressed = (role in self._controls.held) != self._inverted
            if pressed != self._pressed[number] and (pressed or not self._sticks):
                self._pressed[number] = pressed
                self.events._record(number, pressed, ticks)


def keypad_module(machine: Any) -> ModuleType:
    """The `keypad` of a `Machine`."""

    def keys(
        pins: Sequence[Pin],
        *,
        value_when_pressed: bool,
        interval: float = 0.02,
        max_events: int = 64,
    ) -> _Scanner:
        return _Scanner(machine, pins, pins, value_when_pressed, interval, max_events)

    def shift_register_keys(
        *,
        clock: Pin,
        data: Pin,
        latch: Pin,
        key_count: int,
        value_when_pressed: bool,
        interval: float = 0.02,
        max_events: int = 64,
    ) -> _Scanner:
        pins = clock, data, latch
        return _Scanner(machine, pins, range(key_count), value_when_pressed, interval, max_events)

    event = _Event if machine.definition.blinka else _StampedEvent
    return module("keypad", Keys=keys, ShiftRegisterKeys=shift_register_keys, Event=event)
