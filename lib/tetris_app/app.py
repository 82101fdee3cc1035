"""The main loop, and the things that every screen shares."""

import os
import time

from micropython import const

from hw import ROLES
from hw.clock import FrameClock, ticks_ms
from hw.display.backlight import Backlight, reveal
from hw.display.painter import Painter
from hw.input.buttons import RELEASED
from tetris_app.audio.sound import CURSOR, SELECT, Sound
from tetris_app.loader import COMPILED, Loader, load
from tetris_app.store import settings
from tetris_app.store.games import Games
from tetris_app.store.save import NEWER, NO_NVM
from tetris_app.ui.screen import Screen
from tetris_app.ui.text import Font, scale_for
from tetris_app.ui.theme import ONE_BIT, Theme

if False:
    from collections.abc import Callable
    from typing import Any

    from busdisplay import BusDisplay

    from hw.input.buttons import Buttons
    from hw.setup.wiring import Wiring
    from tetris_app.store.save import Save

_DIM_AFTER_TICKS = const(30 * 60)
_SLEEP_AFTER_TICKS = const(3 * 60 * 60)

running: "App | None" = None  # for the simulator and the REPL


class App:
    """Owns the hardware and the save, and runs one screen at a time."""

    def __init__(
        self,
        display: "BusDisplay",
        buttons: "Buttons",
        wiring: "Wiring",
        save: "Save",
        seed: "int | None",
    ) -> None:
        global running
        running = self
        self.display = display
        self.width, self.height = display.width, display.height
        self.buttons = buttons
        self.wiring = wiring
        self.labels = {ROLES.index(role): label for role, label in wiring.labels.items()}
        self.save = save
        self.settings = settings.Settings(save.settings, sorted(self.labels))
        self.games = Games(save, self.settings)
        self.font = Font(scale_for(self.width, self.height))
        self.theme = Theme(self._theme_number())
        self.painter = Painter(display)
        self.backlight = Backlight(display)
        self.lights = wiring.neopixels and load("hw.lights").Lights(wiring.neopixels)
        self.sound = Sound(wiring.audio)
        self.game: Any = None
        self.on_game: Callable[[Any], None] | None = None  # is given each new game
        self.each_tick: Callable[[], None] | None = None  # runs on every screen
        self.link: Any = None  # a play.link.Link, while the cable is open
        self.playing = self.paused = False
        self.warning = ""  # for the next page's footer
        self.idle_ticks = 0
        self.screen: Screen = None  # type: ignore[assignment]
        self._seed = seed
        self._clock = FrameClock()
        self._next: tuple[Any, Any] | None = None
        self._unplugged = ""
        self._tune = -1
        self.apply_settings()

    def go(self, name: "str | type[Screen]", argument: "Any" = None) -> None:
        """After the present event, show the screen in `screens/<name>.py`, or of this class."""
        self._next = name, argument

    def new_seed(self) -> int:
        if self._seed is not None:
            return self._seed
        return int.from_bytes(os.urandom(4), "big") >> 2

    def click(self, chosen: bool) -> None:
        """The sound of a menu's cursor, or of a choice."""
        self.sound.play(SELECT if chosen else CURSOR)

    def choose_tune(self, mood: int, rewind: bool = False) -> None:
        """Take the tune that the player chose, or else the one for this mood."""
        tune = (self.settings.get(settings.TUNE) or mood + 1) - 1
        if rewind or tune != self._tune:
            self._tune = tune
            self.sound.choose_tune(tune)

    def load_ahead(self) -> bool:
        """Load one more module that a first press will need. False when none is left."""
        # A stick has no queue, so a flick would be lost while a module was being compiled.
        return (COMPILED or not self.wiring.stick) and self.loader.load_ahead()

    def apply_settings(self) -> None:
        """Make the hardware and the theme follow the settings."""
        get = self.settings.get
        self.sound.set_volumes(get(settings.MUSIC), get(settings.EFFECTS))
        self.backlight.set_level(get(settings.BRIGHTNESS))
        if self.theme.number != self._theme_number():
            self.theme = Theme(self._theme_number())

    def store(self) -> str:
        """Write whatever the player would miss. Returns a warning, or "" if it is safe."""
        save = self.save
        if save.status == NO_NVM:
            return "Board cannot save"
        if save.status == NEWER:
            return "Saving is off"
        if not save.unsaved():
            return ""
        self.sound.mute()
        self.warning = "" if save.write() else save.problem
        return self.warning

    def put_down(self) -> None:
        """Save the game that is under way or paused, if any, as the power may be about to go."""
        game = self.game
        if (self.paused or self.screen.name == "play") and not game.over:
            self.sound.mute()
            self.loader.with_room(lambda: self.games.put_down(game))
        self.store()

    def run(self) -> None:
        """Run for ever. However that ends, the speaker and the lights are left off."""
        self.loader = Loader()
        try:
            self._change_screen()
            reveal(self.display)
            while True:
                self._run_screen()
                self._change_screen()
        except MemoryError:
            self.painter.grids.clear()  # so that there is room to say so
            self.game = self.screen = None  # type: ignore[assignment]
            raise
        finally:
            self.sound.close()
            if self.lights:
                self.lights.close()

    def _theme_number(self) -> int:
        return ONE_BIT if self.wiring.one_bit else self.settings.get(settings.THEME)

    def _change_screen(self) -> None:
        self.sound.mute()
        self.sound.music(False)
        self.playing = self.sound.urgent = False
        while self._next:
            name, argument = self._next
            self._next = None
            self.loader.with_room(lambda: self._build(name, argument))  # noqa: B023
        if self.warning and self.screen.say(self.warning):
            self.warning = ""
        self._unplugged = ""
        self.painter.show()
        self._clock.restart()

    def _build(self, name: "Any", argument: "Any") -> None:
        self.screen = None  # type: ignore[assignment]
        self.painter.clear()
        if isinstance(name, str):
            self.screen = load("tetris_app.screens." + name).SCREEN(self, argument)
            self.screen.name = name
        else:
            self.screen = name(self, argument)

    def _run_screen(self) -> None:
        # Each pass reads the buttons and then does one short job, so no press waits long.
        screen = self.screen
        poll, due, paint = self.buttons.poll, self._clock.due, self.painter.paint
        nap_s = screen.nap_s
        while not self._next:
            now = ticks_ms()
            event = poll(now)
            if event >= RELEASED:
                screen.release(event - RELEASED)
            elif event >= 0:
                self.idle_ticks = 0
                screen.press(event)
            elif due(now):
                self._tick()
            elif not (screen.work(now) or paint() or screen.think()):
                time.sleep(nap_s)

    def _tick(self) -> None:
        if self.each_tick:
            self.each_tick()
        self.screen.tick()
        self.sound.tick()
        self.save.watch_usb()
        if self.lights:
            self.lights.tick()
        if self.buttons.unplugged != self._unplugged:
            self._unplugged = self.buttons.unplugged
            self.screen.unplugged(self._unplugged)
        self.idle_ticks = 0 if self.playing else self.idle_ticks + 1
        self.backlight.dim(self.idle_ticks >= _DIM_AFTER_TICKS)
        if self.idle_ticks == _DIM_AFTER_TICKS:
            self.put_down()
        elif self.idle_ticks == _SLEEP_AFTER_TICKS:
            self._sleep()

    def _sleep(self) -> None:
        self.sound.power(False)
        if self.lights:
            self.lights.off()
        sleep = self.loader.with_room(lambda: load("hw.sleep"))
        sleep.sleep_until_pressed(self.wiring, self.display, self.buttons)
        self.sound.power(True)
        self.idle_ticks = 0
        self._clock.restart()
