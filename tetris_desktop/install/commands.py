"""The three commands: what they check first, and what they tell the user."""

import os
from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from tetris_desktop import second_copy
from tetris_desktop.errors import UserError
from tetris_desktop.install import changes, manifest, recognise, sources
from tetris_desktop.install.apply import apply, check_room
from tetris_desktop.install.board import every_library, identify
from tetris_desktop.install.bundle import papers, write_zip
from tetris_desktop.install.compiler import PROVED_MAJORS, compile_modules
from tetris_desktop.install.find import find_drive
from tetris_desktop.install.libraries import Library
from tetris_desktop.install.payload import game_files
from tetris_desktop.install.plan import Plan
from tetris_desktop.install.slim import slim
from tetris_desktop.install.volume import Volume

_BLANKS = {second_copy.NAME: second_copy.blank()}


def install(args: Namespace) -> int:
    """`tetris install`"""
    with _file_errors():
        plan = _open(find_drive(args.drive))
        board = identify(plan)
        print(f"Found {board.description} at {plan.volume.root}")
        proved = board.major in PROVED_MAJORS
        compiled = not args.source and (proved or args.mpy_cross is not None)
        if not (compiled or args.source):
            print(f"Copying .py files: .mpy files are untried on CircuitPython {board.major}.")

        def in_form(files: dict[str, bytes]) -> dict[str, bytes]:
            return compile_modules(files, args.mpy_cross, proved) if compiled else files

        files = in_form(_game(compiled))
        _recognise_game(plan, files)
        needed = []
        for library in board.libraries:
            if library.is_provided(plan, compiled):
                print(f"Using the {library.name} that is already there.")
            else:
                needed.append(library)
        files |= in_form(_library_files(needed))
        for name in filter(plan.is_file, ("main.py", "main.txt")):
            print(f"Your {name} stays where it is, but the game will start instead of it.")
        changes.plan_install(plan, files, _BLANKS)
        _note_unusable_second_copy(plan)
        check_room(plan)
        _carry_out(plan, files, args.dry_run)
    if not plan.steps:
        print("The game is already up to date.")
    elif not args.dry_run:
        written = sum(step.action == "write" and step.path != manifest.NAME for step in plan.steps)
        print(
            f"Installed: wrote {written} of {len(files) + len(_BLANKS)} files and read them back. "
            "Eject the drive before you unplug it."
        )
    return 0


def uninstall(args: Namespace) -> int:
    """`tetris uninstall`"""
    with _file_errors():
        plan = _open(find_drive(args.drive))
        _recognise_game(plan, {})
        changes.plan_uninstall(plan, _BLANKS)
        _carry_out(plan, {}, args.dry_run)
    root = plan.volume.root
    if not plan.steps:
        print(f"The game is not on {root}.")
    elif not args.dry_run:
        restored = sum(step.path.startswith(changes.ORIGINALS) for step in plan.steps if step.to)
        print(f"Removed the game from {root} and put back {restored} of your files.")
        if plan.is_folder(changes.BACKUP):
            print(f"Files that you changed are in {root / changes.BACKUP}")
        if plan.is_file(second_copy.NAME):
            print(f"{root / second_copy.NAME} stays: it holds a copy of your records.")
    return 0


def bundle(args: Namespace) -> int:
    """`tetris bundle`"""
    out, libraries = args.out, every_library()
    with _file_errors():
        sources.check_place(out)
        files = _game(compiled=not args.source) | _library_files(libraries)
        if not args.source:
            files = compile_modules(files, args.mpy_cross)
        files |= papers(libraries, compiled=not args.source)
        if out.suffix.lower() == ".zip" and not out.is_dir():
            write_zip(out, files, _BLANKS)
        elif os.path.lexists(out) and not out.is_dir():
            raise UserError(f"{out} is a file: name a folder, or a file ending in .zip.")
        else:
            out.mkdir(parents=True, exist_ok=True)
            plan = _open(out)
            _recognise_game(plan, files)
            changes.plan_install(plan, files, _BLANKS, on_board=False)
            check_room(plan)
            _carry_out(plan, files, dry_run=False)
    print(f"Wrote {len(files) + len(_BLANKS)} files to {out}.")
    return 0


def _game(compiled: bool) -> dict[str, bytes]:
    return slim(game_files()) if compiled else game_files()


def _library_files(libraries: Iterable[Library]) -> dict[str, bytes]:
    return {path: data for library in libraries for path, data in library.files().items()}


def _open(root: Path) -> Plan:
    sources.check_place(root)
    if not os.access(root, os.W_OK):
        raise UserError(
            f"{root} is read-only: unplug the board and plug it in again; if its boot.py calls "
            "storage.remount, start it in safe mode."
        )
    plan = Plan(Volume(root))
    plan.remove(changes.PARTIAL)
    return plan


def _recognise_game(plan: Plan, coming: Mapping[str, bytes]) -> None:
    if recognise.manifest_is_lost(plan):
        print("The game is there without its list of files, so any that differ will be kept.")
    game = game_files()
    editions = [coming, game, _library_files(every_library())]
    if plan.is_file(recognise.COMPILED_MARK) and recognise.COMPILED_MARK not in coming:
        with suppress(UserError):  # with no compiler, such files are kept as if edited
            editions.append(compile_modules(slim(game)))
    recognise.adopt(plan, editions)


def _note_unusable_second_copy(plan: Plan) -> None:
    name = second_copy.NAME
    if len(plan.read(name) or b"") != len(_BLANKS[name]):
        obstacle = (plan.in_the_way(name) or [name])[0]
        print(f"The save can have no second copy: move {obstacle} away and install again.")


def _carry_out(plan: Plan, expected: Mapping[str, bytes], dry_run: bool) -> None:
    sources.check_steps(plan)
    if dry_run:
        for step in plan.steps:
            print(f"Would {step}")
        return
    # Said before the first change, so that an interruption cannot leave it unsaid.
    for step in plan.steps:
        if step.to.lower().startswith(f"{changes.BACKUP}/"):
            print(f"Keeping your {step.path} as {plan.volume.root / step.to}", flush=True)
    written = {step.path: step.data for step in plan.steps if step.action == "write"}
    written.pop(plan.spelt(manifest.NAME), None)  # uninstall may write it only to remove it
    apply(plan, {**written, **expected})


@contextmanager
def _file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        name = error.filename or "the drive"
        raise UserError(f"Cannot use {name} ({error.strerror}): check it and try again.") from error
