"""Start-up, the menu's cursor, and changes of screen."""

import random
from collections.abc import Iterator

from bench.firmware.figures import Case, Figure, asleep, at_most, spread
from rig.handheld import GameError, Handheld
from rig.tour import trip
from rig.well import Well


def start_up(case: Case, compiled: bool) -> Iterator[Figure]:
    """Power-on to play: through the title, with A pressed as it shows, and with TETRIS_MODE."""
    to_play = 0.7 if compiled else 3
    with Handheld(case.drive, board=case.board, settings={"TETRIS_SEED": case.seed}) as rig:
        yield _since_ready(rig, "first picture", rig.repainted(0), 0.4)
        yield _since_ready(rig, "the title", rig.first_screen(), 2)
        pressed = rig.now
        played = pressed + rig.change_screen("a")
        _check_playing(rig)
        yield _since_ready(rig, "play, by the title", played, to_play)
    with Handheld(
        case.drive, board=case.board, settings={"TETRIS_SEED": case.seed, "TETRIS_MODE": "marathon"}
    ) as rig:
        played = rig.first_screen()
        _check_playing(rig)
        yield _since_ready(rig, "play, by TETRIS_MODE", played, to_play)


def _since_ready(rig: Handheld, what: str, ms: float, target: float) -> Figure:
    assert rig.panel_ready_ms is not None
    figure = at_most(f"Panel ready to {what}", (ms - rig.panel_ready_ms) / 1000, target, "s", 2)
    return figure._replace(measure=f"{figure.measure} ({ms / 1000:.2f} s in all)")


def _check_playing(rig: Handheld) -> None:
    well = Well(rig.size)
    rig.run(200)  # A stick counts only once the game has seen it at rest.
    before = well.solid(rig.image())
    rig.tap("left")
    if len(before) != 4 or well.solid(rig.image()) != {(x - 1, y) for x, y in before}:
        raise GameError("The screen that showed was not a game with a piece to move.")


def menu(case: Case) -> Iterator[Figure]:
    """Twenty presses in the main menu, each to the last pixel of the cursor and of its help."""
    rng = random.Random(case.seed)
    times, with_help = [], []
    with Handheld(case.drive, board=case.board, size=case.size) as rig:
        rig.first_screen()
        rig.change_screen("down")
        rig.run(300)
        share = asleep(rig, 1000)
        for _ in range(20):
            rig.run(rng.uniform(0, 17))
            before, pressed = rig.image(), rig.now
            rig.tap("down", 30, 220)
            if rig.image() == before:
                raise GameError("The cursor did not move.")
            rows = [write.ms for write in rig.writes if write.y < 0.9 * case.size[1]]
            times.append(rows[-1] - pressed)  # the last tenth of the screen is the help
            with_help.append(rig.writes[-1].ms - pressed)
        rig.check_console()
    yield spread("Menu cursor", times, 50, 50)
    yield at_most("With its line of help, worst", max(with_help), None, "ms")
    yield Figure("Asleep, in a menu", f"{share:.0f} %")


def changes(case: Case) -> Iterator[Figure]:
    """Two trips through every screen: the first loads them."""
    trips: list[dict[str, float]] = [{}, {}]
    with Handheld(
        case.drive, board=case.board, probe=True, settings={"TETRIS_SEED": case.seed}
    ) as rig:
        rig.first_screen()
        for number, times in enumerate(trips):
            for name, _, ms in trip(rig, number):
                if ms is not None:
                    times[name] = max(ms, times.get(name, 0))
    for name, ms in trips[1].items():
        yield at_most(f"{name}; first {trips[0][name]:,.0f} ms", ms, 250, "ms", 0)


def small_heap(case: Case) -> Iterator[Figure]:
    """One trip through every screen with 110 KB free at start and a 1,536-byte stack."""
    settings = {"TETRIS_SEED": case.seed, "CIRCUITPY_PYSTACK_SIZE": 1536}
    with Handheld(case.drive, board=case.board, probe=True, heap_kb=110, settings=settings) as rig:
        rig.first_screen()
        visits = [(change.ms or 0, rig.heap_in_use()) for change in trip(rig)]
    slowest, fullest = map(max, zip(*visits, strict=True))
    yield Figure("Every screen works with 110 KB free", f"{len(visits)} changes", "all", True)
    yield Figure("Most heap in use, with the probe", f"{fullest / 1024:.1f} KB")
    yield at_most("Slowest change of screen, reloading included", slowest, None, "ms", 0)
