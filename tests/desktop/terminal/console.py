"""A real pseudo-terminal to run `tetris` on."""

import os
import re
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pyte
import pytest

try:
    import termios
except ImportError:
    termios = None

PLAY = [sys.executable, "-P", "-m", "tetris_desktop", "play", "--seed", "1"]
PLAIN_XTERM = {"TERM": "xterm-256color", "SSH_CONNECTION": "yes"} | dict.fromkeys(
    ("NO_COLOR", "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"), ""
)
PATIENCE_S = 30  # reached only by a test that fails
_KITTY = re.compile(rb"\x1b\[[<>?]\d*u")  # terminals ignore these, but pyte would print a part


class Console:
    """A program on a pseudo-terminal that answers no queries, and the screen that it draws."""

    def __init__(self, command, home, **variables):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(80, 24)
        self.modes = termios.tcgetattr(self.slave)
        own = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), str(home))
        own["PYTHONPATH"] = str(Path(__file__).parents[3])
        self.process = subprocess.Popen(
            command,
            env=os.environ | PLAIN_XTERM | own | variables,
            cwd=home,
            preexec_fn=self._log_in,
        )

    def _log_in(self):
        for name in "SIGINT", "SIGHUP", "SIGQUIT", "SIGTSTP":  # a background shell ignores these
            signal.signal(getattr(signal, name), signal.SIG_DFL)
        os.login_tty(self.slave)

    def type(self, keys):
        os.write(self.master, keys.encode("latin-1"))

    def resize(self, width, height):
        self.screen.resize(height, width)
        termios.tcsetwinsize(self.slave, (height, width))

    def read(self):
        if select.select([self.master], [], [], 0.02)[0]:
            data = os.read(self.master, 65536)
            self.output += data
            self.stream.feed(_KITTY.sub(b"", data))

    def until(self, condition):
        give_up = time.monotonic() + PATIENCE_S
        while not condition():
            assert time.monotonic() < give_up, self.text()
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
        while select.select([self.master], [], [], 0)[0]:
            self.read()
        return self.process.returncode

    def is_restored(self):
        left_its_screen = self.output.rfind(b"\x1b[?1049l") > self.output.rfind(b"\x1b[?1049h") >= 0
        same_modes = termios.tcgetattr(self.slave) == self.modes
        return left_its_screen and same_modes and not self.screen.cursor.hidden

    def styles(self):
        cells = (cell for line in self.screen.buffer.values() for cell in line.values())
        return {colour for cell in cells for colour in (cell.fg, cell.bg)}


@pytest.fixture
def console(tmp_path):
    """`console(command, **variables)` starts it in `tmp_path`, which is also the user's home."""
    if not termios:
        pytest.skip("Windows has no pseudo-terminals")
    started = []

    def start(command, **variables):
        started.append(Console(command, tmp_path, **variables))
        return started[-1]

    yield start
    for each in started:
        each.process.kill()
        each.process.wait()
        os.close(each.master)
        os.close(each.slave)
