"""Carries out a plan, and checks the result."""

import errno
import sys
from collections.abc import Mapping
from contextlib import suppress
from posixpath import dirname

from tetris_desktop.errors import UserError
from tetris_desktop.install.changes import PARTIAL
from tetris_desktop.install.plan import Plan, Step, parents
from tetris_desktop.install.volume import Volume

_AGAIN = "run the same command again to finish"


def check_room(plan: Plan) -> None:
    """Refuse a plan that does not fit."""
    needed, free = plan.bytes_needed(), plan.volume.free_bytes()
    if needed > free:
        raise UserError(
            f"{plan.volume.root} has {free // 1024} KB free and the game needs "
            f"{needed // 1024 + 1} KB: move some files off it and empty the trash, then try again."
        )


def apply(plan: Plan, expected: Mapping[str, bytes]) -> None:
    """Make the changes, sync, and read back the files that should now be there."""
    volume, total = plan.volume, len(plan.steps)
    doing = ""
    try:
        for number, step in enumerate(plan.steps, 1):
            doing = str(step)
            _progress(f"[{number}/{total}] {step}")
            _do(volume, step)
        doing = "sync and read back"
        touched = {dirname(path) for step in plan.steps for path in (step.path, step.to)}
        for folder in sorted(touched.union(*map(parents, touched)), reverse=True):
            if plan.is_folder(folder):
                volume.sync(plan.spelt(folder))
        wrong = [path for path, data in expected.items() if volume.read(plan.spelt(path)) != data]
    except (OSError, KeyboardInterrupt) as error:
        with suppress(OSError):
            volume.remove(PARTIAL)
        raise UserError(f"Stopped at '{doing}': {_advice(error)}.") from error
    finally:
        _progress("")
    if wrong:
        raise UserError(
            f"{wrong[0]} read back differently from what was written: the drive may be damaged. "
            f"Eject it, plug it in and {_AGAIN}."
        )


def _do(volume: Volume, step: Step) -> None:
    match step.action:
        case "write":
            volume.write(PARTIAL, step.data)
            volume.rename(PARTIAL, step.path)
        case "move":
            volume.rename(step.path, step.to)
        case "remove":
            volume.remove(step.path)
        case "make folder":
            volume.make_folder(step.path)
        case "remove folder":
            volume.remove_folder(step.path)


def _advice(error: OSError | KeyboardInterrupt) -> str:
    if not isinstance(error, OSError):
        return f"interrupted; {_AGAIN}"
    if error.errno == errno.ENOSPC:
        return f"the drive is full. Make room and {_AGAIN}"
    if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        return f"the drive or that file is read-only. Make it writable and {_AGAIN}"
    return f"{error.strerror}. Was the drive unplugged? Plug it in and {_AGAIN}"


def _progress(text: str) -> None:
    """One line that rewrites itself, on a terminal only."""
    if sys.stdout.isatty():
        print(f"\r{text:<79.79}\r", end="", flush=True)
