"""Scripts of button presses: lines of `MS BUTTON [HOLD_MS]` and `MS stop`."""

import random
import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from tetris_desktop.errors import UserError, reporting

HOLD_MS = 40
TAIL_MS = 500  # a script with no stop runs this long after its last release
LONGEST_MS = 24 * 60 * 60 * 1000
MOST_CHARACTERS = 8_000_000


class Edge(NamedTuple):
    """A button going down or coming up."""

    ms: float
    button: str
    down: bool


class Script(NamedTuple):
    """Edges in time order (in line order within one millisecond), and when to stop."""

    edges: list[Edge]
    stop_ms: int


def read(path: Path, buttons: Collection[str]) -> Script:
    """Parse the script in a file. `buttons` are the names that it may use."""
    with reporting("read", path), path.open(encoding="utf-8-sig", errors="replace") as file:
        text = file.read(MOST_CHARACTERS + 1)
    if len(text) > MOST_CHARACTERS:
        raise UserError(f"{path} is too long: a script may have {MOST_CHARACTERS:,} characters.")
    if "\0" in text:
        raise UserError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    try:
        return parse(text, buttons)
    except UserError as error:
        raise UserError(f"{path}, {error}") from error


def parse(text: str, buttons: Collection[str]) -> Script:
    """Parse a script. Pressing a button that is still down only keeps it down for longer."""
    presses: list[tuple[int, str, int]] = []
    stops = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            match line.partition("#")[0].lower().split():
                case []:
                    pass
                case [ms, "stop"]:
                    stops.append(_milliseconds(ms, 0))
                case [ms, button, *hold] if len(hold) <= 1 and button != "stop":
                    at = _milliseconds(ms, 0)
                    if button not in buttons:
                        known = ", ".join(buttons)
                        raise UserError(f"no button {button[:40]!r}. Use {known} or stop.")
                    presses.append((at, button, _milliseconds(hold[0], 1) if hold else HOLD_MS))
                case _:
                    raise UserError(
                        f"expected 'MS BUTTON [HOLD_MS]' or 'MS stop', not {line.strip()[:40]!r}."
                    )
        except UserError as error:
            raise UserError(f"line {number}: {error}") from None
    edges = _edges(presses)
    stop_ms = min(stops, default=int(edges[-1].ms if edges else 0) + TAIL_MS)
    return Script([edge for edge in edges if edge.ms <= stop_ms], stop_ms)


def bounce(edge: Edge, bounce_ms: float, rng: random.Random) -> list[Edge]:
    """`edge` on a worn contact: it flips every 0.1 to 0.5 ms and settles within `bounce_ms`."""
    edges = [edge]
    while True:
        away = edges[-1].ms + rng.uniform(0.1, 0.5)
        back = away + rng.uniform(0.1, 0.5)
        if back > edge.ms + bounce_ms:
            return edges
        edges += [Edge(away, edge.button, not edge.down), Edge(back, edge.button, edge.down)]


def with_bounce(edges: list[Edge], bounce_ms: float, seed: int = 0) -> list[Edge]:
    """All of `edges` with contact bounce, in time order. A seed always gives the same result."""
    rng = random.Random(seed)
    return sorted((e for edge in edges for e in bounce(edge, bounce_ms, rng)), key=lambda e: e.ms)


def _milliseconds(word: str, least: int) -> int:
    if not re.fullmatch(r"[0-9]{1,12}", word) or not least <= int(word) <= LONGEST_MS:
        raise UserError(
            f"{word[:40]!r} is not a whole number of milliseconds from {least} to {LONGEST_MS}."
        )
    return int(word)


def _edges(presses: list[tuple[int, str, int]]) -> list[Edge]:
    edges: list[Edge] = []
    releases: dict[str, int] = {}  # where in `edges` each button's latest release is
    for ms, button, hold_ms in sorted(presses, key=lambda press: press[0]):
        release = Edge(ms + hold_ms, button, False)
        if button in releases and edges[releases[button]].ms >= ms:
            edges[releases[button]] = max(edges[releases[button]], release)
        else:
            edges += [Edge(ms, button, True), release]
            releases[button] = len(edges) - 1
    return sorted(edges, key=lambda edge: edge.ms)
