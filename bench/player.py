"""Let the computer player clear lines without gravity, and print how it fared on each seed."""

import argparse
import time

from tetris_core import Game
from tetris_core.player import Player


def play(seed: int, lines: int) -> str:
    """Play until the goal or the end, and describe the result."""
    game = Game(seed)
    player = Player(game)
    tallest = slices = 0
    started = time.perf_counter()
    while game.lines < lines and not game.over:
        slices += 1
        while not player.think():
            slices += 1
        while player.move():
            pass
        tallest = max(tallest, game.board.height)
        while not (game.falling or game.over):
            game.tick()
    return (
        f"seed {seed}: {'LOST after' if game.over else 'cleared'} {game.lines:,} lines, "
        f"{game.pieces:,} pieces, tallest stack {tallest}, "
        f"{slices / game.pieces:.1f} slices a piece, {time.perf_counter() - started:.0f} s"
    )


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=100_000, help="the goal for each seed")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    args = parser.parse_args()
    if args.lines < 1:
        parser.error("--lines must be 1 or more")
    for seed in args.seeds:
        print(play(seed, args.lines), flush=True)


if __name__ == "__main__":
    main()
