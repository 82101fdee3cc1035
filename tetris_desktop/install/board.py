"""Which board a drive belongs to, and which libraries the game needs on it."""

import io
import re
from typing import NamedTuple

from tetris_desktop import drive
from tetris_desktop.errors import UserError
from tetris_desktop.install.find import BOOT_OUT
from tetris_desktop.install.libraries import TEXT, Library
from tetris_desktop.install.plan import Plan

_OLDEST_MAJOR = 9
_VERSION = re.compile(r"CircuitPython\s+((\d+)\.\S+)", re.IGNORECASE)
_BOARD_ID = re.compile(r"^\s*Board ID[ \t]*:[ \t]*(\S+)", re.IGNORECASE | re.MULTILINE)
_WIRING_KEY = re.compile(r"^\s*TETRIS_(PRESET|PANEL|BUTTON)\w*\s*=", re.IGNORECASE | re.MULTILINE)


class Board(NamedTuple):
    """What `tetris install` found."""

    description: str
    major: int  # of its CircuitPython
    libraries: tuple[Library, ...]


def identify(plan: Plan) -> Board:
    """Read boot_out.txt and settings.toml, and refuse a board on which the game cannot run."""
    board_id, version = _boot_out(plan)
    table = drive.board_table()
    row = table["BOARDS"].get(board_id)
    if board_id in table["TOO_SMALL"]:
        raise UserError(f"This board ({board_id}) is too small: use one listed in docs/boards.md.")
    settings = _text(plan, "settings.toml")
    wired = {kind.upper() for kind in _WIRING_KEY.findall(settings)}
    if not row and "\0" in settings:
        raise UserError("The board's settings.toml is not plain text: save it as UTF-8.")
    if not row and not wired:
        raise UserError(
            f"The game has no profile for this board ({board_id}): in its settings.toml set "
            "TETRIS_PRESET, or TETRIS_PANEL and the TETRIS_BUTTON_ pins; see docs/boards.md."
        )
    # A wired panel can be swapped in settings.toml at any time, so it gets every driver.
    built_in = row and not table["driver"](row) and not wired & {"PRESET", "PANEL"}
    name = f"{row['name']} ({board_id})" if row else board_id
    libraries = (TEXT,) if built_in else every_library()
    return Board(f"{name} with CircuitPython {version}", int(version.split(".")[0]), libraries)


def every_library() -> tuple[Library, ...]:
    """The libraries that any board might need."""
    table = drive.board_table()
    drivers = (table["driver"]({"panel": panel}) for panel in table["PANELS"])
    return TEXT, *(Library(name, (f"{name}.py",)) for name in drivers)


def _boot_out(plan: Plan) -> tuple[str, str]:
    text = _text(plan, BOOT_OUT)
    version, board_id = _VERSION.search(text), _BOARD_ID.search(text)
    if version and int(version[2]) < _OLDEST_MAJOR:
        raise UserError(
            f"The board has CircuitPython {version[1]} and the game needs {_OLDEST_MAJOR} or "
            "newer: update it from circuitpython.org/downloads."
        )
    if not (version and board_id):
        missing = "board" if version else "CircuitPython version"
        raise UserError(
            f"{plan.volume.root / BOOT_OUT} names no {missing}: press the board's reset button, "
            "which writes it afresh, and try again."
        )
    return board_id[1].lower(), version[1]


def _text(plan: Plan, path: str) -> str:
    return io.TextIOWrapper(io.BytesIO(plan.read(path) or b""), "utf-8-sig", "replace").read()
