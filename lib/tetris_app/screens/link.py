"""Waits for another handheld on the cable, and says what is wrong if none can be played."""

from hw import SetupError
from tetris_app.ahead import PLAY_AND_MENUS, Ahead
from tetris_app.play.link import Link
from tetris_app.ui.menu import Menu, Row
from tetris_app.ui.theme import TEXT
from tetris_core.link import session

if False:
    from tetris_app.app import App

_WAITING = "Waiting for a rival. Join TX to RX, RX to TX, and GND to GND."
_LEFT = "Your rival left the match. Waiting for another."
_NO_PINS = "This board has no free pins for a cable."
_BAD_PINS = "Cannot use the cable's pins. Set TETRIS_LINK_TX and _RX."
_PROBLEMS = {
    session.OTHER_VERSION: "Your rival has another version. Install the same on both.",
    session.WIRED_TO_ITSELF: "This board is wired to itself. Its TX goes to the other's RX.",
}


class Lobby(Menu):
    """`match` is the mode, its choices, and whether the last match was cut short."""

    def __init__(self, app: "App", match: "tuple[str, dict[str, int], bool]") -> None:
        super().__init__(app, "LINK")
        self._mode, self._choices, cut_short = match
        app.game = None
        self._seeking = False
        self._ahead = Ahead(PLAY_AND_MENUS)
        self._usual = _LEFT if cut_short else _WAITING
        if not app.link:
            try:
                Link(app)
            except SetupError:
                self._usual = _BAD_PINS if app.wiring.cable else _NO_PINS
        self._words = self._usual
        self.prose(self._words, TEXT, max([self.rows_for(words) for words in _PROBLEMS.values()]))
        self.lay_out([Row("BACK", "Stop waiting" if app.link else "Go back", self.back)])

    def tick(self) -> None:
        app = self.app
        if not app.link:
            return
        if not self._seeking:
            # Once a rival is found, a long wait for a module would look like a pulled cable.
            if not self._ahead.step():
                self._seeking = True
                app.link.session.seek(app.new_seed(), self._choices["length"])
        elif app.link.found():
            app.go("start", (self._mode, self._choices))
        else:
            words = _PROBLEMS.get(app.link.session.status, self._usual)
            if words is not self._words:
                self._words = words
                self.rewrite_prose(words)

    def back(self) -> None:
        self.app.go("mode", (self._mode, None))


SCREEN = Lobby
