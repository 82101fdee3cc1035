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
    fails, works = _TOO_LITTLE, _AMPLE
    while works - fails > _STEP:
        middle = (fails + works) // 2
        try:
            plays(case._replace(heap_kb=middle / 1024))
            works = middle
        except GameError:
            fails = middle
    if works == _AMPLE:
        plays(case._replace(heap_kb=works / 1024))
    yield at_most("least heap, B", works, FLOOR_KB * 1024, 0)


def plays(case: Case) -> None:
    """Start with music, move, pause, go on, end and reach the results. Raises GameError."""
    with case.playing() as rig:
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
