"""Situations for a board: saves that are made on the desktop, and games that the probe sets."""

import random
from collections.abc import Mapping
from typing import Any

from rig import boards
from rig.driver import Driver
from tetris_app.store.games import Games
from tetris_app.store.save import Save
from tetris_app.store.settings import Settings
from tetris_core import events, modes
from tetris_core.pieces import NAMES

# The choices that ask most of the board, or that last longest.
HARDEST = {"master": {"death": 1}, "versus": {"level": 5}, "dig": {"length": 18}}
_SAVES_AFTER_TICKS, _SLEEPS_AFTER_TICKS = 30 * 60, 3 * 60 * 60


def read_save(nvm: bytes) -> Save:
    """The save in a rig's nvm."""
    return Save(bytearray(nvm), len(nvm) == boards.PICO.nvm_bytes)


def prepared(
    board: str = "pico", choices: Mapping[str, Mapping[str, int]] = {}, suspended: Any = None
) -> bytes:
    """The nvm of a board that remembers these choices for these modes, and has this game."""
    nvm = bytearray(b"\xff" * boards.named(board).nvm_bytes)
    save = Save(nvm, board == "pico")
    games = Games(save, Settings(save.settings, []))
    for mode, chosen in choices.items():
        games.remember(mode, modes.choose(mode, dict(chosen)).choices)
    if suspended:
        games.suspend(suspended)
    save.write(choices_too=True)
    return bytes(nvm)


def stack(seed: int, height: int) -> list[bytes]:
    """Rows with a flat top and an open last column. The lowest eight are ready to clear."""
    rng = random.Random(seed)
    rows = []
    for y in range(height):
        hole = rng.randrange(9) if 8 <= y < max(height - 1, 10) else None
        rows.append(bytes(0 if x in (hole, 9) else rng.randint(1, 7) for x in range(10)))
    return rows


def deal(rig: Driver, pieces: str, rows: list[bytes] | None = None) -> None:
    """Give the game in play these pieces, the first at once, and with `rows` that stack."""
    rig.put("app.game", falling=False, wait=600)
    if rows is not None:
        rig.ask("app.game.board.crop(0)")
        for y in range(0, len(rows), 3):
            some = enumerate(rows[y : y + 3], y)
            rig.ask(", ".join(f"app.game.board.write_row({y}, {row!r}, 0)" for y, row in some))
    rig.put("app.game.dealer", named=bytes(map(NAMES.index, pieces)), named_dealt=0)
    rig.ask("[app.game.dealer.deal() for _ in range(app.game.previews)]")
    rig.put("app.game", wait=1, events=events.REDRAWN)

    def painted() -> bool:
        rig.run(50)  # A question holds the game up, and it paints only once it has caught up.
        return not rig.ask("any(grid.dirty for grid in app.painter.grids)")

    rig.wait("the painter", painted)


def end_game(rig: Driver, worth: int | None = None) -> None:
    """End the game in play. With a `worth` it is won, and beats any that was worth less."""
    if worth is None:
        rig.put("app.game", score=0)
    else:
        rig.put("app.game", score=1000 + worth, ticks=7000 - worth)
    rig.ask(f"app.game.end({worth is not None})")


def fall_asleep(rig: Any) -> None:
    """Skip the idle minutes, but for the moments at which the game acts, until the panel is off."""
    rig.put("app", idle_ticks=_SAVES_AFTER_TICKS - 5)
    rig.wait("the panel to dim", lambda: rig.ask("app.backlight.dimmed"), 3000)
    rig.put("app", idle_ticks=_SLEEPS_AFTER_TICKS - 10)
    rig.wait("sleep", lambda: not rig.panel.on, 3000)
