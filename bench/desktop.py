"""What each `tetris` command costs: `python -m bench.desktop`. See docs/desktop.md."""

import argparse
import os
import select
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from tetris_core import modes
from tetris_core.player import Player
from tetris_desktop.replay.format import TICKS_PER_SECOND, Replay, pack
from tetris_desktop.replay.recorder import recording

_TETRIS = [sys.executable, "-P", "-m", "tetris_desktop"]
_TICKS_A_MOVE = 10
# Closes the window when it has been open for the seconds that come first among the arguments.
_WINDOW = """
import sys, pygame
from tetris_desktop import cli
wait, open_ms = pygame.event.wait, int(sys.argv.pop(1)) * 1000
def first_wait(ms):
    pygame.event.wait = wait
    pygame.time.set_timer(pygame.QUIT, max(1, open_ms))
    return wait(ms)
pygame.event.wait = first_wait
sys.exit(cli.main())
"""

Start = Callable[[], subprocess.Popen]


def _write_replay(path: str, mode: str, seconds: int) -> None:
    """The computer's game, at six moves a second."""
    kept: list[Replay] = []
    with recording(kept.append) as recorder:
        game = modes.new_game(mode, 1)
        recorder.watch(game)
        player = Player(game)
        while game.ticks < seconds * TICKS_PER_SECOND:
            assert not game.over
            if game.falling and not game.ticks % _TICKS_A_MOVE:
                while not player.think():
                    pass
                player.move()
            game.tick()
    size = Path(path).write_bytes(pack(kept[0]))
    print(f"{path}: {game.pieces:,} pieces in {size:,} bytes", flush=True)


def _command(words: str, program: list[str] = _TETRIS) -> Start:
    quiet = subprocess.DEVNULL
    return lambda: subprocess.Popen([*program, *words.split()], stdout=quiet, stderr=quiet)


def _window(words: str, seconds: int = 0) -> Start:
    return _command(f"{seconds} {words}", [sys.executable, "-P", "-c", _WINDOW])


def _terminal(words: str, seconds: int = 0) -> Start:
    def start() -> subprocess.Popen:
        master, slave = os.openpty()
        process = subprocess.Popen(
            [*_TETRIS, *words.split()], stdin=slave, stdout=slave, stderr=subprocess.DEVNULL
        )
        os.close(slave)
        shown = b""
        while b"+--" not in shown:
            shown += os.read(master, 65536)
        end = time.monotonic() + seconds
        while select.select([master], [], [], max(0, end - time.monotonic()))[0]:
            os.read(master, 65536)
        os.write(master, b"q")
        return process

    return start


def _on_new_drive(words: str, installed: bool) -> Start:
    def start() -> subprocess.Popen:
        shutil.rmtree("drive", ignore_errors=True)
        shutil.copytree("installed" if installed else "empty", "drive")
        return _command(words)()

    return start


def _rows() -> dict[str, Start]:
    plain = [
        "--help",
        "records --save a.nvm",
        "play --mode zen --script minute.txt --record new.replay --screenshot a.png",
        "play --mode zen --script minute.txt --wav a.wav",
        "replay minute.replay --check",
        "replay hours.replay --check",
        "replay minute.replay --gif a.gif",
        "replay hours.replay --gif a.gif --to 60",
        "replay hours.replay --gif a.gif --from 28740",
        "bundle game.zip",
    ]
    return {
        **{words: _command(words) for words in plain},
        "play, to the first frame": _window("play"),
        "play --mode versus, for 10 s": _window("play --mode versus", 10),
        "play --terminal, to the first frame": _terminal("play --terminal"),
        "play --terminal --mode versus, for 10 s": _terminal("play --terminal --mode versus", 10),
        "replay minute.replay, to the first frame": _window("replay minute.replay"),
        "replay hours.replay, to the first frame": _window("replay hours.replay"),
        "install": _on_new_drive("install drive", False),
        "install, with nothing changed": _on_new_drive("install drive", True),
        "install --source": _on_new_drive("install drive --source", False),
        "uninstall": _on_new_drive("uninstall drive", True),
    }


def _prepare() -> None:
    _write_replay("minute.replay", "marathon", 60)
    _write_replay("hours.replay", "zen", 8 * 3600)
    presses = ("left", "a", "right", "right", "a", "up")
    Path("minute.txt").write_text("".join(f"{n * 200} {presses[n % 6]}\n" for n in range(298)))
    _measure(_command("play --mode marathon --script minute.txt --save a.nvm"))
    Path("empty").mkdir()
    Path("empty/boot_out.txt").write_text("Adafruit CircuitPython 10.2.1\nBoard ID:pygamer\n")
    shutil.copytree("empty", "installed")
    _measure(_command("install installed"))


def _measure(start: Start) -> tuple[float, float]:
    """Seconds of CPU, with those of the command's own children, and the most megabytes in use."""
    process = start()
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{process.args!r} failed")
    return used.ru_utime + used.ru_stime, used.ru_maxrss / 1000


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="of each command; the median is given")
    parser.add_argument("--only", default="", metavar="WORDS", help="the rows that have these")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ |= dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), folder)
        os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "TERM": "xterm"}
        _prepare()
        most_megabytes = 0.0
        for name, start in _rows().items():
            if args.only in name:
                runs = [_measure(start) for _ in range(max(1, args.runs))]
                seconds, megabytes = zip(*runs, strict=True)
                most_megabytes = max(most_megabytes, *megabytes)
                print(f"{statistics.median(seconds):5.2f} s  tetris {name}", flush=True)
        print(f"No process took more than {most_megabytes:.0f} MB.")


if __name__ == "__main__":
    main()
