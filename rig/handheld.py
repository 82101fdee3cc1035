"""The game on the rig: a PyGamer, or a Pico wired up in settings.toml with the same buttons."""

import ast
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from rig import boards
from rig.control import Rig
from rig.driver import Driver, GameError
from rig.names import for_compiled_game
from tetris_desktop import oled
from tetris_desktop.errors import UserError

READS, TICKS, MOVES = 12, 13, 14  # the probe's pins
# The least heap that the game supports, compiled and from source.
FLOOR_KB, SOURCE_FLOOR_KB = 120_000 / 1024, 140
# A `wrap_in_ms` for a rival on the cable. With the same clock, it would seem to be an echo.
OTHER_CLOCK_MS = 60_000
# CircuitPython 9 and the PyGamer have 1,536 bytes. The rest is a margin, for paths not tried here.
SMALL_STACK = {"CIRCUITPY_PYSTACK_SIZE": 1472}


class Glass(NamedTuple):
    """A panel's controller and size, and the rotation and offsets that the game then chooses."""

    controller: str
    size: tuple[int, int]
    rotation: int = 0
    offset: tuple[int, int] = (0, 0)


PANELS = {
    "ssd1306": Glass("ssd1306", (128, 64)),
    "sh1106": Glass("sh1106", (128, 64)),
    "64x128": Glass("ssd1306", (64, 128), 90),
    "160x80": Glass("st7735r", (160, 80), 90, (24, 0)),
    "ssd1351": Glass("ssd1351", (128, 128)),
    "128x128": Glass("st7735r", (128, 128), 0, (2, 3)),
    "160x128": Glass("st7735r", (160, 128), 90),
    "240x135": Glass("st7789", (240, 135), 90, (53, 40)),
    "240x240": Glass("st7789", (240, 240), 0, (0, 80)),
    "240x320": Glass("st7789", (240, 320)),
    "320x240": Glass("st7789", (320, 240), 90),
    "ili9341": Glass("ili9341", (320, 240)),
    "480x320": Glass("hx8357", (480, 320)),
}
_BUTTONS = {"left": 2, "right": 3, "a": 4, "down": 5, "up": 6, "b": 7, "start": 8, "select": 9}
_WIRING = {f"TETRIS_BUTTON_{name.upper()}": f"GP{pin}" for name, pin in _BUTTONS.items()}
_ANSWER = "probe: "
_STICK_MS = 60  # enough for the game to see the stick at rest, and then to take a push up


def bundle(folder: Path, mpy_cross: str | None = None, source: bool = False) -> Path:
    """Run `tetris bundle` into `folder`, and return that. With `source`, nothing is compiled."""
    command = [sys.executable, "-m", "tetris_desktop", "bundle", str(folder)]
    command += ["--mpy-cross", mpy_cross] if mpy_cross else []
    command += ["--source"] if source else []
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise UserError(done.stderr.strip())
    return folder


class Handheld(Rig, Driver):
    """A Rig that runs a bundle, on the one of PANELS that `panel` or else `size` names.

    With `probe`, it has `ask`, and all that rests on that.
    """

    def __init__(
        self,
        drive: Path,
        uf2: Path | None = None,
        *,
        board: str = "pico",
        size: tuple[int, int] = (160, 128),
        panel: str | None = None,
        probe: bool = False,
        settings: Mapping[str, str | int] | None = None,
        **options: Any,
    ) -> None:
        self.glass = glass = PANELS[panel or f"{size[0]}x{size[1]}"]
        self.size = width, height = glass.size
        self.from_source = (drive / "lib/tetris_app/app.py").exists()
        self.answered_ms = 0.0
        wiring: dict[str, str] = {}
        if not boards.named(board).built_in:
            wiring = _WIRING | {"TETRIS_SPEAKER": "GP10", "TETRIS_PANEL": glass.controller}
            wiring["TETRIS_SIZE"] = f"{width}x{height}"
            options |= {"buttons": _BUTTONS, "rotation": glass.rotation, "offset": glass.offset}
            options["ssd1351"] = glass.controller == "ssd1351"
            if glass.controller in oled.CONTROLLERS:
                wiring |= {"TETRIS_SDA": "GP20", "TETRIS_SCL": "GP21"}
                options["i2c_panel"] = glass.controller
        if probe:
            options["witness"] = self._as_on_board(Path(__file__).with_name("probe.py").read_text())
        super().__init__(
            drive,
            uf2,
            size=self.size,
            board=board,
            watch=(READS, TICKS, MOVES),
            settings={**wiring, **(settings or {})},
            **options,
        )

    def check_console(self) -> None:
        """Raise GameError if the game has printed anything: it does that only about a fault."""
        if any(line.text and not line.text.startswith(_ANSWER) for line in self.lines):
            self.run(200)
            said = [line.text for line in self.lines if not line.text.startswith(_ANSWER)]
            raise GameError("\n".join(said))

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

    def first_picture(self) -> float:
        """Run until the game has painted the panel and switched it on, and return when that was."""
        self.wait("the panel to be switched on", lambda: any(on for _, on in self.switched))
        lit = next(ms for ms, on in self.switched if on)
        dark = max([ms for ms, _ in self.switched if ms < lit], default=0)
        return max(lit, self.repainted(dark))

    def first_screen(self) -> float:
        """The same, but past the splash that a game from source shows."""
        shown = self.first_picture()
        return self.repainted(shown, 30_000) if self.from_source else shown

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
        """The value of an expression on the board, where `app`, `gc` and `allocated` are known.

        A compiled game has lost its integer constants. `answered_ms` is when the answer came.
        """
        seen = len(self.lines)
        self.type(self._as_on_board(expression) + "\r")
        self.wait(expression, lambda: self.lines[seen:] and self.lines[-1].text.startswith(_ANSWER))
        self.answered_ms, answer = self.lines[-1]
        reads = len(self.edges[READS])
        self.wait("the game to go on", lambda: len(self.edges[READS]) > reads)
        return ast.literal_eval(answer.removeprefix(_ANSWER))

    def _as_on_board(self, source: str) -> str:
        return source if self.from_source else for_compiled_game(source)

    def choose(self, label: str) -> float:
        """Take a menu's row, and return the milliseconds to the screen that it leads to."""
        self.point_at(label)
        self.run(200)  # as a player would, by when the cursor's blip has died away
        return self.change_screen("a")

    def heap(self) -> tuple[int, int]:
        """The game's bytes in use after a collection, and the bytes free."""
        used, free = self.ask("heap()")
        return used - self.heap_used, free

    def forget(self) -> None:
        """Empty the logs, which a long run would otherwise fill memory with."""
        self.check_console()
        self.lines, self.writes, self.lights = [], [], []
        self.edges = {pin: [] for pin in self.edges}
