"""The list of keys beside the picture."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tetris_core import Game
from tetris_desktop.hands import ROLES
from tetris_desktop.session import Session

# Each role's keys, and what it does unless the player has swapped it with another.
_IN_PLAY = {
    "left": ("Left, {A}", "Left"),
    "right": ("Right, {D}", "Right"),
    "down": ("Down, {S}", "Soft drop"),
    "up": ("Space", "Hard drop"),
    "a": ("Up, {X}, {W}", "Turn"),
    "b": ("{Z}", "Turn back"),
    "select": ("{C}", "Hold"),
    "spare": ("Tab", ""),
    "start": ("Esc, {P}", "Pause"),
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


def lines(session: Session, letters: Mapping[str, str]) -> list[Line]:
    """What the keys do on the present screen. `letters` names those of this keyboard's layout."""
    app, hands = session.sim.app, session.hands
    if not app or session.sim.stopped:
        return []
    labels, in_play = session.sim.wiring.labels, hands.in_play
    shown = []
    for role, (keys, meaning) in (_IN_PLAY if in_play else _IN_MENUS).items():
        button = labels.get(role, "")
        if in_play:
            job = hands.job_of(role)
            meaning = _IN_PLAY[job][1] if _can(app.game, job) else ""
            if not button and role in _GESTURES:
                button = _GESTURES[role].format(labels[hands.gesture_button(role)])
        if meaning and (button or role == "start"):
            lit = bool(app.buttons.held >> ROLES.index(role) & 1)
            shown.append(Line(keys.format_map(letters), meaning, button, lit))
    return shown + [Line(letters["R"], "Retry")] * hands.can_retry


def _can(game: Any, job: str) -> bool:
    modern = isinstance(game, Game)
    return {"up": modern, "select": modern and game.rules.holds}.get(job, True)
