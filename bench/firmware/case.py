"""What a measurement is given, and how it switches the game on."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from rig import Cable
from rig.handheld import OTHER_CLOCK_MS, PANELS, SMALL_STACK, Handheld
from rig.situations import HARDEST, prepared, stack
from tetris_core import modes
from tetris_desktop import oled

USUAL_PANEL = "160x128"
LEVELS = {1: 8, 20: 15}  # Marathon's, each with its stack. 15 is a row short of the warning.


class Case(NamedTuple):
    """A bundle on a board, and how much to measure. `heap_kb` is None for all that there is."""

    drive: Path
    board: str = "pico"
    panel: str = USUAL_PANEL
    mode: str = "marathon"
    level: int = 1
    heap_kb: float | None = None
    seed: int = 1
    presses: int = 40
    seconds: int = 60

    def about(self, with_mode: bool) -> str:
        """Its name in a table: whatever is not the usual."""
        mode = self.mode + (f" {self.level}" if self.level > 1 else "")
        words = [mode] if with_mode else []
        words += [self.panel] if self.panel != USUAL_PANEL or not with_mode else []
        words += [f"{self.heap_kb * 1024:,.0f} B"] if self.heap_kb else []
        return ", ".join(words)

    def on_i2c(self) -> bool:
        return PANELS[self.panel].controller in oled.CONTROLLERS

    def large(self) -> bool:
        return min(PANELS[self.panel].size) >= 240

    def stack(self) -> list[bytes] | None:
        """The rows to play on. Combo keeps its own, and a match's cannot be cleared whole."""
        if self.mode == "combo":
            return None
        return stack(self.seed, 10 if self.mode in ("versus", "link") else LEVELS[self.level])

    def switch_on(
        self, straight_to_play: bool = False, probe: bool = True, **options: Any
    ) -> Handheld:
        """The board, where code.py is about to start."""
        settings: dict[str, Any] = {"TETRIS_SEED": self.seed}
        settings |= SMALL_STACK if self.heap_kb else {}
        settings |= {"TETRIS_MODE": self.mode} if straight_to_play else {}
        return Handheld(
            self.drive,
            board=self.board,
            panel=self.panel,
            probe=probe,
            heap_kb=self.heap_kb,
            nvm=prepared(self.board, HARDEST | {"marathon": {"level": self.level}}),
            settings=settings,
            **options,
        )

    @contextmanager
    def playing(self) -> Iterator[Handheld]:
        """The board in play. In Link a second one, which nobody touches, is on the cable."""
        with ExitStack() as rigs:
            rig = rigs.enter_context(self.switch_on(True))
            rig.first_screen()
            if modes.load(self.mode).needs_cable:
                other = rigs.enter_context(self.switch_on(True, wrap_in_ms=OTHER_CLOCK_MS))
                other.first_screen()
                Cable(rig, other)
                rig.wait("a match", lambda: rig.ask("app.playing") and other.ask("app.playing"))
                rig.run(300)  # If one side had to wait for the other, a countdown begins.
            rig.wait("play", lambda: rig.ask("app.playing"))
            yield rig
            rig.check_console()


def asleep(rig: Handheld, ms: float) -> float:
    """Let `ms` pass, and return the percentage of it that the core slept."""
    before = rig.slept_ms
    rig.run(ms)
    return 100 * (rig.slept_ms - before) / ms


def check_music(rig: Handheld) -> None:
    """Raise GameError unless the speaker moves while no button is making a sound."""
    before = rig.pwm_changes
    rig.wait("the music", lambda: rig.pwm_changes - before > 500, 1000)
