"""The list of keys beside the picture."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tetris_desktop.hands import JOBS, ROLES, Hands
from tetris_desktop.sim import Simulator

# By role. A letter in braces is the key in that letter's place on a US keyboard.
_IN_PLAY = {
    "left": "Left, {A}",
    "right": "Right, {D}",
    "down": "Down, {S}",
    "up": "Space",
    "a": "Up, {X}, {W}",
    "b": "{Z}",
    "select": "{C}",
    "start": "Esc, {P}",
    "spare": "Tab",
}
_IN_MENUS = {
    "up": ("Up, {W}", "Up"),
    "down": ("Down, {S}", "Down"),
    "left": ("Left, {A}", "Less"),
    "right": ("Right, {D}", "More"),
    "a": ("Enter, {X}", "Choose"),
    "b": ("Esc, {Z}", "Back"),
}
_GESTURES = {"up": "{} twice", "select": "{} held"}


class Line(NamedTuple):
    """Some keys, what they do, the board's own button for that, and whether it is down."""

    keys: str
    meaning: str
    button: str = ""
    lit: bool = False


def lines(sim: Simulator, hands: Hands, letters: Mapping[str, str], board: Any) -> list[Line]:
    """What the keys do on the present screen. `board` is the wiring whose buttons to name."""
    app = sim.app
    if not app or sim.stopped:
        return []
    labels = sim.wiring.labels
    if hands.in_play:
        rows = [(role, keys, JOBS.get(hands.job_of(role))) for role, keys in _IN_PLAY.items()]
    else:
        rows = [(role, keys, meaning) for role, (keys, meaning) in _IN_MENUS.items()]
    shown = []
    for role, keys, meaning in rows:
        button = labels.get(role)
        if not button and hands.in_play and role in _GESTURES:
            button = _GESTURES[role].format(labels[hands.gesture_button(role)])
        if meaning and (button or role == "start"):
            lit = bool(app.buttons.held >> ROLES.index(role) & 1)
            shown.append(Line(keys.format_map(letters), meaning, board and button or "", lit))
    if hands.can_retry:
        shown.append(Line(letters["R"], "Retry"))
    return [*shown, Line("", ""), Line("F11", "Full screen")]
