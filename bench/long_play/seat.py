"""What long play needs of a board, whether it is simulated or runs real firmware."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from random import Random
from typing import Any

from PIL import Image

from hw import ROLES
from rig.driver import Driver
from tetris_desktop.script import Edge


class Seat(Driver):
    """A board that is switched on. A Rig or a Simulator provides what is only declared here."""

    down: Callable[..., None]
    up: Callable[..., None]
    image: Callable[..., Image.Image]
    nvm: Any
    tap_ms = 20, 20  # the shortest press and rest that surely count

    def roles(self) -> list[str]:
        """The buttons that it has."""
        return [ROLES[button] for button in self.ask("sorted(app.labels)")]

    def press_from_now(self, edges: Iterable[Edge]) -> None:
        """Make buttons move during later runs."""
        raise NotImplementedError

    def rival(self) -> AbstractContextManager[object]:
        """For the length of a `with`, another board waits for a match on the cable."""
        raise NotImplementedError

    def cut_power(self, random: Random) -> list[bytes]:
        """Switch off, and return the whole saves of which the next start must find one."""
        raise NotImplementedError
