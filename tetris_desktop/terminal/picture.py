"""What the terminal should show, as characters with styles. Only ASCII, so any locale will do."""

from tetris_core import Game, pieces
from tetris_desktop.terminal.match import TICKS_PER_SECOND, Match

WIDTH, HEIGHT = 61, 22

# (column, line) -> (character, one of blessed's style names or "").
Picture = dict[tuple[int, int], tuple[str, str]]

_COLUMNS, _ROWS = 10, 21  # the row above the rim is shown, so that a new piece is whole
_WELL, _NEXT, _KEYS = 15, 38, 49  # where each part starts
_COLOURS = ("", "cyan", "blue", "orange", "yellow", "green", "magenta", "red", "bright_black")
_HELP = (
    ("left", "A, left"),
    ("right", "D, right"),
    ("rotate", "W, X, up"),
    ("rotate back", "Z"),
    ("step down", "S, down"),
    ("drop", "space"),
    ("hold", "C"),
    ("pause", "P"),
    ("quit", "Q"),
)
_CLEARS = ("", "SINGLE", "DOUBLE", "TRIPLE", "QUAD")
_SPINS = ("", "T-SPIN MINI", "T-SPIN")


def draw(match: Match) -> Picture:
    """The whole game."""
    picture: Picture = {}
    game = match.game
    for line in range(1, _ROWS):
        _put(picture, _WELL - 1, line, "|")
        _put(picture, _WELL + 2 * _COLUMNS, line, "|")
    _put(picture, _WELL - 1, _ROWS, f"+{f' {match.mode.upper()} ':-^{2 * _COLUMNS}}+")
    _put(picture, 0, 1, "HOLD", "bold")
    _put(picture, _NEXT, 1, "NEXT", "bold")
    for place, (name, value) in enumerate(counters(match)):
        _put(picture, 0, 6 + 2 * place, name, "bold")
        _put(picture, 0, 7 + 2 * place, f"{value:>11}")
    for place, (action, keys) in enumerate(_HELP):
        _put(picture, _KEYS, 1 + 2 * place, action)
        _put(picture, _KEYS + 2, 2 + 2 * place, keys, "bold")
    for place, words in enumerate(_call_outs(game)):
        _put(picture, 0, 17 + place, words, "bold")

    if match.paused:  # hiding the pieces keeps a pause from being thinking time
        _banner(picture, "PAUSED", "P to go on")
        return picture
    _well(picture, game)
    if game.held:
        _piece(picture, 0, 3, game.held, usable=game.can_hold)
    for place in range(game.previews):
        _piece(picture, _NEXT, 3 + 3 * place, game.preview(place))
    if game.over:
        _banner(picture, "FINISHED" if game.won else "GAME OVER", "R retry   Q quit")
    return picture


def too_small(width: int, height: int) -> Picture:
    """The notice that stands in for the game."""
    picture: Picture = {}
    lines = "Terminal too small", f"is {width}x{height}", f"needs {WIDTH}x{HEIGHT}", "Q quits"
    for line, text in enumerate(lines[:height]):
        _put(picture, 0, line, text[: width - 1])
    return picture


def counters(match: Match) -> list[tuple[str, str]]:
    """Each counter's name and value."""
    game = match.game
    shown = [("SCORE", str(game.score)), ("LINES", str(game.lines)), ("LEVEL", str(game.level))]
    shown.append(("TIME", _clock(game.ticks, exact=game.over)))
    left = game.remaining()
    if left >= 0:
        shown.append(("TO GO", _clock(left) if game.tick_limit else str(left)))
    return shown


def _clock(ticks: int, exact: bool = False) -> str:
    minutes, rest = divmod(ticks, 60 * TICKS_PER_SECOND)
    seconds, frames = divmod(rest, TICKS_PER_SECOND)
    hundredths = f".{frames * 100 // TICKS_PER_SECOND:02}" if exact else ""
    return f"{minutes}:{seconds:02}{hundredths}"


def _call_outs(game: Game) -> list[str]:
    words = (
        _SPINS[game.last_spin],
        _CLEARS[game.last_lines],
        "BACK-TO-BACK" if game.last_b2b else "",
        f"COMBO {game.last_combo}" if game.last_combo else "",
        "PERFECT CLEAR" if game.last_perfect else "",
    )
    return [word for word in words if word]


def _well(picture: Picture, game: Game) -> None:
    def cell(x: int, y: int, text: str, style: str) -> None:
        if y < _ROWS:
            _put(picture, _WELL + 2 * x, _ROWS - 1 - y, text, style)

    for y in range(_ROWS):
        for x in range(_COLUMNS):
            if kind := game.board.kind_at(x, y):
                cell(x, y, "[]", _block(kind))
            elif y < _ROWS - 1:
                cell(x, y, " .", "bright_black")
    if game.falling:
        fall = game.y - game.ghost_y()
        for x, y in game.cells():
            cell(x, y - fall, "::", f"bold_{_COLOURS[game.kind]}")
        for x, y in game.cells():
            cell(x, y, "[]", _block(game.kind))


def _piece(picture: Picture, column: int, line: int, kind: int, usable: bool = True) -> None:
    start = pieces.spawn_shape(kind) * 4
    cells = [divmod(cell, _COLUMNS) for cell in pieces.CELLS[start : start + 4]]
    top, left = max(y for y, _ in cells), min(x for _, x in cells)
    text, style = ("[]", _block(kind)) if usable else ("::", _COLOURS[kind])
    for y, x in cells:
        _put(picture, column + 2 * (x - left), line + top - y, text, style)


def _block(kind: int) -> str:
    return f"black_on_{_COLOURS[kind]}"


def _banner(picture: Picture, heading: str, hint: str) -> None:
    for line, text in enumerate(("", heading, "", hint, ""), 8):
        _put(picture, _WELL, line, text.center(2 * _COLUMNS), "bold")


def _put(picture: Picture, column: int, line: int, text: str, style: str = "") -> None:
    for x, character in enumerate(text, column):
        picture[x, line] = character, style
