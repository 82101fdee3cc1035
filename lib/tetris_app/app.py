"""The main loop, and the things that every screen shares."""

import os
import time

from micropython import const

from hw import ROLES
from hw.clock import FrameClock, ticks_ms
from hw.display.backlight import Backlight
from hw.display.painter import Painter
from hw.input.buttons import RELEASED
from tetris_app import loader, settings
from tetris_app.font import Font, scale_for
from tetris_app.save import NEWER, NO_NVM, Save
from tetris_app.sound import Sound
from tetris_app.theme import Theme

if False:
    from typing import Any

    from busdisplay import BusDisplay

    from hw.input.buttons import Buttons
    from hw.setup.wiring import Wiring
    from tetris_app.screen import Screen

_DIM_AFTER_TICKS = const(30 * 60)

running: "App | None" = None  # for the simulator and the REPL


class App:
    """Owns the hardware and the save, and runs one screen at a time."""

    def __init__(
        self,
        display: "BusDisplay",
        buttons: "Buttons",
        wiring: "Wiring",
        save: Save,
        seed: "int | None",
    ) -> None:
        global running
        running = self
        self.width, self.height = display.width, display.height
        self.buttons = buttons
        self.labels = {ROLES.index(role): label for role, label in wiring.labels.items()}
        self.save = save
        self.settings = settings.Settings(self.save.settings, sorted(self.labels))
        self.scale = scale_for(self.width, self.height)
        self.font = Font(self.scale)
        self.theme = Theme(self.settings.get(settings.THEME))
        self.painter = Painter(display)
        self.backlight = Backlight(display)
        self.lights = wiring.neopixels and loader.load("hw.lights").Lights(wiring.neopixels)
        self.sound = Sound(wiring.audio)
        self.game: "Any" = None
        self.resumed = False  # `game` is the suspended one
        self.playing = self.write_failed = False
        self.idle_ticks = 0
        self.screen: "Screen" = None  # type: ignore[assignment]
        self.seed = seed
        self.clock = FrameClock()
        self.next: "tuple[str, Any] | None" = None
        self.apply_settings()

    def go(self, name: str, argument: "Any" = None) -> None:
        """Change to the screen in `screens/<name>.py` once the present event is dealt with."""
        self.next = name, argument

    def new_seed(self) -> int:
        if self.seed is not None:
            return self.seed
        return int.from_bytes(os.urandom(4), "big") >> 2

    def apply_settings(self) -> None:
        """Make the hardware and the theme follow the settings."""
        get = self.settings.get
        self.sound.set_volumes(get(settings.MUSIC), get(settings.EFFECTS))
        self.backlight.set_level(get(settings.BRIGHTNESS))
        if self.theme.number != get(settings.THEME):
            self.theme = Theme(get(settings.THEME))

    def store(self) -> str:
        """Write any change to nvm, saying so meanwhile. Returns a warning, or "" if it is safe."""
        save = self.save
        if save.status == NO_NVM:
            return "Board cannot save"
        if save.status == NEWER:
            return "Saving is off"
        if not save.unsaved():
            return ""
        self.sound.hush()
        self.screen.say("Saving...")
        self.painter.show()
        self.write_failed = not save.write()
        return "Could not save!" if self.write_failed else ""

    def run(self) -> None:
        """Run for ever. However that ends, the speaker and the lights are left off."""
        try:
            while True:
                self._change_screen()
                self._run_screen()
        except MemoryError:
            self.painter.grids.clear()  # so that there is room to say so
            self.game = self.screen = None  # type: ignore[assignment]
            raise
        finally:
            self.sound.close()
            if self.lights:
                self.lights.close()

    def _change_screen(self) -> None:
        self.sound.rest()  # its buffers empty while the screen is built
        while self.next:
            name, argument = self.next
            if not loader.kept(name):
                self.sound.hush()
            self.next = self.screen = None  # type: ignore[assignment]
            self.playing = self.sound.hurry = False
            self.painter.clear()
            self.screen = loader.screen_class(name)(self, argument)
            self.screen.name = name
        self.sound.hush()
        self.painter.show()
        self.screen.shown()
        self.clock.restart()

    def _run_screen(self) -> None:
        # Each pass reads the buttons and then does one short job, so no press waits long.
        screen = self.screen
        poll, due, paint = self.buttons.poll, self.clock.due, self.painter.paint
        nap_s = screen.nap_s
        while not self.next:
            now = ticks_ms()
            event = poll(now)
            if event >= RELEASED:
                screen.release(event - RELEASED)
            elif event >= 0:
                self.idle_ticks = 0
                screen.press(event)
                paint()
            elif due(now):
                self._tick()
            elif not (screen.work(now) | paint()):
                time.sleep(nap_s)

    def _tick(self) -> None:
        self.screen.tick()
        self.sound.tick()
        if self.lights:
            self.lights.tick()
        if self.playing:
            self.idle_ticks = 0
        elif self.idle_ticks < _DIM_AFTER_TICKS:
            self.idle_ticks += 1
        self.backlight.dim(self.idle_ticks == _DIM_AFTER_TICKS)
