"""What a terminal's bytes mean, whether or not it reports the release of a key.

Releases come by the kitty keyboard protocol. Nothing waits to learn whether a terminal has it:
its answer, if any, arrives among the keys.
"""

import re

from tetris_desktop.hands import Hands
from tetris_desktop.keys import ACTIONS

# Report focus; report all keys, with releases and their place on a US keyboard; say if you do.
REPORTS_ON = "\x1b[?1004h\x1b[>15u\x1b[?u"
REPORTS_OFF = "\x1b[<u\x1b[?1004l"

_KEYPAD_ENTER = chr(57414)
_ARROWS = {"A": "Up", "B": "Down", "C": "Right", "D": "Left"}
_NAMED = {" ": "Space", "\t": "Tab", "\x1b": "Esc"} | dict.fromkeys("\r\n" + _KEYPAD_ENTER, "Enter")
_WITH_CTRL = {"C": "interrupt", "Z": "stop"}
_CTRL, _SHORTCUT = 4, 0b111110  # Alt, Ctrl, Super, Hyper and Meta
_PRESS, _RELEASE = 1, 3
_REPORTS_RELEASES = 2

_TOKEN = re.compile(
    r"""\x1b\[\[[A-E]                                     # a function key of Linux's console
      | \x1b[\[O] (?P<numbers>[0-?]{0,64}) [ -/]{0,4} (?P<final>[@-~])
      | (?P<unfinished>\x1b (?: [\[O] [0-?]{0,64} [ -/]{0,4} )? \Z)
      | \x1b[ -~]                                         # a key with Alt
      | (?P<key>.)""",
    re.VERBOSE | re.DOTALL,
)
_FIELDS = re.compile(r"(\d{0,6})(?::\d*(?::(\d{0,6}))?)?(?:;(\d{0,6})(?::(\d))?)?(?:;.*)?")
_ESCAPE_S = 0.03  # how long the rest of a sequence may take; after that, it was the Esc key
_REPEAT_GAP_S = 0.1  # a keyboard repeats at least this fast
_REPEAT_DELAY_S = 1.0  # and starts within this long


def _name(character: str) -> str:
    return _NAMED.get(character, character.upper())


class Keyboard:
    """Passes keys on to the hands. `request` becomes "quit", "interrupt" or "stop" when asked."""

    def __init__(self, hands: Hands) -> None:
        self.request = ""
        self._hands = hands
        self._releases = False
        self._unfinished = ""
        self._typed_at = 0.0
        self._space_at: float | None = None  # when, if Space was the last key
        self._space_in_doubt = False

    def ask(self, request: str) -> None:
        """Set `request`."""
        self.request = request

    def feed(self, typed: bytes, now: float) -> None:
        """Take what has arrived by `now`, in seconds. Call it every frame, even with nothing."""
        if not typed:
            self._wait(now)
            return
        text, self._unfinished, self._typed_at = self._unfinished + typed.decode("latin-1"), "", now
        for token in _TOKEN.finditer(text):
            if token["unfinished"]:
                self._unfinished = token[0]
            elif token["final"]:
                self._sequence(token["numbers"], token["final"], now)
            elif token["key"]:
                self._tap(_name(token["key"]), now)

    def _wait(self, now: float) -> None:
        if self._unfinished == "\x1b" and now - self._typed_at >= _ESCAPE_S:
            self._unfinished = ""
            self._tap("Esc", now)
        elif now - self._typed_at >= _REPEAT_DELAY_S:
            self._unfinished = ""
        if self._space_at is not None and now - self._space_at >= _REPEAT_GAP_S:
            self._settle_space()

    def _sequence(self, numbers: str, final: str, now: float) -> None:
        if final == "O" and not numbers:
            self._hands.look_away()
        elif final == "u" and re.fullmatch(r"\?\d+", numbers):
            self._releases = bool(int(numbers[1:]) & _REPORTS_RELEASES)
        elif (final == "u" or final in _ARROWS) and (fields := _FIELDS.fullmatch(numbers)):
            code, place, modifiers, event = (int(field or 0) for field in fields.groups())
            # A letter that is not Latin stands for the one in its place on a US keyboard.
            key = _ARROWS.get(final) or _name(chr(code if code < 128 else place or code))
            self._key(key, max(0, modifiers - 1), event or _PRESS, now)

    def _key(self, key: str, modifiers: int, event: int, now: float) -> None:
        if event == _RELEASE:
            self._hands.release(key)
        elif modifiers & _SHORTCUT:
            if modifiers & _CTRL and event == _PRESS:
                self.request = _WITH_CTRL.get(key, self.request)
        elif not self._releases or key not in ACTIONS:
            self._tap(key, now)
        elif event == _PRESS:  # The game does its own repeating.
            self._hands.press(key, ACTIONS[key])

    def _tap(self, key: str, now: float) -> None:
        if key == "Space":
            self._space(now)
        elif key in ACTIONS or key == "Q":
            self._settle_space()
            self._space_at = None
            if key == "Q":
                self.request = "quit"
            else:
                self._hands.tap(ACTIONS[key])

    def _space(self, now: float) -> None:
        """A keyboard's first repeat looks like a second press, until the next repeat follows."""
        last, self._space_at = self._space_at, now
        if last is not None and now - last < _REPEAT_GAP_S:
            self._space_in_doubt = False
            return
        self._settle_space()
        self._space_in_doubt = True
        if last is None or now - last >= _REPEAT_DELAY_S:
            self._settle_space()

    def _settle_space(self) -> None:
        if self._space_in_doubt:
            self._space_in_doubt = False
            self._hands.tap(ACTIONS["Space"])
