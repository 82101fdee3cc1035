"""Go through every screen and mode again and again on the firmware rig, and print the heap."""

import argparse
import sys

from bench import options
from rig.driver import GameError
from rig.handheld import FLOOR_KB, PANELS, SMALL_STACK, SOURCE_FLOOR_KB, Handheld
from rig.situations import HARDEST, prepared
from rig.tour import trip
from tetris_core.modes import MODES
from tetris_desktop.errors import UserError


def _travel(rig: Handheld, trips: int, played: list[str]) -> None:
    rig.first_screen()
    print("Bytes after a collection, back at the title.")
    print(f"{'trip':>5}{'minutes':>9}{'in use':>9}{'free':>9}{'largest block':>15}  slowest change")
    for number in range(trips):
        slowest = max(trip(rig, played, number), key=lambda change: change.ms)
        (used, free), block = rig.heap(), rig.ask("largest_block()")
        heap = f"{number + 1:5}{rig.now / 60_000:9.1f}{used:9,}{free:9,}{block:15,}"
        print(f"{heap}  {slowest.ms:,.0f} ms, {slowest.name}", flush=True)
        rig.forget()


def main() -> None:
    """Run the trips. A traceback from the game ends them, with exit status 1."""
    parser = argparse.ArgumentParser(prog="python -m bench.trips", description=__doc__)
    add = parser.add_argument
    add("--trips", type=int, default=5, help="(default: 5)")
    add("--mode", nargs="*", choices=MODES, default=MODES, metavar="NAME", help="(default: all)")
    add("--panel", choices=PANELS, default="160x128", help="on the Pico (default: 160x128)")
    options.add_to(parser, "default: the least that the game supports")
    args = parser.parse_args()
    with (
        options.drive(args) as drive,
        Handheld(
            drive,
            board=args.board,
            panel=args.panel,
            probe=True,
            heap_kb=args.heap or (SOURCE_FLOOR_KB if args.source else FLOOR_KB),
            nvm=prepared(args.board, HARDEST),
            settings=SMALL_STACK | {"TETRIS_SEED": args.seed},
        ) as rig,
    ):
        _travel(rig, args.trips, args.mode)


if __name__ == "__main__":
    try:
        main()
    except (GameError, UserError) as error:
        sys.exit(str(error))
