"""What a measurement gives back, and the table that shows it."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple


class Figure(NamedTuple):
    """One cell of a table. `missed` is the target, if there is one and it was not met.

    A measurement that fills several lines gives each figure the name of its `line`.
    """

    column: str
    value: str
    missed: str = ""
    line: str = ""

    def __str__(self) -> str:
        return f"{self.value} (MISSED {self.missed})" if self.missed else self.value


def at_most(column: str, value: float, target: float | None, digits: int = 1) -> Figure:
    """A figure that meets its target, if it has one, by being no greater."""
    missed = target is not None and value > target
    return Figure(column, f"{value:,.{digits}f}", f"{target:,g}" if missed else "")


def at_least(column: str, value: float, target: float, digits: int = 0) -> Figure:
    """A figure that meets its target by being no less."""
    return Figure(column, f"{value:,.{digits}f}", f"{target:,g}" if value < target else "")


def spread(column: str, times: Sequence[float], targets: tuple[float, float] | None) -> Figure:
    """The median and the worst of some milliseconds, against a target for each."""
    middle, worst = median(times), max(times)
    missed = ""
    if targets and (middle > targets[0] or worst > targets[1]):
        missed = f"{targets[0]} / {targets[1]}"
    return Figure(column, f"{middle:.1f} / {worst:.1f}", missed)


class Table:
    """Prints Markdown a line at a time, with a heading wherever the columns change."""

    def __init__(self) -> None:
        self._heading: list[str] = []

    def add(self, row: str, about: str, figures: Sequence[Figure]) -> None:
        """Print the figures of one case."""
        for line in dict.fromkeys(figure.line for figure in figures):
            cells = [figure for figure in figures if figure.line == line]
            heading = [row.ljust(30)] + [figure.column for figure in cells]
            if heading != self._heading:
                self._heading = heading
                print()
                self._print(heading)
                self._print(["-" * len(column) for column in heading])
            self._print([", ".join(filter(None, (about, line))), *map(str, cells)])

    def _print(self, cells: list[str]) -> None:
        padded = (cell.ljust(len(head)) for cell, head in zip(cells, self._heading, strict=True))
        print("| " + " | ".join(padded) + " |", flush=True)
