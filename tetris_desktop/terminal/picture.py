"""What the terminal should show: the game's present screen, and the keys beside it."""

from tetris_desktop import keys, legend
from tetris_desktop.session import ASLEEP, Session
from tetris_desktop.terminal import page, stage
from tetris_desktop.terminal.canvas import HEIGHT, WIDTH, Picture, put

_KEYS_COLUMN = 49


def draw(session: Session) -> Picture:
    """The whole picture."""
    picture: Picture = {}
    if session.asleep:
        put(picture, 0, HEIGHT // 2, ASLEEP.center(WIDTH))
        return picture
    app = session.sim.app
    on_stage = getattr(app.screen, "stage", None)
    if on_stage:
        stage.draw(picture, app, on_stage, _KEYS_COLUMN)
    else:
        page.draw(picture, app, _KEYS_COLUMN - 2)
    if not (on_stage and on_stage.rival):
        lines = [*legend.lines(session, keys.LETTERS), legend.Line("Q", "Quit")]
        for place, line in enumerate(lines):
            put(picture, _KEYS_COLUMN, 1 + 2 * place, line.meaning)
            put(picture, _KEYS_COLUMN + 2, 2 + 2 * place, line.keys, "bold")
    return picture


def too_small(width: int, height: int) -> Picture:
    """The notice that stands in for the game."""
    picture: Picture = {}
    lines = "Terminal too small", f"is {width}x{height}", f"needs {WIDTH}x{HEIGHT}", "Q quits"
    for line, text in enumerate(lines[:height]):
        put(picture, 0, line, text[: width - 1])
    return picture
