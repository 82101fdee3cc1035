"""What a measurement is given, and what it gives back."""

from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from rig.handheld import GameError, Handheld

SMALL = (160, 128)


class Case(NamedTuple):
    """A bundle, a seed, a panel and a board. `level` picks the game, where one is played."""

    drive: Path
    seed: int
    size: tuple[int, int] = SMALL
    level: int = 1
    board: str = "pico"


class Figure(NamedTuple):
    """One printed line. `met` is None where there is no target."""

    measure: str
    value: str
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        verdict = {None: "", True: "met", False: "MISSED"}[self.met]
        return f"  {self.measure:<52}{self.value:>20}  {self.target:<14}{verdict}".rstrip()


def at_most(measure: str, value: float, target: float | None, unit: str, digits: int = 1) -> Figure:
    """A figure that meets its target, if it has one, by being no greater."""
    text = f"{value:,.{digits}f} {unit}"
    if target is None:
        return Figure(measure, text)
    return Figure(measure, text, f"{target:g} {unit}", value <= target)


def spread(measure: str, times: Sequence[float], middle: float, worst: float) -> Figure:
    """The median and the worst of some milliseconds, against a target for each."""
    return Figure(
        f"{measure}: median / worst",
        f"{median(times):.1f} / {max(times):.1f} ms",
        f"{middle} / {worst} ms",
        median(times) <= middle and max(times) <= worst,
    )


def asleep(rig: Handheld, ms: float) -> float:
    """Let `ms` pass, and return the percentage of it that the core slept."""
    before = rig.slept_ms
    rig.run(ms)
    return 100 * (rig.slept_ms - before) / ms


def check_music(rig: Handheld) -> None:
    """Raise GameError unless the speaker moves while no button is making a sound."""
    before = rig.pwm_changes
    rig.run(250)
    if rig.pwm_changes - before < 50:
        raise GameError("The music is not playing.")
