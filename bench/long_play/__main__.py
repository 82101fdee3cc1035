"""Play for hours in the simulator, or for minutes on the firmware rig, and check all the while."""

import argparse
import sys
import time
import traceback
from contextlib import closing

from bench import options
from bench.long_play.firmware import EmulatedBoard
from bench.long_play.simulated import SIZES, SimulatedBoard
from bench.long_play.turns import LongPlay
from tetris_core.modes import MODES
from tetris_desktop.errors import UserError

_LONGEST_TURN_MS = 400_000


def main(argv: list[str] | None = None) -> int:
    """Run the command. The exit status is 1 if any check failed."""
    parser = argparse.ArgumentParser(prog="python -m bench.long_play", description=__doc__)
    add = parser.add_argument
    add("--hours", type=float, help="game time for each size (default: 8)")
    add("--minutes", type=float, help="the same, in minutes (default with --firmware: 10)")
    add("--size", nargs="+", choices=SIZES, metavar="WxH", help=f"of {', '.join(SIZES)}")
    add("--mode", nargs="+", choices=MODES, default=MODES, metavar="NAME", help="(default: all)")
    add("--firmware", action="store_true", help="use the rig: see docs/firmware-rig.md")
    options.add_to(parser, "default: all that there is")
    args = parser.parse_args(argv)
    given = [n * unit for n, unit in ((args.hours, 60), (args.minutes, 1)) if n is not None]
    minutes = given[0] if given else 10 if args.firmware else 8 * 60
    if len(given) > 1 or not 0.001 <= minutes < 1e9:
        parser.error("give one of --hours and --minutes, above 0")
    for_rig = args.heap or args.board != "pico" or args.source or args.mpy_cross or args.drive
    if args.size if args.firmware else for_rig:
        parser.error("--size is for the simulator; a board, its heap and its drive, for --firmware")
    ms = minutes * 60_000
    turn_ms = min(max(2000, round(ms / 60)), _LONGEST_TURN_MS)  # so that each mode gets a turn
    if not args.firmware:
        plays = {
            size: LongPlay(SimulatedBoard(size), args.seed, turn_ms, args.mode)
            for size in args.size or SIZES
        }
        return max([_play(size, play, ms) for size, play in plays.items()])
    with (
        options.drive(args) as drive,
        closing(EmulatedBoard(drive, args.board, args.heap)) as board,
    ):
        return _play(args.board, LongPlay(board, args.seed, turn_ms, args.mode), ms)


def _play(name: str, play: LongPlay, ms: float) -> int:
    started, status = time.monotonic(), 0
    try:
        play.run(ms)
    except Exception:
        traceback.print_exc()
        status = 1
    took = f"({time.monotonic() - started:.0f} s)"
    print("FAILED" if status else "ok", f"{name}: {play.summary()}", took, flush=True)
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except UserError as error:
        sys.exit(str(error))
