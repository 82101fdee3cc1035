import pytest

from tests.desktop.install.drives import GAME, USER_FILES, contents, make_drive, tetris
from tetris_desktop.install import commands
from tetris_desktop.install.payload import game_files
from tetris_desktop.install.slim import slim


@pytest.fixture(scope="session")
def game():
    """The real game's files."""
    return game_files()


@pytest.fixture(scope="session")
def slimmed(game):
    return slim(game)


@pytest.fixture
def real_game(ship, game, slimmed, monkeypatch):
    """The installer takes the real game, and does not rewrite it again for each command."""
    ship(game)
    monkeypatch.setattr(commands, "slim", lambda files: dict(slimmed))


@pytest.fixture
def ship(monkeypatch):
    """Call it to choose the files that the installer takes for the game."""

    def ship(files):
        monkeypatch.setattr(commands, "game_files", lambda: dict(files))

    ship(GAME)
    return ship


@pytest.fixture
def drive(tmp_path, ship):
    """A PyGamer with its owner's files on it."""
    return make_drive(tmp_path / "CIRCUITPY", USER_FILES)


@pytest.fixture
def steps(monkeypatch):
    """The changes that the last command made to a drive."""
    steps, apply = [], commands.apply

    def noting(plan, expected):
        steps[:] = map(str, plan.steps)
        apply(plan, expected)

    monkeypatch.setattr(commands, "apply", noting)
    return steps


@pytest.fixture
def refusal(tmp_path, capsys):
    """Runs a command that must fail in one line and change nothing, and returns that line."""

    def refusal(*words):
        before = contents(tmp_path)
        assert tetris(*words) == 1
        assert contents(tmp_path) == before
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return refusal


@pytest.fixture
def compiler(tmp_path):
    """Makes a stand-in for mpy-cross, which puts a header in front of the source."""

    def compiler(header=r"C\006"):
        program = tmp_path / "mpy-cross"
        program.write_text(f'#!/bin/sh\n{{ printf "{header}"; cat "$5"; }} > "$4"\n')
        program.chmod(0o755)
        return program

    return compiler
