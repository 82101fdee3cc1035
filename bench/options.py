"""The options that the benchmarks on the firmware rig share."""

import argparse
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rig import BOARDS
from rig.handheld import bundle
from rig.names import short_names

_LEAST_BYTES = 1000


def heap_kb(text: str) -> float:
    """A size of heap, which is typed in KB, or in bytes from 1000 up."""
    size = int(text.replace(",", ""))
    return size / 1024 if size >= _LEAST_BYTES else size


def add_to(parser: argparse.ArgumentParser, heap_help: str) -> None:
    """Add the board, its heap, the seed, and what goes on its drive."""
    add = parser.add_argument
    add("--board", choices=BOARDS, default="pico", help="the board to emulate (default: pico)")
    add("--heap", type=heap_kb, metavar="N", help=f"bytes or KB free at the start ({heap_help})")
    add("--seed", type=int, default=1, help="the same seed gives the same run (default: 1)")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--source", action="store_true", help="run the game from .py")
    add("--mpy-cross", metavar="PATH", help="compile it with this program")
    add("--drive", type=Path, metavar="FOLDER", help="run this bundle of the game as it now is")


@contextmanager
def drive(args: argparse.Namespace) -> Iterator[Path]:
    """The bundle that the options ask for."""
    with tempfile.TemporaryDirectory() as folder:
        short_names()  # now, so that editing the game during a long run does no harm
        yield args.drive or bundle(Path(folder), args.mpy_cross, args.source)
