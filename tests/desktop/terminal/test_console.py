"""`tetris play` on a real pseudo-terminal."""

import json
import re
import shlex
import signal

import pytest

from tests.desktop.terminal.console import PLAY
from tetris_desktop.cli import main
from tetris_desktop.replay import files
from tetris_desktop.terminal import canvas

LEFT, RIGHT, UP, DOWN = "\x1b[D", "\x1b[C", "\x1b[A", "\x1b[B"
MARATHON = [*PLAY, "--terminal", "--mode", "marathon"]


@pytest.fixture
def start(console):
    def start(command=MARATHON, **variables):
        started = console(command, **variables)
        started.see("MARATHON")
        return started

    return start


def test_keys_place_a_piece_and_it_asks_nothing_that_it_would_wait_for(start):
    console = start()
    console.type(UP + UP + LEFT + "\xff" + LEFT + RIGHT + DOWN + " ")
    console.until(lambda: console.floor() == ["..##......", "...##....."])
    assert len(console.styles()) > 5
    assert not re.search(rb"\x1b\[[0-9>?]*[cn]|\x1bP", console.output)


def test_over_ssh_a_game_is_played_with_every_option_and_sets_a_record(start, tmp_path, capsys):
    (tmp_path / "s.toml").write_text('TETRIS_MODE = "marathon"')
    console = start([*PLAY, "--board", "pybadge", "--settings", "s.toml", "--save", "a.nvm"])
    console.until(lambda: console.type("x ") or "BEST!" in console.text())
    console.type("Q")
    assert console.exit_status() == 0 and console.is_restored()
    main(["records", "--json", "--save", str(tmp_path / "a.nvm")])
    (record,) = json.loads(capsys.readouterr().out)
    assert f"marathon: score {record['value']}, ".encode() in console.output


def test_with_no_display_the_window_gives_way_and_a_closed_terminal_loses_nothing(start, tmp_path):
    console = start([*PLAY, "--record", "game.replay"], SSH_CONNECTION="", SDL_VIDEODRIVER="none")
    console.type("\r ")
    console.see("38")
    console.process.send_signal(signal.SIGHUP)
    assert console.exit_status() == 128 + signal.SIGHUP
    assert files.read(tmp_path / "game.replay").result.pieces == 1
    assert [path.name for path in tmp_path.rglob("*.nvm")] == ["pygamer.nvm"]
    assert b"choose CONTINUE" in console.output


def test_without_colour_or_unicode_only_what_changes_is_sent(start):
    console = start([*PLAY, "--terminal"], NO_COLOR="1", PYTHONIOENCODING="ascii")
    console.see("v: Menu")
    console.type("\r")
    console.see("- MARATHON -")
    assert console.styles() == {"default"} and "::" in console.text()
    so_far = len(console.output)
    console.type("a ")
    console.until(lambda: "#" in console.floor()[1])
    assert console.output.count(b"\x1b[2J") == 1 and len(console.output) - so_far < 1000


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_the_terminal_is_restored_after_a_signal(start, name):
    console, number = start(), getattr(signal, name)
    assert not console.is_restored()
    console.type("\x03") if name == "SIGINT" else console.process.send_signal(number)
    assert console.exit_status() == 128 + number
    assert console.is_restored() and b"Traceback" not in console.output
    assert console.output.count(b"\x1b[>15u") == console.output.count(b"\x1b[<u") == 1


def test_ctrl_z_hands_the_terminal_back_and_fg_returns_paused(start):
    console = start(["/bin/sh", "-mc", f"{shlex.join(MARATHON)}; echo in the shell; read x; fg"])
    console.type("\x1a")
    console.see("in the shell")
    assert console.is_restored()
    console.type("\n")
    console.see("PAUSED")
    console.type("q")
    assert console.exit_status() == 0 and console.is_restored()


def test_a_terminal_that_shrinks_says_so_and_the_game_waits(start):
    console = start()
    console.resize(40, 10)
    console.see("Terminal too small")
    console.resize(canvas.WIDTH, canvas.HEIGHT)
    console.see("PAUSED")
    assert "too small" not in console.text()


@pytest.mark.parametrize(
    "before, after, message",
    [
        ("TERM=dumb", "", "cannot move its cursor"),
        ("stty rows 10;", "", "it is 80x10, and the game needs 61x22"),
        ("", "--settings missing.toml", "Cannot read missing.toml"),
        ("", "</dev/null", "needs a terminal"),
    ],
)
def test_what_cannot_be_shown_is_refused_in_plain_text(console, before, after, message):
    shell = console(["/bin/sh", "-c", f"{before} {shlex.join(MARATHON)} {after}"])
    assert shell.exit_status() == 1
    assert message in shell.output.decode() and b"\x1b" not in shell.output
