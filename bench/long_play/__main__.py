"""Play for hours in the simulator, or for minutes on the firmware rig, and check all the while."""

import argparse
import sys
import time
import traceback

from bench.long_play.simulated import LongPlay
from rig import BOARDS
from tests.app.helpers import SIZES
from tetris_desktop.errors import UserError

_SIZES = {f"{width}x{height}": (width, height) for width, height in SIZES}


def main(argv: list[str] | None = None) -> int:
    """Run the command. The exit status is 1 if any check failed."""
    parser = argparse.ArgumentParser(prog="python -m bench.long_play", description=__doc__)
    add = parser.add_argument
    add("--hours", type=float, help="game time for each size (default: 8)")
    add("--minutes", type=float, help="the same, in minutes (default with --firmware: 10)")
    add("--size", nargs="+", choices=_SIZES, metavar="WxH", help=f"of {', '.join(_SIZES)}")
    add("--seed", type=int, default=1, help="the same seed plays the same run (default: 1)")
    add("--firmware", action="store_true", help="use the rig: see docs/firmware-rig.md")
    add("--board", choices=BOARDS, help="with --firmware, the board to emulate (default: pico)")
    add("--heap", type=int, metavar="KB", help="with --firmware, leave only this much heap free")
    args = parser.parse_args(argv)
    given = [n * unit for n, unit in ((args.hours, 60), (args.minutes, 1)) if n is not None]
    minutes = given[0] if given else 10 if args.firmware else 8 * 60
    if len(given) > 1 or not 0.001 <= minutes < 1e9:
        parser.error("give one of --hours and --minutes, above 0")
    if args.size if args.firmware else args.heap or args.board:
        parser.error("--size is for the simulator, and --heap and --board are for --firmware")
    ms = round(minutes * 60_000)
    if args.firmware:
        return _on_firmware(ms, args.seed, args.heap, args.board or "pico")
    return max([_simulate(_SIZES[name], ms, args.seed) for name in args.size or _SIZES])


def _simulate(size: tuple[int, int], ms: int, seed: int) -> int:
    play, started, status = LongPlay(size, seed), time.process_time(), 0
    try:
        play.run(ms)
    except Exception:
        traceback.print_exc()
        status = 1
    rate = play.ms / 1000 / (time.process_time() - started)
    print("FAILED" if status else "ok", play.summary(), f"({rate:.0f}x real time)", flush=True)
    return status


def _on_firmware(ms: int, seed: int, heap_kb: int | None, board: str) -> int:
    from bench.long_play import firmware

    try:
        print("ok", firmware.run(ms, seed, heap_kb, board))
    except (AssertionError, UserError) as error:
        print("FAILED:", error)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
