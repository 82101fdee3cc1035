import os
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

from tetris_desktop import cli


def test_a_bare_command_lists_the_commands(capsys):
    assert cli.main([]) == 0
    assert {"play", "replay", "install", "uninstall", "bundle"} <= set(
        capsys.readouterr().out.split()
    )


def test_the_version_is_the_installed_one(capsys, monkeypatch):
    monkeypatch.setattr(metadata, "version", {"handheld-tetris": "7.8.9"}.get)
    assert cli.main(["--version"]) == 0
    assert capsys.readouterr().out == "tetris 7.8.9\n"


def test_the_help_describes_every_mode_of_the_catalogue(capsys, monkeypatch):
    monkeypatch.setattr(cli, "CATALOGUE", (*cli.CATALOGUE, ("chess", 99, "", "Mate in two")))
    assert cli.main(["play", "--help"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert "  sprint    Race to clear lines" in lines and "  chess     Mate in two" in lines


def test_an_unknown_mode_is_answered_with_the_known_ones(capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["play", "--mode", "chess"])
    assert "sprint" in capsys.readouterr().err


def test_help_loads_nothing_heavy():
    words = ["-X", "importtime", "-P", "-m", "tetris_desktop", "play", "--help"]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    done = subprocess.run(
        [sys.executable, *words], env=environment, capture_output=True, text=True, check=True
    )
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "tetris_desktop.cli" in loaded
    assert not loaded & {"adafruit_blinka", "displayio", "board", "pygame", "blessed", "PIL"}
    assert not [name for name in loaded if name.startswith("tetris_core.modes.")]
