"""The error that the `tetris` command reports without a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class UserError(Exception):
    """Something the user can put right. The message is one line: the cause, then what to do."""


@contextmanager
def reporting(verb: str, path: Path) -> Iterator[None]:
    """Turn an OSError into "Cannot VERB PATH: the reason."."""
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot {verb} {path}: {error.strerror or error}.") from error
