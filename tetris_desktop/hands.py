"""Turns what a player at a keyboard or controller means into presses of the board's buttons."""

import runpy
from collections import deque
from collections.abc import Hashable, Iterator, Mapping
from typing import Any

from tetris_core import Game, moves
from tetris_desktop import drive, keys
from tetris_desktop.sim import Simulator

ROLES: tuple[str, ...] = runpy.run_path(str(drive.root() / "hw" / "__init__.py"))["ROLES"]

# An action is a button's role, "retry", or one of these: its role in play, and its role in menus.
_TWO_WAY = {
    "turn or up": ("a", "up"),
    "pause or choose": ("start", "a"),
    "pause or back": ("start", "b"),
    "up in menus": ("", "up"),
}
_AFTER_A_GAME = ("play", "initials", "results")
_GESTURE_MS = {"up": 30, "select": 450}  # how long a double tap's or a long press's button is down
_CLASSIC_STEP_MS = 58  # Classic's soft drop falls a row on its third frame, and on its fifth
_CHECK_MS = 2100  # the wiring check is left by holding a button, which a tap must stand for
_MOST_WAITING = 100  # taps; more than that is a paste, not play

# Changes what is down, a step at a time, and yields the milliseconds to wait after each.
_Job = Iterator[int]


class Hands:
    """A part that the game polls, as it would a gamepad, so no debounce or stick guard delays it.

    Presses reach the game in the order they were made. What one means is decided as it gets there,
    since the press before may have changed the screen. A key is any value that `press` and
    `release` agree on.
    """

    unplugged = ""

    def __init__(self, sim: Simulator, names: Mapping[str, str] = keys.NAMES) -> None:
        self._sim = sim
        self._app: Any = None
        self._names = names
        self._keys: set[Hashable] = set()  # down now, though the game may not know yet
        self._holding: dict[Hashable, str] = {}  # the role that each key has down
        self._jobs: deque[_Job] = deque()
        self._free_at = self._long_tap_until = 0
        if sim.app:
            self._plug_into(sim.app)
        else:
            sim.on_app.append(self._plug_into)

    @property
    def busy(self) -> bool:
        """Whether the game has yet to see something that was done."""
        return bool(self._app and self._jobs)

    @property
    def in_play(self) -> bool:
        """Whether a game is running or counting down, so that keys have their meaning in play."""
        app = self._app
        if not (app and app.screen):
            return False
        return app.playing or app.screen.name == "play" and not app.game.over

    @property
    def can_retry(self) -> bool:
        """Whether a game has just ended."""
        app = self._app
        if not (app and app.screen) or app.playing:
            return False
        return app.screen.name in _AFTER_A_GAME and app.game.over

    def name_keys(self, names: Mapping[str, str]) -> None:
        """Have the game's next screens call each role by this name, of up to six capitals."""
        self._names = names
        if self._app:
            labels = self._app.labels
            labels.update({button: names[ROLES[button]] for button in labels})

    def press(self, key: Hashable, action: str) -> None:
        """A key has gone down."""
        if key not in self._keys:
            self._keys.add(key)
            self._jobs.append(self._press(key, action))

    def release(self, key: Hashable) -> None:
        """A key has come up."""
        if key in self._keys:
            self._keys.remove(key)
            self._jobs.append(self._release(key))

    def tap(self, action: str) -> None:
        """A key whose release will not be reported. It moves a piece by one column or one row."""
        if len(self._jobs) < _MOST_WAITING:
            self._jobs.append(self._tap(action))

    def look_away(self) -> None:
        """The player has gone: let go of every key, and pause a game that is running."""
        for key in list(self._keys):
            self.release(key)
        self._jobs.append(self._pause())

    def job_of(self, role: str) -> str:
        """The role whose usual job this one does in play. A player can change it in SETTINGS."""
        return ROLES[self._app.settings.actions()[ROLES.index(role)]] if self._app else role

    def gesture_button(self, role: str) -> str:
        """The button that does the job of "up" by a double tap, or of "select" by a long press."""
        job = {"up": "down", "select": "a"}[role]
        return next(button for button in ROLES if self.job_of(button) == job)

    def read(self, now: int) -> int:
        """A bit for each button that is down. The game calls this."""
        now = self._sim.now
        if now >= self._long_tap_until:
            self._holding.pop("long tap", None)
        while self._jobs and now >= self._free_at:
            wait_ms = next(self._jobs[0], None)
            if wait_ms is not None:
                self._free_at = now + wait_ms
                break
            self._jobs.popleft()
        return sum({1 << ROLES.index(role) for role in self._holding.values()})

    def _plug_into(self, app: Any) -> None:
        self._app = app
        app.buttons.polled = [*(app.buttons.polled or ()), self]
        self.name_keys(self._names)

    def _has(self, role: str) -> bool:
        return role in self._sim.wiring.labels

    def _role(self, action: str) -> str:
        return _TWO_WAY[action][not self.in_play] if action in _TWO_WAY else action

    def _press(self, key: Hashable, action: str) -> _Job:
        role = self._role(action)
        yield from self._release("long tap")
        if role == "retry":
            yield from self._retry()
        elif self._has(role):
            sharing = self._keys_on(role)
            yield from self._release(*sharing)  # a second key presses the button anew
            self._holding.update(dict.fromkeys((*sharing, key), role))
            yield 1
        elif role == "start" and self.in_play:
            yield from self._pause()
        elif role in _GESTURE_MS and self.in_play:
            yield from self._gesture(role)

    def _release(self, *held: Hashable) -> _Job:
        for key in held:
            if self._holding.pop(key, None):
                yield 0

    def _keys_on(self, role: str) -> list[Hashable]:
        return [key for key, held in self._holding.items() if held == role]

    def _tap(self, action: str) -> _Job:
        app, role = self._app, self._role(action)
        soft_drop = app.playing and self._has(role) and self.job_of(role) == "down"
        if soft_drop and isinstance(app.game, Game):
            app.game.play(moves.STEP)
            app.screen.stage.follow()
        elif soft_drop:
            yield from self._long_tap(role, _CLASSIC_STEP_MS)
        elif app.screen.name == "check" and self._has(role):
            yield from self._long_tap(role, _CHECK_MS)
        else:
            yield from self._press("tap", action)
            yield from self._release("tap")

    def _long_tap(self, role: str, ms: int) -> _Job:
        """The button stays down that long, or until another is pressed."""
        self._holding["long tap"] = role
        self._long_tap_until = self._sim.now + ms
        yield 1

    def _gesture(self, role: str) -> _Job:
        button = self.gesture_button(role)
        yield from self._release(*self._keys_on(button))
        for _ in range(2 if role == "up" else 1):
            self._holding["gesture"] = button
            yield _GESTURE_MS[role]
            yield from self._release("gesture")

    def _pause(self) -> _Job:
        if self._app.screen.name == "play":
            self._app.screen.pause()
            yield 1

    def _retry(self) -> _Job:
        app = self._app
        if self.can_retry:
            app.go("start", (app.game.mode, app.game.rules.choices))
            yield 1
