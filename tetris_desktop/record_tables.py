"""What a record table's number stands for, according to the catalogue of modes."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tetris_core import modes
from tetris_core.figures import Figure
from tetris_core.mode import Mode

PLACES = 5


class Table(NamedTuple):
    """`mode` and `rules` are None for a table that only a later version knows."""

    number: int
    mode: str | None = None
    rules: Mode | None = None

    def options(self) -> dict[str, int]:
        """The choices that lead to this table."""
        return {key: self.rules.choices[key] for key in self.rules.tabled_by} if self.rules else {}

    def title(self) -> str:
        if not (self.mode and self.rules):
            return f"Table {self.number}"
        chosen = self.options()
        words = [
            f"{option.name} {option.text(chosen[option.key])}".lower()
            for option in self.rules.options
            if option.key in chosen
        ]
        return ", ".join([self.mode.capitalize(), *words])

    def figures(self) -> list[Figure]:
        """What a record's values are."""
        return self.rules.recorded()[:3] if self.rules else [Figure("VALUE", lambda game: 0)]

    def sort_key(self, values: Sequence[int]) -> list[int]:
        """The better the record, the lower."""
        return self.rules.sort_key(list(values)) if self.rules else [-values[0]]


@cache
def known() -> dict[int, Table]:
    """Every mode's tables by number, in the catalogue's order."""
    tables = {}
    for name in modes.MODES:
        mode = modes.load(name)
        for values, number in mode.tables.items():
            rules = modes.choose(name, dict(zip(mode.tabled_by, values, strict=True)))
            tables[number] = Table(number, name, rules)
    return tables


def find(number: int) -> Table:
    return known().get(number) or Table(number)
