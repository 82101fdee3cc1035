"""The real game, as it is rewritten before compiling."""

import ast
import builtins
import re
import subprocess
import symtable
import sys
from pathlib import Path

import pytest

from tests.desktop.install.drives import put
from tetris_desktop import drive
from tetris_desktop.install.payload import game_files
from tetris_desktop.install.slim import slim
from tetris_desktop.install.slim.manual import SHOWN

TOUR = Path(__file__).with_name("tour.py")


@pytest.fixture(scope="module")
def game():
    return game_files()


@pytest.fixture(scope="module")
def slimmed(game):
    return slim(game)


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
            targets = getattr(statement, "targets", [])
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


def test_no_module_reads_a_global_that_has_gone_and_no_line_has_moved(game, slimmed):
    for path in (path for path in game if path.endswith(".py")):
        table = symtable.symtable(slimmed[path].decode(), path, "exec")
        bound = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
        assert globals_read(table) - bound - set(vars(builtins)) <= {"__file__"}, path
        assert slimmed[path].count(b"\n") == game[path].count(b"\n"), path


def test_the_names_in_the_manual_stay(game, slimmed):
    about_other_code = "architecture.md", "firmware-rig.md"  # the source as written, and the rig
    pages = [page for page in drive.root().glob("docs/*.md") if page.name not in about_other_code]
    text = "".join(page.read_text("utf-8") for page in [*pages, drive.root() / "README.md"])
    quoted = set(re.findall(r"`(?:\w+\.)*([A-Za-z]\w*)[`(]", text))
    gone = defined(game) - defined(slimmed)
    assert {"DAMAGED", "hard_drop"} <= quoted
    assert gone & (quoted | SHOWN) == set(), "add these to slim/manual.py"


def test_it_drops_most_names_and_the_same_ones_each_time(game, slimmed):
    assert len(defined(slimmed)) < len(defined(game)) * 0.6
    assert slim(dict(reversed(game.items()))) == slimmed
