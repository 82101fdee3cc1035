"""Measure the game on real CircuitPython, on an emulated board, and mark each missed target."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bench import options
from bench.firmware import core, heap, loop, presses, screens
from bench.firmware.case import LEVELS, USUAL_PANEL, Case
from bench.firmware.figures import Figure, Table
from rig import BOARDS
from rig.driver import GameError
from rig.handheld import FLOOR_KB, PANELS, SOURCE_FLOOR_KB, bundle
from tetris_core import modes
from tetris_desktop.errors import UserError

_Measure = Callable[[Case], Iterator[Figure]]
_FOR_EACH_MODE: dict[str, _Measure] = {
    "latency": presses.latency,
    "taps": presses.taps,
    "play": loop.play,
    "start": screens.start_up,
    "retry": screens.retry,
    "heap": heap.least,
}
_FOR_EACH_PANEL: dict[str, _Measure] = {
    "rival": loop.rival,
    "demo": loop.demo,
    "menu": screens.menu,
    "wake": screens.waking,
    "core": core.operations,
}
ROWS = (*_FOR_EACH_MODE, *_FOR_EACH_PANEL, "screens", "source")


class Job(NamedTuple):
    """One measurement of one case."""

    row: str
    measure: _Measure
    case: Case


def _jobs(args: argparse.Namespace, row: str, plain: Case, scratch: Path) -> Iterator[Job]:
    panels = [plain._replace(panel=panel) for panel in args.panel]
    changes = partial(screens.changes, played=args.mode, each=args.each)
    if row in _FOR_EACH_PANEL:
        yield from (Job(row, _FOR_EACH_PANEL[row], case) for case in panels)
    elif row == "screens":
        for case in panels:
            for heap_kb in [args.heap] if args.heap else [None, FLOOR_KB]:
                yield Job(row, changes, case._replace(heap_kb=heap_kb))
    elif row == "source":
        drive = bundle(scratch, source=True)
        for measure in screens.start_up, changes:
            for case in panels:
                yield Job(row, measure, case._replace(drive=drive, heap_kb=SOURCE_FLOOR_KB))
    else:
        for case in panels:
            for mode in args.mode:
                if row == "retry" and modes.load(mode).needs_cable:  # that waits for the rival
                    continue
                for level in args.level if mode == "marathon" else [1]:
                    yield Job(row, _FOR_EACH_MODE[row], case._replace(mode=mode, level=level))


def _run(job: Job) -> list[Figure] | str:
    try:
        return list(job.measure(job.case))
    except GameError as error:
        return str(error)


def _arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.firmware", description=__doc__)
    add = parser.add_argument
    add("--rows", nargs="+", choices=ROWS, default=ROWS, metavar="ROW", help=" ".join(ROWS))
    for option, names, usual in (
        ("--mode", modes.MODES, "marathon"),
        ("--panel", PANELS, USUAL_PANEL),
    ):
        about = f"all, or of: {' '.join(names)} (default: {usual})"
        add(option, nargs="+", choices=[*names, "all"], default=[usual], metavar="NAME", help=about)
    add("--level", nargs="+", type=int, choices=LEVELS, default=[1], help="in Marathon")
    add("--presses", type=int, default=40, metavar="N", help="of each kind (default: 40)")
    add("--seconds", type=int, default=60, metavar="N", help="of the rival's play (default: 60)")
    add("--each", action="store_true", help="list every change of screen")
    add("--jobs", type=int, default=2, metavar="N", help="cases run at once (default: 2)")
    options.add_to(parser, "default: all that there is")
    args = parser.parse_args(argv)
    if min(args.presses // 2, args.seconds, args.jobs) < 1:
        parser.error("--presses must be 2 or more, and --seconds and --jobs 1 or more")
    if BOARDS[args.board].built_in and args.panel != [USUAL_PANEL]:
        parser.error("--panel is for the Pico")
    args.mode = modes.MODES if "all" in args.mode else args.mode
    args.panel = PANELS if "all" in args.panel else args.panel
    return args


def main(argv: list[str] | None = None) -> int:
    """Run the benchmark. A missed target is printed; only a failed measurement is an error."""
    args = _arguments(argv)
    BOARDS[args.board].uf2()
    print(f"Emulated {BOARDS[args.board].name}, seed {args.seed}.", flush=True)
    table, status = Table(), 0
    with (
        options.drive(args) as drive,
        tempfile.TemporaryDirectory() as scratch,
        ProcessPoolExecutor(args.jobs) as pool,
    ):
        plain = Case(drive, args.board, heap_kb=args.heap, seed=args.seed)
        plain = plain._replace(presses=args.presses, seconds=args.seconds)
        jobs = [job for row in args.rows for job in _jobs(args, row, plain, Path(scratch))]
        for job, result in zip(jobs, pool.map(_run, jobs), strict=True):
            about = job.case.about(job.row in _FOR_EACH_MODE)
            if isinstance(result, str):
                print(f"FAILED {job.row}, {about}: {result}", flush=True)
                status = 1
            else:
                table.add(job.row, about, result)
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except UserError as error:
        sys.exit(str(error))
