"""Working the game through its buttons, for any board that can be asked about its state."""

from collections.abc import Callable
from typing import Any


class GameError(Exception):
    """The game did not do what it was asked to."""


class Driver:
    """What a Handheld shares with a simulated board. Either provides all that is declared here."""

    now: Any
    run: Callable[..., None]
    tap: Callable[..., None]
    ask: Callable[..., Any]
    check_console: Callable[..., None]
    goes_up = True  # whether a menu's cursor can

    def wait(self, what: str, goal: Callable[[], object], timeout_ms: float = 10_000) -> None:
        """Run until `goal` is true. Raises GameError, naming `what`, if it never is."""
        end = self.now + timeout_ms
        while not goal():
            self.check_console()
            if self.now >= end:
                raise GameError(f"Waited {timeout_ms} ms for {what}.")
            self.run(5)

    def put(self, owner: str, **values: object) -> None:
        """Set attributes of something on the board, such as `app.game`, all between two reads."""
        self.ask(", ".join(f"setattr({owner}, {n!r}, {value!r})" for n, value in values.items()))

    def screen(self) -> str:
        """The name of the screen that is showing."""
        return self.ask("app.screen.name")

    def rows(self) -> tuple[list[str], int]:
        """The labels of the rows that a menu's cursor can reach, and which of them it is on."""
        rows, cursor = self.ask(
            "[row.hint is not None and row.label for row in app.screen.rows], app.screen.cursor"
        )
        return [label for label in rows if label], sum(map(bool, rows[:cursor]))

    def point_at(self, label: str) -> None:
        """Move a menu's cursor to the row of this label."""
        labels, cursor = self.rows()
        if label not in labels:
            raise GameError(f"There is no {label} among {labels}.")
        down = (labels.index(label) - cursor) % len(labels)
        upward = self.goes_up and 2 * down > len(labels)
        for _ in range(len(labels) - down if upward else down):
            self.tap("up" if upward else "down", 30, 40)
