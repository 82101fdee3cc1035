"""The console game's loop: keys, time and signals."""

import signal
import sys
import time
from argparse import Namespace
from threading import Event

from tetris_desktop.errors import UserError
from tetris_desktop.terminal.match import TICKS_PER_SECOND, Match
from tetris_desktop.terminal.picture import counters, draw
from tetris_desktop.terminal.screen import Screen

_TICK_S = 1 / TICKS_PER_SECOND
_IDLE_S = 0.2  # how soon a resize or Ctrl-Z is noticed while the game is still
_CATCH_UP_S = 0.25  # a longer stall is not made up for: the player could not act in it
_ESCAPE_S = 0.02  # how long the rest of an arrow key's bytes may take


def run(args: Namespace) -> int:
    """`tetris play --terminal`"""
    match = Match(args.mode or "marathon", args.seed)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UserError("The console game needs a terminal: run it with no pipe or redirection.")
    screen = Screen()
    if not screen.terminal.move_xy(0, 0):
        raise UserError("This terminal cannot move its cursor: set TERM, for example to xterm.")

    suspend = Event()
    for name in "SIGTERM", "SIGHUP", "SIGQUIT":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))

    while True:
        if sys.platform != "win32":
            signal.signal(signal.SIGTSTP, lambda *_: suspend.set())
        with screen.taken_over():
            _play(match, screen, suspend)
        if not suspend.is_set():
            break
        match.pause()
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)  # returns after the shell's `fg`
        suspend.clear()
    print(f"{match.mode}:", ", ".join(f"{name.lower()} {value}" for name, value in counters(match)))
    return 0


def _play(match: Match, screen: Screen, suspend: Event) -> None:
    """Play until the player quits or asks to suspend."""
    due = time.monotonic() + _TICK_S
    while not suspend.is_set():
        if not screen.fits():
            match.pause()
        screen.show(draw(match))
        was_running = match.running
        wait = max(0, due - time.monotonic()) if was_running else _IDLE_S
        stroke = screen.terminal.inkey(wait, _ESCAPE_S)
        key = stroke.name if stroke.is_sequence else stroke.lower()
        if key == "q":
            return
        if key:
            match.press(key)
        now = time.monotonic()
        if not was_running or now - due > _CATCH_UP_S:
            due = now + _TICK_S
        while match.running and due <= now:
            match.tick()
            due += _TICK_S
