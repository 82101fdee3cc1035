"""Fixtures for tests that run on real CircuitPython. See docs/firmware-rig.md."""

import contextlib
import os
import textwrap
from pathlib import Path

import pytest

from rig import Rig
from rig.flash import DOWNLOAD
from rig.handheld import Handheld, bundle


@pytest.fixture(scope="session")
def uf2():
    """The firmware image. Without one, the test is skipped."""
    path = os.environ.get("CIRCUITPY_UF2")
    if not path:
        pytest.skip(f"set CIRCUITPY_UF2 to a UF2 file from {DOWNLOAD}")
    return Path(path)


@pytest.fixture
def boot(uf2):
    """`boot(drive, **options)` gives a Rig that is switched off after the test."""
    with contextlib.ExitStack() as rigs:
        yield lambda drive, **options: rigs.enter_context(Rig(drive, uf2, **options))


@pytest.fixture
def boot_program(boot, tmp_path):
    """`boot_program(source, **options)` does the same with `source` as code.py in `tmp_path`."""

    def boot_program(source, **options):
        (tmp_path / "code.py").write_text(textwrap.dedent(source))
        return boot(tmp_path, **options)

    return boot_program


@pytest.fixture(scope="session")
def drive(uf2, tmp_path_factory):
    """The output of `tetris bundle`."""
    return bundle(tmp_path_factory.mktemp("drive"))


@pytest.fixture
def switch_on(uf2, drive):
    """`switch_on(**options)` gives the game, with its probe, in the least memory it supports."""
    with contextlib.ExitStack() as rigs:

        def switch_on(settings=None, probe=True, **options):
            settings = {"CIRCUITPY_PYSTACK_SIZE": 1536, "TETRIS_SEED": 1, **(settings or {})}
            rig = Handheld(drive, uf2, probe=probe, heap_kb=110, settings=settings, **options)
            return rigs.enter_context(rig)

        yield switch_on
