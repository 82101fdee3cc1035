"""The real game, as it is rewritten before compiling."""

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


@pytest.fixture(scope="module")
def game():
    return game_files()


@pytest.fixture(scope="module")
def slimmed(game):
    return slim(game)


@pytest.fixture(scope="module")
def tables(game, slimmed):
    """Python's own account of each module's names, before and after."""
    return {
        path: [symtable.symtable(files[path].decode(), path, "exec") for files in (game, slimmed)]
        for path in game
        if path.endswith(".py")
    }


def assigned(table):
    return {symbol.get_name() for symbol in table.get_symbols() if symbol.is_assigned()}


def globals_read(table):
    own = {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return own.union(*map(globals_read, table.get_children()))


def test_it_gives_the_same_pictures_and_saves(game, slimmed, tmp_path):
    tours = []
    for name, files in ("before", game), ("after", slimmed):
        put(tmp_path / name, files)
        command = [sys.executable, Path(__file__).with_name("tour.py"), tmp_path / name]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        tours.append([line.split() for line in done.stdout.splitlines()])
    assert tours[0] == tours[1]
    screens, pictures, saves = map(set, zip(*tours[0], strict=True))
    assert screens >= {"main_menu", "mode", "play", "pause", "results", "options", "demo"}
    assert len(pictures) > 200 and len(saves) > 2


def test_no_module_reads_a_global_that_has_gone_and_no_line_has_moved(game, slimmed, tables):
    for path, (_, table) in tables.items():
        bound = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
        assert globals_read(table) - bound - set(vars(builtins)) <= {"__file__"}, path
        assert slimmed[path].count(b"\n") == game[path].count(b"\n"), path


def test_the_cores_public_names_stay(tables):
    for path, (before, after) in tables.items():
        if path.startswith("tetris_core/"):
            assert {name for name in assigned(before) if name[0] != "_"} <= assigned(after), path


def test_the_names_in_the_manual_stay(tables):
    """architecture.md is about editing the source, where every name is as it was written."""
    pages = [page for page in drive.root().glob("docs/*.md") if page.name != "architecture.md"]
    quoted = re.findall(r"`([A-Za-z]\w*)`", "".join(page.read_text("utf-8") for page in pages))
    before, after = (
        set().union(*map(assigned, side)) for side in zip(*tables.values(), strict=True)
    )
    assert "DAMAGED" in quoted and (before - after).isdisjoint(quoted)


def test_it_drops_most_private_names_and_the_same_ones_each_time(game, slimmed):
    def private(files):
        return {name for data in files.values() for name in re.findall(rb"\b_[A-Za-z]\w*", data)}

    assert len(private(slimmed)) < len(private(game)) * 0.6
    assert slim(dict(reversed(game.items()))) == slimmed
