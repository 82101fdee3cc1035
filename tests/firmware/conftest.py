"""Fixtures for tests that run on real CircuitPython. See docs/firmware-rig.md."""

import contextlib
import os
import textwrap

import pytest

from rig import BOARDS, Rig
from rig.handheld import FLOOR_KB, SMALL_STACK, Handheld, bundle
from tetris_desktop.errors import UserError


def pytest_addoption(parser):
    parser.addoption("--board", choices=BOARDS, default="pico", help="for the firmware tests")


@pytest.fixture
def board(request):
    """The board of `--board`. A test chooses its own by parametrizing `board`."""
    return request.config.getoption("--board")


@pytest.fixture
def firmware():
    """`firmware(board)` gives that board's UF2. Without one, the test is skipped."""

    def firmware(board):
        try:
            return BOARDS[board].uf2()
        except UserError as error:
            pytest.skip(str(error))

    return firmware


@pytest.fixture
def uf2(firmware, board):
    """The firmware of the test's board."""
    return firmware(board)


@pytest.fixture
def boot(firmware, board):
    """`boot(drive, **options)` gives a Rig that is switched off after the test."""
    with contextlib.ExitStack() as rigs:

        def boot(drive, board=board, **options):
            return rigs.enter_context(Rig(drive, firmware(board), board=board, **options))

        yield boot


@pytest.fixture
def boot_program(boot, tmp_path):
    """`boot_program(source, **options)` does the same with `source` as code.py in `tmp_path`."""

    def boot_program(source, **options):
        (tmp_path / "code.py").write_text(textwrap.dedent(source))
        return boot(tmp_path, **options)

    return boot_program


@pytest.fixture(scope="session")
def drive(tmp_path_factory):
    """The output of `tetris bundle`."""
    variables = [board.variable for board in BOARDS.values()]
    if not any(map(os.environ.get, variables)):
        pytest.skip(f"Set {' or '.join(variables)}: see docs/firmware-rig.md")
    return bundle(tmp_path_factory.mktemp("drive"))


@pytest.fixture
def switch_on(firmware, board, drive):
    """`switch_on(**options)` gives the game, with its probe, in the least memory it supports."""
    with contextlib.ExitStack() as rigs:

        def switch_on(settings=None, probe=True, board=board, **options):
            settings = {**SMALL_STACK, "TETRIS_SEED": 1, **(settings or {})}
            options = {"heap_kb": FLOOR_KB, "probe": probe, "settings": settings, **options}
            return rigs.enter_context(Handheld(drive, firmware(board), board=board, **options))

        yield switch_on
