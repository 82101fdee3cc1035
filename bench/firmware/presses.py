"""Presses in play: how soon each shows, and whether each short one counts exactly once."""

import random
from collections.abc import Iterator

from bench.firmware.case import Case, check_music
from bench.firmware.figures import Figure, at_least, spread
from rig.driver import GameError
from rig.handheld import MOVES, Handheld
from rig.situations import deal
from rig.well import State, Well

_HOLD_MS = 30
_PER_PIECE = 12  # a resting piece locks on its fifteenth move
_PIECES = "JLSTZ"
_KINDS = {"move": ("left", "right"), "rotation": ("a", "b")}


def latency(case: Case) -> Iterator[Figure]:
    """Press to pixels for moves and rotations, and for a move until its ghost has followed."""
    rng = random.Random(case.seed)
    times: dict[str, list[tuple[float, float]]] = {kind: [] for kind in _KINDS}
    with case.playing() as rig:
        well = Well(rig)
        check_music(rig)
        for _ in range(case.presses):  # pieces: far more than it takes
            deal(rig, rng.choice(_PIECES), case.stack())
            state = State.of(rig)
            for _ in range(_PER_PIECE):
                kind = min(times, key=lambda kind: len(times[kind]))
                if len(times[kind]) == case.presses:
                    yield from _latencies(case, times)
                    return
                rig.run(rng.uniform(20, 20 + 100 / 3))  # two frames, and one buffer of sound
                before = state
                state, ms = _timed_press(case, rig, well, before, _button(before, kind, rng))
                times[kind] += [ms] if ms else []
                if not _same_piece_and_stack(before, state):
                    break
    raise GameError("Too few presses moved the piece.")


def _latencies(case: Case, times: dict[str, list[tuple[float, float]]]) -> Iterator[Figure]:
    exempt = case.mode == "classic" or case.on_i2c() or case.panel == "480x320"
    target = None if exempt else (8, 15) if case.large() else (5, 10)
    for kind, measured in times.items():
        yield spread(f"{kind}: median / worst ms", [piece for piece, _ in measured], target)
    ghosts = [ghost for _, ghost in times["move"]]
    yield spread("move, with its ghost", ghosts, None if exempt or case.large() else (7, 12))


def _button(state: State, kind: str, rng: random.Random) -> str:
    """Either turn, or a direction that is free and keeps the piece off the open last column."""
    buttons = rng.sample(_KINDS[kind], 2)
    if kind == "move":
        x = state.x + (1 if buttons[0] == "right" else -1)
        return buttons[not (0 < x < 6 and state.board().fits(state.shape, x, state.y))]
    return buttons[0]


def _same_piece_and_stack(before: State, after: State) -> bool:
    return after.falling and (after.spawns, after.rows) == (before.spawns, before.rows)


def _timed_press(
    case: Case, rig: Handheld, well: Well, before: State, button: str
) -> tuple[State, tuple[float, float] | None]:
    """The state after a press, and its milliseconds to the piece and to the ghost.

    There are none if the game refused the move, or if the stack changed meanwhile.
    """
    pressed = rig.now
    rig.down(button)
    frames = rig.film(_HOLD_MS)
    rig.up(button)
    frames += rig.film(100 if case.on_i2c() or case.panel == "480x320" else 20)
    after = State.of(rig)
    unmoved = (after.shape, after.x) == (before.shape, before.x)
    if unmoved or not _same_piece_and_stack(before, after):
        return after, None
    shown = []
    for ghost in False, case.mode != "classic":  # which has none
        first = (write.ms for write, image in frames if well.shows(image, after, ghost))
        shown.append(next(first, None))
    if shown[0] is None or shown[1] is None:
        raise GameError(f"{button} at {pressed:.0f} ms moved the piece, but not in the picture.")
    return after, (shown[0] - pressed, shown[1] - pressed)


def taps(case: Case) -> Iterator[Figure]:
    """Bursts of ten short taps, left and right in turn, with bounce on both edges."""
    rng = random.Random(case.seed)
    bursts = -(-case.presses // 8)  # five for the usual 40
    good = 0
    with case.playing() as rig:
        check_music(rig)
        for _ in range(bursts):
            deal(rig, rng.choice(_PIECES), case.stack())
            rig.run(rng.uniform(20, 37))
            for button in ("right", "left") * 5:
                moves = len(rig.edges[MOVES])
                rig.tap(button, _HOLD_MS, 125 - _HOLD_MS, bounce_ms=3)
                good += len(rig.edges[MOVES]) - moves == 1
    yield at_least(f"taps that move once, of {10 * bursts}", good, 10 * bursts)
