"""Fuzz the parsers, under a cap on memory and on each case's time: `python -m tests.fuzz`."""

import argparse
import random
import resource
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

from tests.fuzz.targets import TARGETS

MOST_BYTES = 512 << 20
MOST_CASE_S = 10


class TooSlow(BaseException):
    """Not an Exception, which the app would catch."""


def _too_slow(*_):
    raise TooSlow


def _fuzz(name, first, seconds, folder):
    """Returns how many cases failed."""
    number, accepted, slowest, faults = first, 0, 0, []
    end = time.process_time() + seconds
    while number == first or time.process_time() < end:
        began = time.process_time()
        signal.setitimer(signal.ITIMER_PROF, MOST_CASE_S)
        try:
            accepted += TARGETS[name](random.Random(number), folder)
        except (Exception, TooSlow) as error:
            place = traceback.extract_tb(error.__traceback__)[-1][:2], str(error)[-30:]
            if place not in faults:
                print(f"--only {name} --first {number} --seconds 0\n{traceback.format_exc()}")
            faults.append(place)
        signal.setitimer(signal.ITIMER_PROF, 0)
        slowest = max(slowest, time.process_time() - began)
        number += 1
    print(
        f"{name}: {number - first:,} cases, {accepted:,} accepted, {len(faults)} failed, "
        f"slowest {slowest:.2f} s",
        flush=True,
    )
    return len(faults)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=list(TARGETS))
    parser.add_argument("--seconds", type=float, default=30, help="of CPU, for each parser")
    parser.add_argument("--first", type=int, default=1000, help="the seed of the first case")
    args = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGPROF, _too_slow)
    with tempfile.TemporaryDirectory() as folder:
        failed = sum(_fuzz(name, args.first, args.seconds, Path(folder)) for name in args.only)
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
