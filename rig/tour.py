"""One trip through the game's screens, by pressing its buttons."""

from collections.abc import Iterator
from typing import NamedTuple

from rig.handheld import GameError, Handheld
from tetris_core.modes import MODES

_DEMO_AFTER_MS = 15_000


class Change(NamedTuple):
    """A change of screen, and the milliseconds from its press. None if no press caused it."""

    name: str
    screen: str
    ms: float | None


def trip(rig: Handheld, number: int = 0) -> Iterator[Change]:
    """Go from the title back to the title, through every mode and every screen but the notice.

    The rig needs its probe. Each trip of a run has a higher `number`, to beat the last's record.
    """
    last = "title"
    for screen, how, ms in _steps(rig, number):
        if (showing := rig.screen()) != screen:
            raise GameError(f"{how} on {last} led to {showing}, not to {screen}.")
        yield Change(f"{last} > {screen} ({how})", screen, ms)
        last = screen


_Steps = Iterator[tuple[str, str, float | None]]


def _steps(rig: Handheld, number: int) -> _Steps:
    yield "main_menu", "down", rig.change_screen("down")
    yield from _settings(rig)
    for mode in MODES[1:]:
        yield from _choose(rig, (mode.upper(), "mode"), ("PLAY", "play"))
        for button in ("left", "a", "select", "down", "up"):
            rig.tap(button, 30, 30)
        yield "pause", "start", rig.change_screen("start")
        yield from _choose(rig, ("QUIT", "main_menu"))
    yield from _marathon(rig, number)
    yield "main_menu", "b", rig.change_screen("b")
    yield "title", "b", rig.change_screen("b")
    rig.repainted(rig.now, 2 * _DEMO_AFTER_MS)
    yield "demo", "waiting", None
    rig.run(1000)
    yield "title", "a", rig.change_screen("a")


def _choose(rig: Handheld, *entries: tuple[str, str]) -> _Steps:
    for entry, screen in entries:
        yield screen, entry, rig.choose(entry)


def _settings(rig: Handheld) -> _Steps:
    yield from _choose(rig, ("SETTINGS", "options"))
    for page in ("HANDLING", "BUTTONS", "DISPLAY", "SOUND", "RESET"):
        yield from _choose(rig, (page, "remap" if page == "BUTTONS" else "options"))
        if page == "DISPLAY":
            for theme in ("pattern", "LCD", "colour"):
                yield "options", f"{theme} theme", rig.change_screen("right")
        yield "options", f"b on {page}", rig.change_screen("b")
    yield from _choose(rig, ("CHECK", "check"))
    rig.down("a")
    rig.repainted(rig.now)
    rig.up("a")
    yield "options", "holding a", None
    yield "main_menu", "b", rig.change_screen("b")


def _marathon(rig: Handheld, number: int) -> _Steps:
    yield from _choose(rig, ("MARATHON", "mode"), ("PLAY", "play"))
    for entry in ("RESTART", "CONTINUE"):
        yield "pause", "start", rig.change_screen("start")
        yield from _choose(rig, (entry, "play"))
    yield "pause", "start", rig.change_screen("start")
    yield from _choose(rig, ("SUSPEND", "title"))
    yield "play", "a", rig.change_screen("a")
    rig.run(1500)
    # Written in, since earning a better score on every trip would take longer each time.
    rig.ask(f"setattr(app.game, 'lines', 1), setattr(app.game, 'score', {1000 * (number + 1)})")
    top_out(rig)
    yield "results", "game over", None
    yield from _choose(rig, ("NAME", "name"))
    rig.tap("right")
    yield from _choose(rig, ("DONE", "results"), ("RETRY", "play"))
    top_out(rig)
    yield "results", "game over", None
    yield from _choose(rig, ("MENU", "mode"))


def top_out(rig: Handheld) -> None:
    """Drop pieces straight down until the game is lost, and run until the results show."""
    for _ in range(20):
        for _ in range(3):
            rig.tap("up", 30, 100)
        if rig.ask("app.game.over"):
            rig.repainted(rig.now)
            return
    raise GameError("Sixty hard drops did not end the game.")
