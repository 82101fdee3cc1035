"""The three commands: what they check first, and what they tell the user."""

import os
from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from tetris_desktop import drive
from tetris_desktop.errors import UserError
from tetris_desktop.install import changes, manifest
from tetris_desktop.install.apply import apply, check_room
from tetris_desktop.install.board import every_library, identify
from tetris_desktop.install.compiler import PROVED_MAJORS, compile_modules
from tetris_desktop.install.find import find_drive
from tetris_desktop.install.libraries import Library
from tetris_desktop.install.payload import game_files
from tetris_desktop.install.plan import Plan
from tetris_desktop.install.volume import Volume


def install(args: Namespace) -> int:
    """`tetris install`"""
    with _file_errors():
        plan = _open(find_drive(args.drive))
        board = identify(plan)
        print(f"Found {board.description} at {plan.volume.root}")
        needed = []
        for library in board.libraries:
            if library.is_provided(plan):
                print(f"Using the {library.name} that is already there.")
            else:
                needed.append(library)
        files = _sources(needed)
        proved = board.major in PROVED_MAJORS
        if not args.source and (proved or args.mpy_cross):
            files = compile_modules(files, args.mpy_cross, proved)
        elif not args.source:
            print(
                f"Copying .py files: the compiled game is untried on CircuitPython {board.major}."
            )
        for name in filter(plan.is_file, ("main.py", "main.txt")):
            print(f"Your {name} stays where it is, but the game will start instead of it.")
        _put(plan, files, args.dry_run)
    if not plan.steps:
        print("The game is already up to date.")
    elif not args.dry_run:
        written = sum(step.action == "write" and step.path != manifest.NAME for step in plan.steps)
        print(
            f"Installed: wrote {written} of {len(files)} files and read them all back. "
            "Eject the drive before you unplug it."
        )
    return 0


def uninstall(args: Namespace) -> int:
    """`tetris uninstall`"""
    with _file_errors():
        plan = _open(find_drive(args.drive))
        _note_lost_manifest(plan)
        changes.plan_uninstall(plan, game_files())
        _carry_out(plan, {}, args.dry_run)
    if not plan.steps:
        print(f"The game is not on {plan.volume.root}.")
    elif not args.dry_run:
        restored = sum(step.path.startswith(changes.ORIGINALS) for step in plan.steps if step.to)
        print(f"Removed the game from {plan.volume.root} and put back {restored} of your files.")
        if plan.is_folder(changes.BACKUP):
            print(f"Files that you changed are in {plan.volume.root / changes.BACKUP}")
    return 0


def bundle(args: Namespace) -> int:
    """`tetris bundle`"""
    from tetris_desktop.install.bundle import papers, write_zip  # slow imports that install skips

    out, libraries = args.out, every_library()
    with _file_errors():
        files = _sources(libraries)
        if not args.source:
            files = compile_modules(files, args.mpy_cross)
        files |= papers(libraries)
        if out.suffix.lower() == ".zip" and not out.is_dir():
            write_zip(out, files)
        elif out.exists() and not out.is_dir():
            raise UserError(f"{out} is a file: name a folder, or a file ending in .zip.")
        else:
            out.mkdir(parents=True, exist_ok=True)
            _put(_open(out), files, dry_run=False)
    print(f"Wrote {len(files)} files to {out}.")
    return 0


def _sources(libraries: Iterable[Library]) -> dict[str, bytes]:
    files = game_files()
    for library in libraries:
        files |= library.files()
    return files


def _open(root: Path) -> Plan:
    if root.samefile(drive.root()):
        raise UserError(f"{root} holds the game's source: choose another folder.")
    if not os.access(root, os.W_OK):
        raise UserError(
            f"{root} is read-only: unplug the board and plug it in again; if its boot.py calls "
            "storage.remount, start it in safe mode."
        )
    return Plan(Volume(root))


def _put(plan: Plan, files: Mapping[str, bytes], dry_run: bool) -> None:
    _note_lost_manifest(plan)
    changes.plan_install(plan, files)
    check_room(plan)
    _carry_out(plan, files, dry_run)


def _note_lost_manifest(plan: Plan) -> None:
    if changes.manifest_is_lost(plan):
        print("The game is there without its list of files, so any that differ will be kept.")


def _carry_out(plan: Plan, expected: Mapping[str, bytes], dry_run: bool) -> None:
    if dry_run:
        for step in plan.steps:
            print(f"Would {step}")
        return
    # Said before the first change, so that an interruption cannot leave it unsaid.
    for step in plan.steps:
        if step.to.lower().startswith(f"{changes.BACKUP}/"):
            print(f"Keeping your {step.path} as {plan.volume.root / step.to}")
    apply(plan, expected)


@contextmanager
def _file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        name = error.filename or "the drive"
        raise UserError(f"Cannot use {name} ({error.strerror}): check it and try again.") from error
