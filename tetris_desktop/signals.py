"""Makes `kill` and a closed terminal end a command as Ctrl-C does, so that it keeps its work."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_NAMES = ("SIGTERM", "SIGHUP", "SIGQUIT")
_TIDYING_S = 2  # `timeout` and a closing terminal each send their signal twice


class Signalled(KeyboardInterrupt):
    """The command was told to stop by signal `number`."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number


@contextmanager
def as_interrupts() -> Iterator[None]:
    """Raise Signalled inside the `with`. A signal that is ignored, as under nohup, stays so."""
    deaf_until = 0.0

    def stop(number: int, _: object) -> None:
        nonlocal deaf_until
        if time.monotonic() >= deaf_until:
            deaf_until = time.monotonic() + _TIDYING_S
            raise Signalled(number)

    numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def put_off(notify: Callable[[], None]) -> Iterator[None]:
    """Inside the `with`, Ctrl-C and the like only call `notify`. Signalled is raised at its end.

    One that comes again, long after, is raised at once: the command must be stuck.
    """
    first: Signalled | None = None
    first_at = 0.0

    def note(number: int, _: object) -> None:
        nonlocal first, first_at
        if not first:
            first, first_at = Signalled(number), time.monotonic()
            notify()
        elif time.monotonic() - first_at >= _TIDYING_S:
            raise first

    numbers = [getattr(signal, name) for name in ("SIGINT", *_NAMES) if hasattr(signal, name)]
    heeded = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]
    handlers = {number: signal.signal(number, note) for number in heeded}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    if first:
        raise first


def exit_status(interrupt: KeyboardInterrupt) -> int:
    """What a shell reports for a command that this ended."""
    return 128 + (interrupt.number if isinstance(interrupt, Signalled) else signal.SIGINT)
