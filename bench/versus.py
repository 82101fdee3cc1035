"""Measure the computer opponent, and the link over a bad wire, beside their targets."""

import argparse

from tetris_core.modes import new_game
from tetris_core.opponent import LEVELS, Opponent

if False:
    from typing import Any

FIRST_SEED = 1_000_000  # the opponent was tuned on seeds below 100,000


def duel(seed: int, challenger: int, level: int) -> "Any":
    """One round of Versus, with the computer in the player's seat too. Returns the ended game."""
    game = new_game("versus", seed, level, 1)
    player = Opponent(game, challenger, seed * 31 & 0xFFFF)
    while not game.over:
        if game.rules.rest:
            game.tick()
            player.begin()
        else:
            player.tick()
    return game


def ladder(seeds: range) -> None:
    for level in range(2, len(LEVELS) + 1):
        games = [duel(seed, level - 1, level) for seed in seeds]
        rivals = [game.rules.opponent for game in games]
        wins = sum(not game.won for game in games)
        minutes = sum(game.rules.played for game in games) / 3600
        pieces = sum(rival.pieces for rival in rivals)
        print(
            f"level {level} beat level {level - 1} in {wins} of {len(games)}: "
            f"{sum(rival.attack for rival in rivals) / minutes:.1f} rows a minute, "
            f"{pieces / minutes / 60:.2f} pieces a second",
            flush=True,
        )


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    ladder(range(FIRST_SEED, FIRST_SEED + 50))
