"""The least heap in which a mode can be played."""

from collections.abc import Iterator

from bench.firmware.case import Case, check_music
from bench.firmware.figures import Figure, at_most
from rig.driver import GameError
from rig.handheld import FLOOR_KB
from rig.situations import end_game
from rig.tour import skip_ending

_STEP = 1000
_TOO_LITTLE, _AMPLE = 80_000, 144_000  # 64 steps apart, so six trials


def least(case: Case) -> Iterator[Figure]:
    """By halving: the bytes free at the start with which `plays` succeeds."""
    for column, music in ("least heap, B", False), ("with music, B", True):
        yield at_most(column, _least(case, music), FLOOR_KB * 1024, 0)


def _least(case: Case, music: bool) -> int:
    fails, works = _TOO_LITTLE, _AMPLE
    while works - fails > _STEP:
        middle = (fails + works) // 2
        try:
            plays(case._replace(heap_kb=middle / 1024), music)
            works = middle
        except GameError:
            fails = middle
    if works == _AMPLE:
        plays(case._replace(heap_kb=works / 1024), music)
    return works


def plays(case: Case, music: bool) -> None:
    """Start, move, pause, go on, end and reach the results. Raises GameError."""
    with case.playing() as rig:
        if music:
            check_music(rig)
        for button in ("left", "a", "select"):
            rig.tap(button, 30, 30)
        seen = []
        for _ in range(2):
            rig.change_screen("start")
            seen.append(rig.screen())
        rig.tap("a")  # skips the countdown, except in Link
        rig.wait("play", lambda: rig.ask("app.playing"))
        end_game(rig, 1)
        skip_ending(rig)
        if rig.screen() == "initials":
            rig.change_screen("start")
        seen.append(rig.screen())
        if seen != ["pause", "play", "results"]:
            raise GameError(f"The screens were {', '.join(seen)}.")
