"""Turns what a player at a keyboard or gamepad means into presses of the board's own buttons."""

from collections.abc import Hashable

from tetris_desktop.script import Edge
from tetris_desktop.sim import Simulator

# An action is a button's role, or one of these: its role in play, and its role in menus.
_TWO_WAY = {
    "turn or up": ("a", "up"),
    "pause or choose": ("start", "a"),
    "pause or back": ("start", "b"),
    "up in menus": ("", "up"),
}
_DIRECTIONS = ("left", "right", "up", "down")
_TAP_MS = 30  # the shortest press, and long enough for the stick's up
_GAP_MS = 20  # between presses of one button, so that they are not taken for bounce
_STICK_SEEN_MS = 10
_STICK_REST_MS = 60  # the game takes the stick's up only from rest
_HOLD_GESTURE_MS = 450
_PAUSE_GESTURE_MS = 350


class Hands:
    """Presses reach the board in the order they were made, and none is too short to be seen."""

    def __init__(self, sim: Simulator) -> None:
        self._sim = sim
        self._roles = set(sim.wiring.labels) if sim.wiring else set()
        self._stick = bool(sim.wiring and sim.wiring.stick)
        self._holding: dict[Hashable, str] = {}  # the role that each key has down
        self._moved_at = dict.fromkeys(self._roles, -_STICK_REST_MS)
        self._free_at = 0

    def press(self, key: Hashable, action: str) -> None:
        """A key, which is any value that `release` will be given too, has gone down."""
        playing = getattr(self._sim.app, "playing", False)
        role = _TWO_WAY[action][not playing] if action in _TWO_WAY else action
        if key in self._holding:
            return
        if role not in self._roles:
            if playing:
                self._gesture(role)
            return
        if role in self._holding.values():
            self._up(role)  # A second key for the same button presses it anew.
        if role == "up" and self._stick:
            self._stick_up()
        else:
            self._down(role)
        self._holding[key] = role

    def release(self, key: Hashable) -> None:
        """A key has come up."""
        role = self._holding.pop(key, None)
        if role and role not in self._holding.values():
            self._up(role)

    def gesture_buttons(self, role: str) -> tuple[str, ...]:
        """The buttons with which this board does the job of one that it lacks."""
        pause = ("a", "b") if {"up", "b"} <= self._roles else ("left", "right")
        return {"up": ("down",), "select": ("a",), "start": pause}.get(role, ())

    def _gesture(self, role: str) -> None:
        buttons = self.gesture_buttons(role)
        held = [button for button in buttons if button in self._holding.values()]
        for button in held:
            self._up(button)
        self._holding = {key: was for key, was in self._holding.items() if was not in held}
        hold_ms = {"select": _HOLD_GESTURE_MS, "start": _PAUSE_GESTURE_MS}.get(role, _TAP_MS)
        for _ in range(2 if role == "up" else 1):
            for button in buttons:
                self._down(button)
            for button in buttons:
                self._free_at = self._up(button, hold_ms)

    def _stick_up(self) -> None:
        """Let the stick come to rest, push it up, and put it back where it was."""
        held = [role for role in self._holding.values() if role in _DIRECTIONS and role != "up"]
        for role in held:
            self._up(role)
        rested = max(self._moved_at[role] for role in _DIRECTIONS) + _STICK_REST_MS
        self._free_at = max(self._free_at, rested)
        self._free_at = self._down("up") + _TAP_MS
        for role in held:
            self._down(role)

    def _down(self, role: str) -> int:
        at = max(self._sim.now, self._free_at, self._moved_at[role] + _GAP_MS)
        # One scan would report two presses in the order of their pins, and a stick has no queue.
        self._free_at = at + (_STICK_SEEN_MS if self._stick and role in _DIRECTIONS else 1)
        return self._move(role, True, at)

    def _up(self, role: str, hold_ms: int = _TAP_MS) -> int:
        return self._move(role, False, max(self._sim.now, self._moved_at[role] + hold_ms))

    def _move(self, role: str, down: bool, at: int) -> int:
        self._sim.schedule([Edge(at - self._sim.now, role, down)])
        self._moved_at[role] = at
        return at
