"""What the terminal should show: the game's present screen, and the keys beside it."""

from tetris_desktop.hands import JOBS
from tetris_desktop.session import ASLEEP, Session
from tetris_desktop.terminal import page, stage
from tetris_desktop.terminal.canvas import HEIGHT, WIDTH, Picture, put

_KEYS_COLUMN = 49
_IN_PLAY = {
    "left": "left, A",
    "right": "right, D",
    "down": "down, S",
    "up": "space",
    "a": "up, X, W",
    "b": "Z",
    "select": "C",
    "start": "P, Enter",
}
_IN_MENUS = [("Move", "arrows"), ("Choose", "Enter, X"), ("Back", "Esc, Z")]


def draw(session: Session) -> Picture:
    """The whole picture."""
    picture: Picture = {}
    if session.asleep:
        put(picture, 0, HEIGHT // 2, ASLEEP.center(WIDTH))
        return picture
    app, hands = session.sim.app, session.hands
    on_stage = getattr(app.screen, "stage", None)
    if on_stage:
        stage.draw(picture, app, on_stage, _KEYS_COLUMN)
    else:
        page.draw(picture, app, _KEYS_COLUMN - 2)
    if not (on_stage and on_stage.rival):
        keys = _IN_MENUS + [("Retry", "R")] * hands.can_retry
        if hands.in_play:
            keys = [(JOBS.get(hands.job_of(role), ""), key) for role, key in _IN_PLAY.items()]
        for place, (meaning, key) in enumerate([*keys, ("Quit", "Q")]):
            put(picture, _KEYS_COLUMN, 1 + 2 * place, meaning)
            put(picture, _KEYS_COLUMN + 2, 2 + 2 * place, key, "bold")
    return picture


def too_small(width: int, height: int) -> Picture:
    """The notice that stands in for the game."""
    picture: Picture = {}
    lines = "Terminal too small", f"is {width}x{height}", f"needs {WIDTH}x{HEIGHT}", "Q quits"
    for line, text in enumerate(lines[:height]):
        put(picture, 0, line, text[: width - 1])
    return picture
