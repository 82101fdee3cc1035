"""Which files to write, remove, set aside and put back.

Steps come in an order that leaves, after any one of them, a drive from which planning again
gives the rest. A file is deleted only when its checksum shows that the installer wrote it.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from posixpath import splitext

from tetris_desktop.errors import UserError
from tetris_desktop.install import manifest
from tetris_desktop.install.payload import START
from tetris_desktop.install.plan import Plan, parents

BACKUP = "tetris_backup"
ORIGINALS = f"{BACKUP}/original"  # what uninstall puts back; the folder is its own record
PARTIAL = ".tetris_partial"  # a file is written here, and takes its name once it is whole

_MODULE_SUFFIXES = (".py", ".mpy")


def plan_install(
    plan: Plan, files: Mapping[str, bytes], blanks: Mapping[str, bytes], on_board: bool = True
) -> None:
    """Add the steps that put `files` on the drive, and any of the `blanks` that it lacks.

    A blank is a file that the board fills, so it is never replaced or listed.
    """
    sums = _checksums(plan)
    listed = manifest.checksums(files)
    if sums.pop("lib", None) or (on_board and not plan.is_folder("lib")):
        listed["lib"] = manifest.FOLDER
    changed = {path for path, data in files.items() if path not in sums or plan.read(path) != data}
    stale = sums.keys() - files.keys()
    rivals = {rival for path in files for rival in _rivals(plan, path)}
    leaving = {file for path in changed for file in plan.in_the_way(path)}
    leaving |= {file for path in rivals for file in plan.files(path)}
    leaving |= {plan.spelt(path) for path in stale if plan.is_file(path)}
    if leaving or changed:
        # The board restarts whenever the copy pauses. With no code.py it cannot run half a game.
        changed.add(START)
        leaving.update(plan.files(START))

    # A blank must lie in one piece. It goes on before deleting makes gaps, if there is room,
    # or else after the game's small files have filled them.
    deletes = {path.lower() for path in sums} & {path.lower() for path in leaving}
    if deletes and plan.volume.free_bytes() >= 2 * sum(map(len, blanks.values())):
        _write_blanks(plan, blanks)

    _Clearer(plan, sums).clear(leaving)
    for path in sorted(rivals | changed):
        plan.prune(path)
    _prune_parents(plan, stale)

    if plan.read(manifest.NAME) != manifest.dump(listed):
        plan.write(manifest.NAME, manifest.dump(listed))
    for path in sorted(changed - {START}):
        plan.write(path, files[path])
    _write_blanks(plan, blanks)
    if START in changed:
        plan.write(START, files[START])


def plan_uninstall(plan: Plan, blanks: Mapping[str, bytes]) -> None:
    """Add the steps that take the game off and put back what it displaced.

    Any of the `blanks` that the board has written to stays.
    """
    sums = _checksums(plan)
    clearer = _Clearer(plan, sums)
    clearer.clear(plan.spelt(path) for path in sums if plan.is_file(path))
    _prune_parents(plan, sums)
    if sums.get("lib") == manifest.FOLDER and not plan.files("lib"):
        plan.prune("lib")
    for path, data in blanks.items():
        if plan.read(path) == data:
            plan.remove(path)
    _prune_parents(plan, blanks)
    plan.remove(manifest.NAME)

    originals = {file[len(ORIGINALS) + 1 :]: file for file in plan.files(ORIGINALS)}
    for path in sorted(originals, key=lambda path: (_starts_board(path), path)):
        for file in plan.in_the_way(path):
            clearer.keep(file)
        plan.prune(path)
        plan.move(originals[path], path)
    plan.prune(BACKUP)


def module_forms(path: str) -> list[str]:
    """A module's source and compiled names, in the order the board tries them; else just `path`."""
    stem, suffix = splitext(path)
    if suffix not in _MODULE_SUFFIXES or path == START:
        return [path]
    return [stem + each for each in _MODULE_SUFFIXES]


class _Clearer:
    """Takes files off the drive: deletes the installer's own, and keeps every other."""

    def __init__(self, plan: Plan, sums: Mapping[str, str]) -> None:
        if plan.is_file(BACKUP):
            raise UserError(f"The file {BACKUP} has the name of the backup folder: rename it.")
        self._plan = plan
        self._sums = {path.lower(): value for path, value in sums.items()}
        names = (f"{BACKUP}/changed-{number}" for number in count(1))
        self._changed = next(name for name in names if not plan.in_the_way(name))

    def clear(self, files: Iterable[str]) -> None:
        for file in sorted(files, key=lambda file: (not _starts_board(file), file)):
            written = self._sums.get(file.lower())
            original = f"{ORIGINALS}/{file}"
            if written is None and not self._plan.in_the_way(original):
                self._plan.move(file, original)
            elif written and written == manifest.checksum(self._plan.read(file) or b""):
                self._plan.remove(file)
            else:
                self.keep(file)

    def keep(self, file: str) -> None:
        self._plan.move(file, f"{self._changed}/{file}")


def _checksums(plan: Plan) -> dict[str, str]:
    return manifest.load(plan.read(manifest.NAME)) or {}


def _write_blanks(plan: Plan, blanks: Mapping[str, bytes]) -> None:
    for path, data in blanks.items():
        if not (plan.is_folder(path) or plan.in_the_way(path)):
            plan.write(path, data)


def _rivals(plan: Plan, path: str) -> Iterator[str]:
    """What the board might run or import in place of `path`."""
    if path == START:
        yield "code.txt"
    elif path.endswith(_MODULE_SUFFIXES):
        yield from (form for form in module_forms(path) if form != path)
        folders = [splitext(path)[0]]
        if path.startswith("lib/"):  # the top of the drive is searched before lib/
            top = splitext(path.split("/")[1])[0]
            yield from module_forms(f"{top}.py")
            folders.append(top)
        yield from filter(plan.is_folder, folders)


def _starts_board(path: str) -> bool:
    return path.lower() in (START, "code.txt")


def _prune_parents(plan: Plan, paths: Iterable[str]) -> None:
    # lib/ is usually CircuitPython's own.
    for folder in sorted({folder for path in paths for folder in parents(path)} - {"lib"}):
        plan.prune(folder)
