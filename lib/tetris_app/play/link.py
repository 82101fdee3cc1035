"""Keeps the link cable served on every screen, and stops play when the other side must wait."""

import os

from micropython import const

from hw.cable import Cable
from hw.clock import ticks_ms
from tetris_core.link import session
from tetris_core.mode import NO_NOTE

if False:
    from typing import Any

    from tetris_app.app import App

_GOODBYE_TICKS = const(180)  # how long it tries to tell the other side that the player has gone
_SCREENS = ("link", "play", "results")  # with the pause screens, those that keep the cable open
_PAUSED = (b"RIVAL", b"PAUSED", b"")
_LOST = (b"CHECK", b"THE", b"CABLE")


class Link:
    """Opens the cable, or raises SetupError. It is `app.link` until the player leaves the mode."""

    def __init__(self, app: "App") -> None:
        self._app = app
        self._cable = Cable()
        # Not from the game's seed, which two boards may share.
        token = int.from_bytes(os.urandom(3), "big") ^ ticks_ms()
        self.session = session.Session(self._cable, token)
        self._away = 0  # ticks since the player left
        self._note = NO_NOTE  # the mode's own, while another is shown
        self._cable.open(app.wiring)  # last, so that running out of memory never leaves it open
        app.link = self
        app.each_tick = self._tick

    def found(self) -> bool:
        """Whether a match has been agreed, for `start`."""
        return self.session.status == session.FOUND

    def start(self, mode: str, choices: "dict[str, int]") -> "Any":
        """The game that was agreed. The player's own choices are remembered."""
        link = self.session
        game = self._app.games.start(mode, {"length": link.length}, link.seed)
        self._app.games.remember(mode, choices)
        link.join(game)
        return game

    def holds_up(self, screen: "Any") -> bool:
        """Whether the game on the play screen must miss this tick. Tells the player why."""
        status, game = self.session.status, self._app.game
        rules = game.rules
        ours = rules.note is _PAUSED or rules.note is _LOST
        if game.over:
            return False
        if status == session.OTHER_LEFT:
            self._app.go("link", (game.mode, rules.choices, True))
        elif status == session.OTHER_PAUSED or status == session.CABLE_LOST:
            note = _LOST if status == session.CABLE_LOST else _PAUSED
            if not ours:
                self._note = rules.note
            if rules.note is not note:
                rules.show_note(game, note)
            screen.hold()
        elif ours:
            rules.show_note(game, self._note)
        return status != session.PLAYING

    def close(self) -> None:
        self._cable.close()
        self._app.link = self._app.each_tick = None

    def _tick(self) -> None:
        app, link = self._app, self.session
        link.paused = app.paused
        if app.paused or app.screen.name in _SCREENS and (app.game is link.game or not app.game):
            self._away = 0
        else:
            link.leave()
            self._away += 1
        link.tick()
        if self._away and (link.status == session.IDLE or self._away == _GOODBYE_TICKS):
            self.close()
