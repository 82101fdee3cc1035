"""The game on the rig: a PyGamer, or a Pico wired up in settings.toml with the same buttons."""

import ast
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from PIL import Image

from rig import boards, oled
from rig.control import Rig
from tetris_desktop.errors import UserError

READS, TICKS, LOCKS = 12, 13, 14  # the probe's pins
# Each size's controller, and the rotation and offsets that the game then chooses.
PANELS = {
    (160, 128): ("st7735r", 90, (0, 0)),
    (240, 240): ("st7789", 0, (0, 80)),
    (320, 240): ("st7789", 90, (0, 0)),
    (240, 320): ("st7789", 0, (0, 0)),
}
SIZES = {f"{width}x{height}": (width, height) for width, height in PANELS}
_BUTTONS = {"left": 2, "right": 3, "a": 4, "down": 5, "up": 6, "b": 7, "start": 8, "select": 9}
_WIRING = {f"TETRIS_BUTTON_{name.upper()}": f"GP{pin}" for name, pin in _BUTTONS.items()}
_ANSWER = "probe: "
_STICK_MS = 60  # enough for the game to see the stick at rest, and then to take a push up


class GameError(Exception):
    """The game did not do what it was asked to."""


def bundle(folder: Path, mpy_cross: str | None = None, source: bool = False) -> Path:
    """Run `tetris bundle` into `folder`, and return that. With `source`, nothing is compiled."""
    command = [sys.executable, "-m", "tetris_desktop", "bundle", str(folder)]
    command += ["--mpy-cross", mpy_cross] if mpy_cross else []
    command += ["--source"] if source else []
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise UserError(done.stderr.strip())
    return folder


class Handheld(Rig):
    """A Rig that runs a bundle. With `probe`, it has `ask`, `screen` and `choose`."""

    def __init__(
        self,
        drive: Path | bytes,
        uf2: Path | None = None,
        *,
        board: str = "pico",
        size: tuple[int, int] = (160, 128),
        probe: bool = False,
        settings: Mapping[str, str | int] | None = None,
        **options: Any,
    ) -> None:
        wiring: dict[str, str] = {}
        if not boards.named(board).built_in:
            if panel := options.get("i2c_panel"):
                size = oled.WIDTH, oled.HEIGHT
                wiring = {"TETRIS_SDA": "GP20", "TETRIS_SCL": "GP21"}
            else:
                panel, options["rotation"], options["offset"] = PANELS[size]
            wiring |= _WIRING | {"TETRIS_SPEAKER": "GP10", "TETRIS_PANEL": panel}
            wiring["TETRIS_SIZE"] = f"{size[0]}x{size[1]}"
            options["buttons"] = _BUTTONS
        if probe:
            options["prelude"] = Path(__file__).with_name("probe.py").read_text()
        self.size = size
        super().__init__(
            drive,
            uf2,
            size=size,
            board=board,
            watch=(READS, TICKS, LOCKS),
            settings={**wiring, **(settings or {})},
            **options,
        )

    def check_console(self) -> None:
        """Raise GameError if the game has printed anything: it does that only about a fault."""
        if any(line.text and not line.text.startswith(_ANSWER) for line in self.lines):
            self.run(200)
            said = [line.text for line in self.lines if not line.text.startswith(_ANSWER)]
            raise GameError("\n".join(said))

    def wait(self, what: str, goal: Callable[[], object], timeout_ms: float = 10_000) -> None:
        """Run until `goal` is true. Raises GameError, naming `what`, if it never is."""
        end = self.now + timeout_ms
        while not goal():
            self.check_console()
            if self.now >= end:
                raise GameError(f"Waited {timeout_ms} ms for {what}.")
            self.run(5)

    def repainted(self, since_ms: float, timeout_ms: float = 10_000) -> float:
        """Run until every pixel has been sent since `since_ms`, and return when the last was."""
        unsent = Image.new("1", self.size, 1)
        index = len(self.writes)
        while index and self.writes[index - 1].ms > since_ms:
            index -= 1

        def covered() -> bool:
            nonlocal index
            for _, x, y, width, height in self.writes[index:]:
                index += 1
                unsent.paste(0, (x, y, x + width, y + height))
                if not unsent.getbbox():
                    return True
            return False

        self.wait("a new screen", covered, timeout_ms)
        return self.writes[index - 1].ms

    def first_screen(self) -> float:
        """Run through the splash to the screen after it, and return when that was complete."""
        return self.repainted(self.repainted(0), 20_000)

    def tap(
        self, button: str, hold_ms: float = 40, then_ms: float = 40, bounce_ms: float = 0
    ) -> None:
        """As on any Rig, but a stick goes up only from rest, and for as long as the game needs."""
        if self.board.stick and button == "up":
            self._rest_stick()
            hold_ms = max(hold_ms, _STICK_MS)
        super().tap(button, hold_ms, then_ms, bounce_ms)

    def _rest_stick(self) -> None:
        if self.board.stick:
            slept = self.slept_ms
            self.wait("the game to be idle", lambda: self.slept_ms > slept)
            self.run(_STICK_MS)

    def change_screen(self, button: str) -> float:
        """Tap a button, and return the milliseconds from its press to a whole new screen."""
        self._rest_stick()
        pressed = self.now
        self.tap(button, 30, 15)
        return self.repainted(pressed) - pressed

    def ask(self, expression: str) -> Any:
        """The value of an expression on the board, where `app`, `gc` and `allocated` are known."""
        seen = len(self.lines)
        self.type(expression + "\r")
        self.wait(expression, lambda: self.lines[seen:] and self.lines[-1].text.startswith(_ANSWER))
        reads = len(self.edges[READS])
        self.wait("the game to go on", lambda: len(self.edges[READS]) > reads)
        return ast.literal_eval(self.lines[-1].text.removeprefix(_ANSWER))

    def screen(self) -> str:
        """The name of the screen that is showing."""
        return self.ask("app.screen.name")

    def point_at(self, entry: str) -> None:
        """Move a menu's cursor to the entry of this name."""
        names, cursor = self.ask("[e[0] for e in app.screen.entries], app.screen.cursor")
        down = (names.index(entry) - cursor) % len(names)
        for _ in range(min(down, len(names) - down)):
            self.tap("down" if 2 * down <= len(names) else "up", 30, 30)

    def choose(self, entry: str) -> float:
        """Take a menu's entry, and return the milliseconds to the screen that it leads to."""
        self.point_at(entry)
        self.run(200)  # as a player would, by when the cursor's blip has died away
        return self.change_screen("a")

    def heap_in_use(self) -> int:
        """Bytes in use after a collection, less what the rig held before code.py."""
        return self.ask("gc.collect() or gc.mem_alloc()") - self.heap_used

    def forget(self) -> None:
        """Empty the logs, which a long run would otherwise fill memory with."""
        self.check_console()
        self.lines, self.writes, self.lights = [], [], []
        self.edges = {pin: [] for pin in self.edges}
