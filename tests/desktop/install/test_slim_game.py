"""The real game, as it is rewritten before compiling."""

import ast
import builtins
import re
import subprocess
import symtable
import sys
from pathlib import Path

from tests.desktop.install.drives import put
from tetris_desktop import drive
from tetris_desktop.install import sources_list
from tetris_desktop.install.own_core import public_core
from tetris_desktop.install.slim import slim
from tetris_desktop.install.slim.groups import APART, HOSTS
from tetris_desktop.install.slim.manual import SHOWN

LOADER = "lib/tetris_app/loader.py"  # It is told that the game is compiled.
TOUR = Path(__file__).with_name("tour.py")


def defined(files):
    """Every global, method and attribute."""
    names = set()
    for tree in (ast.parse(data) for path, data in files.items() if path.endswith(".py")):
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                names.add(node.attr)
            elif isinstance(node, ast.FunctionDef | ast.ClassDef):
                names.add(node.name)
        for statement in tree.body:
            targets = getattr(statement, "targets", [getattr(statement, "target", ast.Pass())])
            names.update(n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name))
    return names


def globals_read(table):
    own = {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return own.union(*map(globals_read, table.get_children()))


def asked_for(paths):
    """The names by which these desktop files reach into the game."""
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    return attributes | {str(node.value) for node in nodes if isinstance(node, ast.Constant)}


def test_it_gives_the_same_pictures_and_saves(game, tmp_path):
    kept = SHOWN | asked_for([TOUR, *drive.root().glob("tetris_desktop/sim/*.py")])
    game = game | {LOADER: game[LOADER].replace(b'__file__.endswith(".mpy")', b"True")}
    tours = []
    for name, files in ("before", game), ("after", slim(game, kept)):
        put(tmp_path / name, files)
        command = [sys.executable, TOUR, tmp_path / name]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        tours.append([line.split() for line in done.stdout.splitlines()])
    assert tours[0] == tours[1]
    screens, pictures, saves = map(set, zip(*tours[0], strict=True))
    assert screens >= {"main_menu", "mode", "play", "pause", "results", "options", "demo"}
    assert len(pictures) > 200 and len(saves) > 2


def test_no_module_reads_a_global_that_has_gone(slimmed):
    for path in (path for path in slimmed if path.endswith(".py")):
        table = symtable.symtable(slimmed[path].decode(), path, "exec")
        bound = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
        assert globals_read(table) - bound - set(vars(builtins)) <= {"__file__"}, path


def returns(source):
    """The lines on which a `return` begins."""
    lines = enumerate(source.splitlines(), 1)
    return [number for number, line in lines if line.split()[:1] == [b"return"]]


def test_the_list_of_sources_leads_back_to_every_line(game, slimmed):
    own = [path for path in slimmed.keys() - public_core(game) if path.endswith(".py")]
    found = [
        sources_list.origin(slimmed, path, line) for path in own for line in returns(slimmed[path])
    ]
    modules = [path for path in game if path.endswith(".py")]
    assert sorted(found) == sorted((path, line) for path in modules for line in returns(game[path]))


def test_the_core_is_installed_whole(game, slimmed):
    assert public_core(slimmed) == public_core(game) != {}


def test_the_modules_that_are_named_for_joining_exist(slimmed):
    paths = {path.removeprefix("lib/").removesuffix(".py") for path in slimmed}
    assert {*APART, *HOSTS} <= {path.removesuffix("/__init__").replace("/", ".") for path in paths}


def test_the_names_in_the_manual_stay(game, slimmed):
    """The other pages are about the core, the desktop or changing a clone."""
    text = (drive.root() / "docs/save-format.md").read_text("utf-8")
    quoted = set(re.findall(r"`(?:\w+\.)*([A-Za-z]\w*)[`(]", text))
    gone = defined(outside_the_core(game)) - defined(slimmed)
    assert "DAMAGED" in quoted and SHOWN <= defined(outside_the_core(slimmed))
    assert gone & quoted == set(), "add these to slim/manual.py"


def outside_the_core(files):
    return {path: data for path, data in files.items() if not path.startswith("tetris_core/")}


def test_the_result_is_the_same_each_time(game, slimmed):
    assert slim(dict(reversed(game.items()))) == slimmed
