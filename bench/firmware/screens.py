"""Start-up, the menu's cursor, changes of screen, a retry, and waking."""

import random
from collections.abc import Iterator, Sequence

from bench.firmware.case import Case, asleep
from bench.firmware.figures import Figure, at_most, spread
from rig.driver import GameError
from rig.handheld import Handheld
from rig.situations import end_game, fall_asleep
from rig.tour import Change, skip_ending, trip
from rig.well import State, Well
from tetris_core import modes

_CHANGE_MS = 300


def start_up(case: Case) -> Iterator[Figure]:
    """From the start of code.py to the title, and to play by TETRIS_MODE."""
    if not modes.load(case.mode).needs_cable:
        with case.playing() as rig:
            _check_playing(rig)
    with case.switch_on(probe=False) as rig:
        rig.first_picture()
        # The PyGamer's firmware has lit the panel before code.py starts.
        switched = [(0.0, rig.board.built_in), *rig.switched]
        lit = next(ms for ms, on in rig.switched if on)
        dark = max(ms for ms, on in switched if ms < lit and not on)
        early = max(0, rig.repainted(dark) - lit)
        title, to_title = rig.first_screen(), _set_up_ms(rig)
    with case.switch_on(True, probe=False) as rig:
        play, to_play = rig.first_screen(), _set_up_ms(rig)
        rig.check_console()
    for column, ms, target in (
        ("title, s", title, None),
        ("play, s", play, None),
        ("title less set-up", title - to_title, 0.6),
        ("play less set-up", play - to_play, 0.9),
        ("panel ready to play", play - (rig.panel_ready_ms or 0), 0.77),
    ):
        yield at_most(column, ms / 1000, None if rig.from_source else target, 2)
    yield at_most("lit before its picture, ms", early, 0, 0)
    if rig.board.built_in:
        yield at_most("console shows for, ms", dark, None, 0)


def _set_up_ms(rig: Handheld) -> float:
    """How long the panel's set-up took, which is nearly all waits that its driver prescribes."""
    return (rig.panel_ready_ms or 0) - rig.panel_woken_ms


def _check_playing(rig: Handheld) -> None:
    rig.run(60)  # A stick counts only once the game has seen it at rest.
    well, before = Well(rig), State.of(rig)
    rig.tap("right", 30, 100)
    image, after = rig.image(), State.of(rig)
    if after.x != before.x + 1 and before.board().fits(before.shape, before.x + 1, before.y):
        raise GameError("The screen that showed was not a game with a piece to move.")
    if not well.shows(image, after):
        raise GameError("The picture is not that of the game.")


def menu(case: Case) -> Iterator[Figure]:
    """Presses in the main menu, each to the last pixel of the cursor and its line of help."""
    rng = random.Random(case.seed)
    times = []
    with case.switch_on() as rig:
        rig.first_screen()
        rig.change_screen("down")
        rig.run(300)
        share = asleep(rig, 1000)
        for _ in range(case.presses // 2):
            rig.run(rng.uniform(0, 17))
            before, pressed = rig.image(), rig.now
            rig.tap("down", 30, 30)
            rig.wait("the painter", lambda: rig.now - rig.writes[-1].ms > 60)
            if rig.image() == before:
                raise GameError("The cursor did not move.")
            times.append(rig.writes[-1].ms - pressed)
    yield spread("cursor and help: median / worst ms", times, None)
    yield at_most("asleep, %", share, None, 0)


def changes(case: Case, played: Sequence[str], each: bool) -> Iterator[Figure]:
    """Two trips through every screen. A line is the slowest way to a screen, or `each` way."""
    trips: list[dict[str, Change]] = [{}, {}]
    with case.switch_on() as rig:
        rig.first_screen()
        for number, slowest in enumerate(trips):
            for change in trip(rig, played, number):
                line = change.name if each else change.screen
                if line not in slowest or change.ms > slowest[line].ms:
                    slowest[line] = change
        target = None if rig.from_source else _CHANGE_MS
    for line, first in trips[0].items():
        again = trips[1].get(line, first)
        figures = [at_most("first, ms", first.ms, target, 0)]
        figures += [at_most("again, ms", again.ms, target, 0)]
        if not each:
            figures += [Figure("slowest way", max(first, again, key=lambda way: way.ms).name)]
        yield from (figure._replace(line=line) for figure in figures)


def retry(case: Case) -> Iterator[Figure]:
    """A won game's end to its last write of flash, and RETRY to a piece that can move."""
    with case.playing() as rig:
        operations = len(rig.operations)
        end_game(rig, 1)
        ended = rig.answered_ms
        skip_ending(rig)
        saved = [operation.ms - ended for operation in rig.operations[operations:]]
        if rig.screen() == "initials":
            rig.change_screen("start")
        ms = rig.choose("RETRY")
        if not rig.ask("app.playing and app.game.falling"):
            raise GameError(f"RETRY led to {rig.screen()}, with no piece to move.")
    yield at_most("retry, ms", ms, _CHANGE_MS, 0)
    column = "end to saved, ms"
    yield at_most(column, saved[-1], 200, 0) if saved else Figure(column, "no record")


def waking(case: Case) -> Iterator[Figure]:
    """A paused game is left until the board sleeps, and A wakes it."""
    with case.playing() as rig:
        rig.change_screen("start")
        fall_asleep(rig)
        rig.run(500)
        share = asleep(rig, 2000)
        pressed = rig.now
        rig.tap("a", 60, 0)
        rig.wait("the panel to wake", lambda: rig.panel.on, 3000)
        rig.run(100)
        if (screen := rig.screen()) != "pause":
            raise GameError(f"The press that woke the board led to {screen}.")
    yield at_most("press to picture, ms", rig.switched[-1][0] - pressed, _CHANGE_MS, 0)
    yield at_most("core asleep, %", share, None, 1)
