"""The console game: its rules of play directly, and the rest in a real pseudo-terminal."""

import os
import select
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pyte
import pytest

from tetris_core import Board, Game, modes
from tetris_desktop.cli import main
from tetris_desktop.terminal import picture
from tetris_desktop.terminal.match import Match

termios = pytest.importorskip("termios", reason="Windows has no pseudo-terminals")

PLAY = [sys.executable, "-P", "-m", "tetris_desktop", "play", "--seed", "1"]
LEFT, RIGHT, UP, DOWN = "\x1b[D", "\x1b[C", "\x1b[A", "\x1b[B"
PLAIN_XTERM = {"TERM": "xterm-256color", "SSH_CONNECTION": "yes"} | dict.fromkeys(
    ("NO_COLOR", "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"), ""
)
PATIENCE_S = 30  # reached only by a test that fails


class Console:
    """A program on a pseudo-terminal, and the screen that its output draws."""

    def __init__(self, command, **variables):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(80, 24)
        self.screen.write_process_input = self.type  # answers the program's queries
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(80, 24)
        self.modes = termios.tcgetattr(self.slave)
        root = str(Path(__file__).parents[2])
        self.process = subprocess.Popen(
            command,
            env=os.environ | PLAIN_XTERM | {"PYTHONPATH": root} | variables,
            preexec_fn=lambda: os.login_tty(self.slave),
            close_fds=False,
        )

    def type(self, keys):
        os.write(self.master, keys.encode())

    def resize(self, width, height):
        self.screen.resize(height, width)
        termios.tcsetwinsize(self.slave, (height, width))

    def read(self):
        while select.select([self.master], [], [], 0.01)[0]:
            data = os.read(self.master, 65536)
            self.output += data
            self.stream.feed(data)

    def until(self, condition):
        give_up = time.monotonic() + PATIENCE_S
        while not condition():
            assert time.monotonic() < give_up, self.text()
            self.read()
        self.read()

    def see(self, text):
        self.until(lambda: text in self.text())

    def text(self):
        return "\n".join(self.screen.display)

    def floor(self):
        """The lowest two rows of the well, without the ghost."""
        lines = [line.split("|")[1] for line in self.screen.display if line.count("|") == 2]
        return ["".join("#" if cell == "[" else "." for cell in line[::2]) for line in lines[-2:]]

    def exit_status(self):
        self.until(lambda: self.process.poll() is not None)
        return self.process.returncode

    def is_restored(self):
        left_its_screen = self.output.rfind(b"\x1b[?1049l") > self.output.rfind(b"\x1b[?1049h") >= 0
        same_modes = termios.tcgetattr(self.slave) == self.modes
        return left_its_screen and same_modes and not self.screen.cursor.hidden

    def styles(self):
        cells = (cell for line in self.screen.buffer.values() for cell in line.values())
        return {colour for cell in cells for colour in (cell.fg, cell.bg)}


@pytest.fixture
def start():
    consoles = []

    def start(command=(*PLAY, "--terminal"), **variables):
        consoles.append(console := Console(command, **variables))
        console.see("SCORE")
        return console

    yield start
    for console in consoles:
        console.process.kill()
        console.process.wait()
        os.close(console.master)
        os.close(console.slave)


def test_arrow_keys_place_a_piece_where_the_core_does(start):
    game = modes.new_game("marathon", 1)
    game.rotate(1), game.rotate(1), game.shift(-1), game.shift(-1), game.shift(1), game.hard_drop()
    rows = [f"{game.board.rows[y]:010b}"[::-1].replace("0", ".").replace("1", "#") for y in (1, 0)]
    console = start()
    console.type(UP + UP + LEFT + LEFT + RIGHT + DOWN + " ")
    console.until(lambda: console.floor() == rows)
    assert len(console.styles()) > 5


def test_over_ssh_a_whole_game_is_played_and_retried_in_the_terminal(start):
    console = start([*PLAY, "--mode", "dig"])
    console.until(lambda: console.type(" ") or "GAME OVER" in console.text())
    console.type("r")
    console.until(lambda: "GAME OVER" not in console.text())
    console.type("Q")
    assert console.exit_status() == 0 and console.is_restored()
    assert b"dig: score 0, lines 0" in console.output


