"""The `tetris` command line. A command's module is imported only when that command runs."""

import argparse
import contextlib
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from tetris_core.modes import CATALOGUE, MODES
from tetris_desktop import DEFAULT_BOARD, signals, streams
from tetris_desktop.errors import UserError, reporting


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    with streams.guarded_errors():
        try:
            with signals.as_interrupts(), streams.guarded_output():
                return _run(argv)
        except UserError as error:
            print(f"tetris: {error}", file=sys.stderr)
        except OSError as error:
            name = f"Cannot use {error.filename}: " if error.filename else ""
            print(f"tetris: {name}{error.strerror or error}.", file=sys.stderr)
        except KeyboardInterrupt as interrupt:
            return signals.exit_status(interrupt)
    return 1


def _run(argv: Sequence[str] | None) -> int:
    parser = _parser()
    try:
        args = parser.parse_args(argv)
    except SystemExit as stop:
        if stop.code:
            raise
        return 0  # after --help or --version, whose output may yet turn out to have failed
    if args.command is None:
        parser.print_help()
        return 0
    return args.run(args)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tetris",
        description="A falling-block game for CircuitPython handhelds.",
        epilog="Start with 'tetris play', or plug in a board and run 'tetris install'.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary.capitalize() + ".")

    play = command("play", "play on this computer, in a window or in the terminal")
    play.set_defaults(run=_play)
    play.formatter_class = argparse.RawDescriptionHelpFormatter
    play.epilog = "modes:\n" + "\n".join(f"  {name:<10}{about}" for name, *_, about in CATALOGUE)
    play.add_argument(
        "--mode",
        type=str.lower,
        choices=MODES,
        metavar="NAME",
        help="start straight in one of the modes below",
    )
    play.add_argument("--seed", type=int, metavar="N", help="deal the pieces of this seed")
    play.add_argument(
        "--record",
        type=Path,
        metavar="FILE",
        help="save the last game as a replay; earlier ones get numbered names beside it",
    )
    play.add_argument("--terminal", action="store_true", help="play in the terminal")
    simulator = play.add_argument_group("the simulated board")
    simulator.add_argument(
        "--board", metavar="ID", help=f"the board to simulate (default: {DEFAULT_BOARD})"
    )
    simulator.add_argument(
        "--link", metavar="PORT", help="the serial port, or pyserial URL, that is Link's cable"
    )
    for option, metavar, summary in _SIMULATOR_FILES:
        simulator.add_argument(f"--{option}", type=Path, metavar=metavar, help=summary)

    replay = command("replay", "show a recorded game")
    replay.set_defaults(run=lambda args: import_module("tetris_desktop.replay.command").run(args))
    replay.add_argument("file", type=Path, metavar="FILE", help="made by 'tetris play --record'")
    replay.add_argument("--check", action="store_true", help="print the result as JSON; no window")
    replay.add_argument("--gif", type=Path, metavar="GIF", help="write an animation; no window")
    for option, name, default in ("--from", "start", 0.0), ("--to", "stop", None):
        summary = f"{name} the window or the animation this far into the game"
        replay.add_argument(
            option, dest=name, type=_seconds, default=default, metavar="SECONDS", help=summary
        )

    records = command("records", "list the records in a save")
    records.set_defaults(run=lambda args: import_module("tetris_desktop.records").run(args))
    whose = records.add_mutually_exclusive_group()
    whose.add_argument("--save", type=Path, metavar="FILE", help="an nvm image, or a board's drive")
    whose.add_argument(
        "--board",
        default=DEFAULT_BOARD,
        type=str.lower,
        metavar="ID",
        help="your own save for this simulated board (default: %(default)s)",
    )
    records.add_argument("--json", action="store_true", help="print a list of objects")

    install = command("install", "put the game on a board")
    uninstall = command("uninstall", "take the game off a board and put back what was there")
    bundle = command("bundle", "write the board's files to a folder or a .zip")
    bundle.add_argument("out", type=Path, metavar="OUT", help="a folder, or a name ending in .zip")
    for each in install, uninstall:
        each.add_argument(
            "drive", nargs="?", type=Path, metavar="DRIVE", help="default: the CIRCUITPY drive"
        )
        each.add_argument("--dry-run", action="store_true", help="list the changes; make none")
    for each in install, bundle:
        form = each.add_mutually_exclusive_group()
        form.add_argument(
            "--source", action="store_true", help="copy .py files, which you can edit on the board"
        )
        form.add_argument("--mpy-cross", metavar="PATH", help="compile with this program instead")
    for each in install, uninstall, bundle:
        each.set_defaults(run=_copy)
    return parser


_SIMULATOR_FILES = (
    ("save", "FILE", "the nvm image that keeps records and settings"),
    ("settings", "TOML", "the board's settings.toml"),
    ("script", "FILE", "press buttons from lines 'MS BUTTON [HOLD_MS]' or 'MS stop'; no window"),
    ("screenshot", "PNG", "save the last picture"),
    ("wav", "WAV", "save the sound"),
)


def _play(args: argparse.Namespace) -> int:
    if args.terminal and args.script:
        raise UserError("--script plays with nothing shown: drop it or --terminal.")
    _check_files_differ(args)
    run = import_module("tetris_desktop.play").run
    if not args.record:
        return run(args, None)
    with import_module("tetris_desktop.replay.files").recording_to(args.record) as recorder:
        return run(args, recorder)


def _check_files_differ(args: argparse.Namespace) -> None:
    options: dict[object, str] = {}
    for name in "record", *(name for name, _, _ in _SIMULATOR_FILES):
        if path := getattr(args, name):
            identity: object = os.path.realpath(path)
            with reporting("use", path), contextlib.suppress(FileNotFoundError):
                identity = path.stat().st_dev, path.stat().st_ino or identity
            other = options.setdefault(identity, name)
            if other != name and {other, name} != {"settings", "script"}:  # those are only read
                raise UserError(f"--{other} and --{name} name the same file. Change one.")


def _seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= float(text) < 1e9:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds, such as 90 or 12.5")


def _copy(args: argparse.Namespace) -> int:
    return getattr(import_module("tetris_desktop.install.commands"), args.command)(args)


class _Version(argparse.Action):
    """Looks the version up only when asked: importlib.metadata is slow to import."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib import metadata

        try:
            print("tetris", metadata.version("handheld-tetris"))
        except metadata.PackageNotFoundError:
            print("tetris (a checkout that is not installed)")
        parser.exit()
