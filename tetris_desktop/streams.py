"""Standard streams whose failure cannot stop a command half way."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO, cast

from tetris_desktop.errors import UserError


def on_terminal() -> bool:
    """Whether both the keyboard and the output are a terminal's."""
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


@contextmanager
def guarded_errors() -> Iterator[None]:
    """Inside the `with`, what cannot be written to standard error is dropped."""
    with _Guard(sys.stderr) as guard, redirect_stderr(cast(TextIO, guard)):
        yield


@contextmanager
def guarded_output() -> Iterator[None]:
    """Report a failure of standard output after the `with`, unless its reader merely left."""
    with _Guard(sys.stdout) as guard, redirect_stdout(cast(TextIO, guard)):
        yield
    if guard.error and not isinstance(guard.error, BrokenPipeError):
        raise UserError(f"Cannot write the output: {guard.error.strerror}.")


class _Guard(ExitStack):
    """Stands for a stream, which is None if the command was started with it closed."""

    def __init__(self, stream: TextIO | None) -> None:
        super().__init__()
        self.error: OSError | None = None
        self._stream = stream or self.enter_context(open(os.devnull, "w"))
        if isinstance(self._stream, io.TextIOWrapper) and self._stream.errors == "strict":
            self._stream.reconfigure(errors="backslashreplace")  # a file's name may be anything
        self.callback(self.flush)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
        except OSError as error:
            self._give_up(error)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self.error = self.error or error
        # What is still buffered needs somewhere to go, or Python complains as it exits.
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), self._stream.fileno())
