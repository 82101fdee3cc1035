"""Small programs to rewrite, in a package named `toy`."""

import sys
import tempfile
import textwrap
from pathlib import Path

import pytest

from tests.desktop.install.drives import put
from tetris_desktop.install import slim as slimming


def slim(files):
    """As if the manual showed just these names."""
    return slimming.slim(files, frozenset({"result", "Well", "WIDE", "fits"}))


def files_of(sources):
    """`toy_a` stands for toy/a.py."""
    return {"toy/__init__.py": b""} | {
        name if "/" in name else name.replace("_", "/") + ".py": textwrap.dedent(source).encode()
        for name, source in sources.items()
    }


def run(files):
    """Import toy.main from these files, and return its `result` and the modules it loaded."""
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        put(Path(folder), files)
        patch.setattr(sys, "path", [folder, *sys.path])
        try:
            result = __import__("toy.main").main.result
        finally:
            loaded = {name for name in sys.modules if name.startswith("toy")}
            for name in loaded:
                del sys.modules[name]
    return result, loaded
