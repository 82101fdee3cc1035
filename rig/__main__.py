"""`python -m rig DRIVE`: run a folder on an emulated board and print its console."""

import argparse
import sys
from pathlib import Path

from rig import BOARDS, FINISHED, Rig
from tetris_desktop import script
from tetris_desktop.errors import UserError

_STEP_MS = 20


def main(argv: list[str] | None = None) -> int:
    """Run the command. The exit status is 1 for a mistake in how it was called."""
    parser = argparse.ArgumentParser(prog="python -m rig", description=__doc__)
    add = parser.add_argument
    add("drive", type=Path, help="a folder that holds code.py")
    add("--board", choices=BOARDS, default="pico", help="the board to emulate (default: pico)")
    add("--ms", type=int, help="stop after this long (default: the script's end, or 5000)")
    add("--script", type=Path, help="button presses, as for `tetris play`")
    add("--screenshot", type=Path, metavar="PNG", help="save the last picture")
    add("--heap", type=float, metavar="KB", help="leave only this much heap free")
    add("--stack", type=int, metavar="BYTES", help="the size of the Python stack")
    try:
        _run(parser.parse_args(argv))
    except (UserError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _run(args: argparse.Namespace) -> None:
    buttons = BOARDS[args.board].buttons
    presses = script.read(args.script, buttons) if args.script else script.Script([], 5000)
    end = presses.stop_ms if args.ms is None else args.ms
    settings = {"CIRCUITPY_PYSTACK_SIZE": args.stack} if args.stack else None
    with Rig(args.drive, board=args.board, heap_kb=args.heap, settings=settings) as rig:
        rig.schedule(presses.edges)
        shown = 0
        for ms in range(0, end, _STEP_MS):
            rig.run(min(ms + _STEP_MS, end) - rig.now)
            print(rig.console[shown:], end="", flush=True)
            shown = len(rig.console)
            if FINISHED in rig.console:
                break
        if args.screenshot:
            rig.image().save(args.screenshot, "PNG")


if __name__ == "__main__":
    sys.exit(main())
