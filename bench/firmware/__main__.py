"""Measure the game on real CircuitPython, on an emulated board, and print each figure's target."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bench.firmware import core, loop, presses, screens
from bench.firmware.figures import SMALL, Case, Figure
from rig import BOARDS
from rig.handheld import SIZES, GameError, bundle
from rig.situations import STACK_ROWS
from tetris_desktop.errors import UserError

ROWS = ("latency", "taps", "play", "core", "start", "menu", "screens", "heap", "demo")


class Job(NamedTuple):
    """One measurement of one case, under its heading."""

    row: str
    about: str
    measure: Callable[[Case], Iterator[Figure]]
    case: Case


def _jobs(args: argparse.Namespace, source: Path, compiled: Path | None) -> Iterator[Job]:
    plain = Case(source, args.seed, board=args.board)
    for name in args.panel or (["160x128"] if BOARDS[args.board].built_in else SIZES):
        for level in args.level:
            case = plain._replace(size=SIZES[name], level=level)
            about = f"{name}, level {level}, a stack of {STACK_ROWS[level]}"
            yield Job("latency", about, presses.latency, case)
            yield Job("play", about, loop.play, case)
            for bounce_ms in (0, 3) if case.size == SMALL else ():
                yield Job("taps", about, partial(presses.taps, bounce_ms=bounce_ms), case)
        yield Job("menu", name, screens.menu, plain._replace(size=SIZES[name]))
    yield Job("core", "no screen", core.operations, plain)
    yield Job("start", "160x128, from .py", partial(screens.start_up, compiled=False), plain)
    if compiled:
        case = plain._replace(drive=compiled)
        yield Job("start", "160x128, from .mpy", partial(screens.start_up, compiled=True), case)
    yield Job("screens", "160x128, press to whole screen, once loaded", screens.changes, plain)
    yield Job("heap", "160x128", screens.small_heap, plain)
    yield Job("demo", "160x128", loop.demo, plain)


def _run(job: Job) -> tuple[str, bool]:
    lines = [f"{job.row}: {job.about}"]
    try:
        lines.extend(map(str, job.measure(job.case)))
    except GameError as error:
        return "\n".join([*lines, f"  FAILED: {error}"]), False
    return "\n".join(lines), True


def main() -> int:
    """Run the benchmark. A missed target is printed; only a failed measurement is an error."""
    parser = argparse.ArgumentParser(prog="python -m bench.firmware", description=__doc__)
    parser.add_argument("--board", choices=BOARDS, default="pico")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS)
    parser.add_argument("--panel", nargs="+", choices=SIZES, help="default: all that fit")
    parser.add_argument("--level", nargs="+", type=int, choices=STACK_ROWS, default=[1, 20])
    parser.add_argument("--seed", type=int, default=1, help="for pieces, stacks and press times")
    parser.add_argument("--mpy-cross", metavar="PATH", help="to time start-up from .mpy too")
    args = parser.parse_args()
    print(f"All times are emulated. Seed {args.seed}.", flush=True)
    if "start" in args.rows and not args.mpy_cross:
        print("Start-up from .mpy is not measured: that needs --mpy-cross.", flush=True)
    worked = True
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(2) as pool:
        source = bundle(Path(folder, "py"), source=True)
        compiled = bundle(Path(folder, "mpy"), args.mpy_cross) if args.mpy_cross else None
        jobs = [job for job in _jobs(args, source, compiled) if job.row in args.rows]
        for text, measured in pool.map(_run, sorted(jobs, key=lambda job: ROWS.index(job.row))):
            print(text, flush=True)
            worked &= measured
    return 0 if worked else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except UserError as error:
        sys.exit(str(error))
