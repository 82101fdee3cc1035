"""Which table a game belongs in, and how its result and a player's initials are written."""

from tetris_app.settings import MODES

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 "

# Tables 0 to 4 are the modes at their usual length. These numbers are stored in saves.
_OTHER_LENGTHS = {("marathon", 0): 5, ("dig", 18): 6}


def table(mode: str, length: "int | None") -> int:
    return _OTHER_LENGTHS.get((mode, length), MODES.index(mode))  # type: ignore[arg-type]


def timed(mode: str) -> bool:
    """Whether the mode is a race, won by the lowest time instead of the highest score."""
    return mode in ("sprint", "dig")


def clock_text(ticks: int) -> str:
    return f"{ticks // 3600}:{ticks // 60 % 60:02}.{ticks % 60 * 100 // 60:02}"


def result_text(mode: str, value: int) -> str:
    return clock_text(value) if timed(mode) else str(value)


def initials(number: int) -> str:
    """The three letters that the INITIALS setting stands for."""
    return LETTERS[number // 1369] + LETTERS[number // 37 % 37] + LETTERS[number % 37]
