"""Reads the bytes that a terminal sends, as soon as they are typed."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

if sys.platform == "win32":
    import msvcrt
    import time

    _ARROWS = {b"H": b"\x1b[A", b"P": b"\x1b[B", b"M": b"\x1b[C", b"K": b"\x1b[D"}

    @contextmanager
    def keys_at_once() -> Iterator[None]:
        """The console needs no change."""
        yield

    def read(wait_s: float) -> bytes | None:
        """What has been typed, with the arrows as any other terminal sends them."""
        give_up = time.monotonic() + wait_s
        while not msvcrt.kbhit() and time.monotonic() < give_up:
            time.sleep(0.001)
        typed = b""
        while msvcrt.kbhit():
            byte = msvcrt.getch()
            typed += _ARROWS.get(msvcrt.getch(), b"") if byte in b"\x00\xe0" else byte
        return typed

else:
    import select
    import termios
    import tty

    @contextmanager
    def keys_at_once() -> Iterator[None]:
        """Turn off echo and line editing, and Ctrl-S, which is a slip away from S."""
        keyboard = sys.stdin.fileno()
        before = termios.tcgetattr(keyboard)
        try:
            tty.setcbreak(keyboard, termios.TCSANOW)
            modes = termios.tcgetattr(keyboard)
            modes[tty.IFLAG] &= ~termios.IXON
            termios.tcsetattr(keyboard, termios.TCSANOW, modes)
            yield
        finally:
            with suppress(termios.error):  # the terminal may have been closed
                termios.tcsetattr(keyboard, termios.TCSAFLUSH, before)

    def read(wait_s: float) -> bytes | None:
        """What is typed within this time, or None if the terminal has been closed."""
        if not select.select([sys.stdin], [], [], wait_s)[0]:
            return b""
        try:
            return os.read(sys.stdin.fileno(), 4096) or None
        except OSError:
            return None
