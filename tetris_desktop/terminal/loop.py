"""The terminal's loop: keys in, text out, and Ctrl-Z."""

import io
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

from tetris_desktop.session import Session
from tetris_desktop.terminal import picture, tty
from tetris_desktop.terminal.keyboard import Keyboard
from tetris_desktop.terminal.screen import Screen


def play(session: Session, screen: Screen) -> None:
    """Show the session until it is closed, or its game fails."""
    keyboard = Keyboard(session.hands)
    if sys.platform != "win32":
        signal.signal(signal.SIGTSTP, lambda *_: keyboard.ask("stop"))
    while not session.closed:
        with _printing_later(), tty.keys_at_once(), screen.taken_over():
            _play(session, screen, keyboard)
        request, keyboard.request = keyboard.request, ""
        if request == "stop" and sys.platform != "win32":
            _stop_until_fg(session)
        elif request == "interrupt":
            session.close()
            signal.raise_signal(signal.SIGINT)
        else:
            session.close()


def _play(session: Session, screen: Screen, keyboard: Keyboard) -> None:
    while not (session.closed or keyboard.request or session.sim.stopped):
        if not screen.fits():
            session.hands.look_away()
        screen.show(picture.draw(session))
        typed = tty.read(session.until_frame_s())
        session.catch_up()
        if typed is None:
            return
        keyboard.feed(typed, time.monotonic())
        session.answer()


def _stop_until_fg(session: Session) -> None:
    session.hands.look_away()
    session.answer()
    handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    signal.raise_signal(signal.SIGTSTP)
    signal.signal(signal.SIGTSTP, handler)


@contextmanager
def _printing_later() -> Iterator[None]:
    """Keep back messages, which would spoil the picture and vanish with it."""
    out, errors = io.StringIO(), io.StringIO()
    try:
        with redirect_stdout(out), redirect_stderr(errors):
            yield
    finally:
        sys.stdout.write(out.getvalue())
        sys.stderr.write(errors.getvalue())
