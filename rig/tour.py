"""Trips through the game's screens, by pressing its buttons. The rig needs its probe."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rig.driver import GameError
from rig.handheld import Handheld
from rig.situations import end_game
from tetris_core import modes

_QUIET_MS = 450  # after which a press skips a game's ending
_LEAVES_CHECK_MS = 2000
_GROUPS = {name: group for name, _, group, _ in modes.CATALOGUE}


class Change(NamedTuple):
    """A change of screen, and the milliseconds from its cause to its last pixel."""

    name: str
    screen: str
    ms: float


_Steps = Iterator[tuple[str, str, float]]  # the screen expected, the cause, and the time


def trip(rig: Handheld, played: Iterable[str] = modes.MODES, number: int = 0) -> Iterator[Change]:
    """Go from the title back to the title, through every screen and each of these modes.

    Each trip of a run has a higher `number`, to beat the last's record.
    """
    change = Change("the title", "title", 0)
    try:
        for screen, how, ms in _steps(rig, played, number):
            if (showing := rig.screen()) != screen:
                raise GameError(f"{how} led to {showing}, not to {screen}.")
            change = Change(f"{change.screen} > {screen} ({how})", screen, ms)
            yield change
    except GameError as error:
        raise GameError(f"After {change.name}: {error}") from None


def skip_ending(rig: Handheld) -> float:
    """Leave a game that has just ended, and return the milliseconds from the press."""
    rig.run(50)
    rig.screen()  # Where memory is short, saving takes the screen down and builds it again.
    rig.run(_QUIET_MS)
    return rig.change_screen("a")


def _steps(rig: Handheld, played: Iterable[str], number: int) -> _Steps:
    yield _press(rig, "down", "main_menu")
    yield from _settings(rig)
    for mode in played:
        yield from _visit(rig, mode)
    yield from _marathon(rig, number)
    yield _press(rig, "b", "main_menu")
    yield _press(rig, "b", "title")
    yield _show(rig, "notice", ("title", None))
    yield _choose(rig, "OK", "title")
    yield _show(rig, "demo")
    rig.run(500)
    yield _press(rig, "a", "title")


def _press(rig: Handheld, button: str, screen: str) -> tuple[str, str, float]:
    return screen, button, rig.change_screen(button)


def _choose(rig: Handheld, label: str, screen: str, of: str = "") -> tuple[str, str, float]:
    return screen, f"{label} {of}".strip(), rig.choose(label)


def _show(rig: Handheld, screen: str, argument: object = None) -> tuple[str, str, float]:
    rig.ask(f"app.go({screen!r}, {argument!r})")
    return screen, "by the probe", rig.repainted(rig.answered_ms) - rig.answered_ms


def _settings(rig: Handheld) -> _Steps:
    yield _choose(rig, "SETTINGS", "options")
    for page in ("HANDLING", "BUTTONS", "DISPLAY", "SOUND", "RESET"):
        yield _choose(rig, page, "remap" if page == "BUTTONS" else "options")
        if "THEME" in rig.rows()[0]:
            for theme in ("pattern", "LCD", "colour"):
                yield "options", f"{theme} theme", rig.change_screen("right")
        yield "options", f"b on {page}", rig.change_screen("b")
    yield _choose(rig, "CHECK", "check")
    rig.down("a")
    held = rig.now + _LEAVES_CHECK_MS
    ms = rig.repainted(rig.now) - held
    rig.up("a")
    yield "options", "holding a", ms
    yield _press(rig, "b", "main_menu")


def _visit(rig: Handheld, mode: str) -> _Steps:
    """From the main menu into a mode, a few presses of play, and back."""
    rules = modes.load(mode)
    if _GROUPS[mode]:
        yield _choose(rig, _GROUPS[mode], "main_menu")
    yield _choose(rig, mode.upper(), "mode")
    if rules.needs_cable:
        yield _choose(rig, "PLAY", "link")
        rig.run(500)
        yield _press(rig, "b", "mode")
        yield _press(rig, "b", "main_menu")
    else:
        yield _choose(rig, "CONTINUE" if "CONTINUE" in rig.rows()[0] else "PLAY", "play", mode)
        for button in ("left", "a", "select", "right"):
            rig.tap(button, 30, 30)
        yield "pause", f"start in {mode}", rig.change_screen("start")
        yield from _leave(rig, mode)
    if "SETTINGS" not in rig.rows()[0]:
        yield _press(rig, "b", "main_menu")


def _leave(rig: Handheld, mode: str) -> _Steps:
    if modes.load(mode).kept_on_leaving:
        yield _choose(rig, "LEAVE", "title", mode)
        yield _press(rig, "down", "main_menu")
        return
    yield _choose(rig, "QUIT", "confirm")
    ms = rig.choose("QUIT")
    if rig.screen() == "initials":  # as in Survival, where any time at all ranks
        yield "initials", f"QUIT {mode}", ms
        yield "results", f"start after {mode}", rig.change_screen("start")
        yield _choose(rig, "MENU", "mode")
        yield _press(rig, "b", "main_menu")
    else:
        yield "main_menu", f"QUIT {mode}", ms


def _marathon(rig: Handheld, number: int) -> _Steps:
    yield _choose(rig, "MARATHON", "mode")
    yield _choose(rig, "PLAY", "play", "marathon")
    yield _press(rig, "start", "pause")
    yield _choose(rig, "SETTINGS", "options")
    yield _press(rig, "b", "pause")
    yield _choose(rig, "RESTART", "confirm")
    yield _choose(rig, "RESTART", "play")
    yield _press(rig, "start", "pause")
    yield _press(rig, "start", "play")
    yield _press(rig, "start", "pause")
    yield _choose(rig, "SUSPEND", "title")
    yield _press(rig, "a", "play")
    rig.tap("a")  # skips the countdown
    end_game(rig, number)
    yield "initials", "a record", skip_ending(rig)
    rig.tap("right")
    yield _press(rig, "start", "results")
    yield _choose(rig, "RETRY", "play")
    end_game(rig)
    yield "results", "game over", skip_ending(rig)
    yield _choose(rig, "MENU", "mode")
    yield _choose(rig, "RECORDS", "records")
    yield _press(rig, "b", "mode")
