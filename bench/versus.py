"""Measure the computer opponent: each level against the one below, or its slices on a Pico."""

import argparse
import shutil
import statistics
import tempfile
from pathlib import Path
from typing import Any

import tetris_core
from tetris_core.modes import new_game
from tetris_core.opponent import LEVELS, Opponent
from tetris_core.player import Player

FIRST_SEED = 2_000_000  # the opponent was tuned on seeds below 100,000
BEGINNER_TICKS = 24  # between a beginner's moves

_ON_THE_BOARD = """
import gc, time
from tetris_core.modes import load, new_game

def used():
    gc.collect()
    return gc.mem_alloc()

def timed(call, times):
    if gc.mem_free() < 20000:
        gc.collect()
    start = time.monotonic_ns()
    result = call(game)
    times.append((time.monotonic_ns() - start) // 1000)
    return result

game = new_game("marathon", 1)
start = used()
import tetris_core.opponent
code = used()
load("versus")
mode = used()
game = new_game("versus", 3, 5, 3)
print("bytes: opponent", code - start, "mode", mode - code, "second well and plan", used() - mode)
game.gravity = 0
slices, frames, ticks = [], [], []
for frame in range(900):
    if frame % 120 == 60:
        game.rules.opponent.receive(5)
    first = len(slices)
    while timed(game.rules.work, slices):
        pass
    slices.pop()
    frames.append(sum(slices[first:]))
    timed(game.rules.on_tick, ticks)
for name, times in ("a slice", slices), ("a frame's slices", frames), ("on_tick", ticks):
    print(name, "mean", sum(times) // len(times), "us, worst", max(times), "us")
print("END")
"""


def duel(seed: int, challenger: int, level: int) -> Any:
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


def beginner_plays(seed: int) -> Any:
    """One round against level 1, by a slow player who clears rows but whose attacks never leave."""
    game = new_game("versus", seed, 1, 1)
    player = Player(game)
    while not game.over:
        if player.think() and not game.ticks % BEGINNER_TICKS:
            player.move()
        game.sent = 0
        game.tick()
    return game


def _figures(games: list[Any]) -> str:
    minutes = sum(game.rules.played for game in games) / 3600
    attack = sum(game.rules.opponent.attack for game in games)
    sent = sum(game.rules.opponent.sent for game in games)
    pieces = sum(game.rules.opponent.pieces for game in games)
    spins = sum(game.rules.opponent.spins for game in games)
    return (
        f"{attack / minutes:.1f} rows a minute ({sent / minutes:.1f} after cancelling), "
        f"{pieces / minutes / 60:.2f} pieces a second, {spins / minutes:.1f} T-spins a minute, "
        f"median round {statistics.median(game.ticks for game in games) / 60:.0f} s"
    )


def ladder(seeds: range) -> None:
    games = [beginner_plays(seed) for seed in seeds]
    wins = sum(game.won for game in games)
    print(f"level 1 lost to a beginner in {wins} of {len(games)}: {_figures(games)}", flush=True)
    for level in range(2, len(LEVELS) + 1):
        games = [duel(seed, level - 1, level) for seed in seeds]
        wins = sum(not game.won for game in games)
        print(f"level {level} beat level {level - 1} in {wins} of {len(games)}: {_figures(games)}")
    games = [duel(seed, 1, len(LEVELS)) for seed in seeds]
    print(f"level {len(LEVELS)} against level 1: {_figures(games)}")


def slices() -> None:
    from rig import Rig

    with tempfile.TemporaryDirectory() as folder:
        drive = Path(folder)
        core = Path(tetris_core.__file__).parent
        shutil.copytree(core, drive / core.name, ignore=shutil.ignore_patterns("__pycache__"))
        (drive / "code.py").write_text(_ON_THE_BOARD, encoding="utf-8")
        with Rig(drive) as rig:
            rig.run_until("END", timeout_ms=60_000)
            print(rig.console.partition("END")[0].strip())


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first of 50")
    parser.add_argument("--firmware", action="store_true", help="time level 5 on CIRCUITPY_UF2")
    args = parser.parse_args()
    if args.firmware:
        slices()
    else:
        ladder(range(args.seed, args.seed + 50))


if __name__ == "__main__":
    main()