def test_without_colour_only_what_changes_is_sent(start):
    console = start(NO_COLOR="1")
    assert console.styles() == {"default"} and "::" in console.text()
    first_frame = len(console.output)
    console.type("a ")
    console.until(lambda: "#" in console.floor()[1])
    assert console.output.count(b"\x1b[2J") == console.output.count(b"SCORE") == 1
    assert len(console.output) - first_frame < first_frame / 2


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_the_terminal_is_restored_after_a_signal(start, how):
    console = start()
    assert not console.is_restored()
    console.type("\x03") if how == signal.SIGINT else console.process.send_signal(how)
    assert console.exit_status() == 128 + how
    assert console.is_restored() and b"Traceback" not in console.output


def test_ctrl_z_hands_the_terminal_back_and_fg_returns_paused(start):
    script = f"{shlex.join(PLAY)} --terminal; echo in the shell; read line; fg"
    console = start(["/bin/sh", "-mc", script])
    console.type("\x1a")
    console.see("in the shell")
    assert console.is_restored()
    console.type("\n")
    console.see("PAUSED")
    console.type("q")
    assert console.exit_status() == 0 and console.is_restored()


def test_a_small_terminal_says_so_and_the_game_waits(start):
    console = start()
    console.resize(40, 10)
    console.see("Terminal too small")
    console.resize(picture.WIDTH, picture.HEIGHT)
    console.see("PAUSED")
    assert "too small" not in console.text() and "- MARATHON -" in console.screen.display[-1]


@pytest.mark.parametrize(
    "words, message",
    [
        (["--mode", "classic"], "classic mode needs held buttons"),
        (["--board", "pybadge"], "--board is for the simulator"),
        ([], "needs a terminal"),
    ],
)
def test_what_the_terminal_cannot_do_is_refused(capsys, words, message):
    assert main(["play", "--terminal", *words]) == 1
    assert message in capsys.readouterr().err


@pytest.fixture
def deal(monkeypatch):
    """A match with these pieces and rows, made through `modes.new_game` as a recorder needs."""

    def deal(pieces, *rows):
        monkeypatch.setattr(
            modes, "new_game", lambda *_: Game(1, board=Board.from_rows(rows), pieces=pieces)
        )
        return Match("marathon", 1)

    return deal


def lines(match):
    shown = picture.draw(match)
    return [
        "".join(shown.get((x, y), " ")[0] for x in range(picture.WIDTH))
        for y in range(picture.HEIGHT)
    ]


@pytest.mark.parametrize(
    "keys, move",
    [
        (["a", "KEY_LEFT"], lambda game: game.shift(-1)),
        (["d", "KEY_RIGHT"], lambda game: game.shift(1)),
        (["w", "x", "KEY_UP"], lambda game: game.rotate(1)),
        (["z"], lambda game: game.rotate(-1)),
        (["s", "KEY_DOWN"], Game.step_down),
        (["c"], Game.hold),
        ([" "], Game.hard_drop),
    ],
)
def test_each_key_is_one_move(deal, keys, move):
    expected = Game(1, pieces="TI")
    assert move(expected)
    for key in keys:
        match = deal("TI")
        match.press(key)
        assert match.game.cells() == expected.cells()


def test_a_pause_hides_the_pieces_and_ignores_moves(deal):
    match = deal("T")
    before = lines(match)
    for key in "pa ":
        match.press(key)
    assert not match.running and "[]" not in "".join(lines(match))
    match.press("p")
    assert match.running and lines(match) == before


def test_the_hold_the_previews_and_the_ghost_are_drawn(deal):
    match = deal("TSJ")
    match.press("c")
    shown = lines(match)
    assert [line[:47].rstrip() for line in shown[:5]] == [
        "                       [][]",
        "HOLD          | . . .[][] . . . . .|  NEXT",
        "              | . . . . . . . . . .|",
        "  ::          | . . . . . . . . . .|  []",
        "::::::        | . . . . . . . . . .|  [][][]",
    ]
    assert [line[14:36] for line in shown[19:21]] == [
        "| . . . .:::: . . . .|",
        "| . . .:::: . . . . .|",
    ]


def test_a_clear_is_named_and_counted(deal):
    match = deal("I", "###....###")
    match.press(" ")
    left = [line[:14].strip() for line in lines(match)]
    assert {"SINGLE", "PERFECT CLEAR"} <= set(left)
    assert left[left.index("SCORE") + 1] == str(match.game.score)
    assert left[left.index("LINES") + 1] == "1"
