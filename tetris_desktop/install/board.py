"""Which board a drive belongs to, and which libraries the game needs on it."""

import re
from typing import NamedTuple

from tetris_desktop import drive
from tetris_desktop.errors import UserError
from tetris_desktop.install.find import BOOT_OUT
from tetris_desktop.install.libraries import Library, named
from tetris_desktop.install.plan import Plan
from tetris_desktop.sim import checkup

_OLDEST_MAJOR = 9
_VERSION = re.compile(r"CircuitPython\s+((\d+)\.\S+)", re.IGNORECASE)
_BOARD_ID = re.compile(r"^\s*Board ID[ \t]*:[ \t]*(\S+)", re.IGNORECASE | re.MULTILINE)


class Board(NamedTuple):
    """What `tetris install` found."""

    description: str
    major: int  # of its CircuitPython
    libraries: tuple[Library, ...]


def identify(plan: Plan) -> Board:
    """Read boot_out.txt and settings.toml, and refuse a board on which the game cannot run."""
    board_id, version = _boot_out(plan)
    found = checkup.check(board_id, plan.read("settings.toml") or b"")
    if found.fault:
        raise UserError(f"Nothing was installed. {found.fault}")
    row = drive.board_table()["BOARDS"].get(board_id)
    name = f"{row['name']} ({board_id})" if row else board_id
    major = int(version.split(".")[0])
    return Board(f"{name} with CircuitPython {version}", major, tuple(map(named, found.libraries)))


def every_library() -> tuple[Library, ...]:
    """The libraries that any board might need."""
    return tuple(map(named, checkup.ALL_LIBRARIES))


def _boot_out(plan: Plan) -> tuple[str, str]:
    text = (plan.read(BOOT_OUT) or b"").decode("utf-8-sig", "replace")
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
