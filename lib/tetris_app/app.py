"""The main loop, and the things that every screen shares."""

import os
import time

from micropython import const

from hw import ROLES, storage
from hw.clock import FrameClock, elapsed, ticks_ms
from hw.display.backlight import Backlight, reveal
from hw.display.painter import Painter
from hw.input.buttons import RELEASED
from tetris_app.audio.cues import CURSOR, SELECT
from tetris_app.audio.silence import Silence
from tetris_app.director import Director
from tetris_app.loader import load, wipe_stack
from tetris_app.store import settings
from tetris_app.ui.screen import Screen
from tetris_app.ui.text import Font, scale_for
from tetris_app.ui.theme import ONE_BIT, Theme

if False:
    from collections.abc import Callable
    from typing import Any

    from busdisplay import BusDisplay

    from hw.input.buttons import Buttons
    from hw.wiring import Wiring
    from tetris_app.store.games import Games
    from tetris_app.store.save import Save

_DIM_AFTER_TICKS = const(30 * 60)
_SLEEP_AFTER_TICKS = const(3 * 60 * 60)
_PAINT_FIRST_MS = const(7)  # after a press, in which painting goes before a frame: a ghost's move

running: "App | None" = None  # for the simulator and the REPL


class App:
    """Owns the hardware and the save, and runs one screen at a time.

    `save` and `games` are let go when memory is short and nothing is unsaved, and are read again
    when next asked for. `save_is_open` says which.
    """

    save: "Save"
    games: "Games"
    save_is_open: bool

    def __init__(self, display: "BusDisplay", buttons: "Buttons", wiring: "Wiring") -> None:
        global running
        running = self
        self.display = display
        self.width, self.height = display.width, display.height
        self.buttons = buttons
        self.wiring = wiring
        self.labels = {ROLES.index(role): label for role, label in wiring.labels.items()}
        self.font = Font(scale_for(self.width, self.height))
        self.painter = Painter(display)
        self.backlight = Backlight(display)
        self.lights: Any = None
        self.sound: Any = Silence()
        self.settings = settings.Settings({}, sorted(self.labels))
        self._second_copy = storage.open_second_copy()
        load("tetris_core.mode")  # for good: a game outlives its screens
        self._director = Director(self)
        self._slot = -1  # that of `games`, while it is closed
        self._open_save(True)
        self.theme = Theme(self._theme_number())
        # Kept for good, since a used heap may have no piece this large. A well is 21 cells tall.
        self.well_sheet = self.theme.blank_well_sheet((self.height - 1) // 21)
        self.game: Any = None
        self.place = -1  # of the last game that ended, in its table of records
        self.on_game: Callable[[Any], None] | None = None  # is given each new game
        self.each_tick: Callable[[], None] | None = None  # runs on every screen
        self.link: Any = None  # a play.link.Link, while the cable is open
        self.playing = self.paused = False
        self.warning = ""  # for the next page's footer
        self.idle_ticks = 0
        self.screen: Screen = None  # type: ignore[assignment]
        self.last_fit: tuple[Any, Any] = None, None  # what a stage needed, and what it got
        self.seed: int | None = None  # for every game
        self._clock = FrameClock()
        self._unplugged = ""
        self._tune = -1
        self.open_sound()

    def __getattr__(self, name: str) -> "Any":
        if name not in ("save", "games"):
            raise AttributeError(name)
        self._open_save(False)
        return getattr(self, name)

    def go(self, name: "str | type[Screen]", argument: "Any" = None) -> None:
        """After the present event, show the screen in `screens/<name>.py`, or of this class."""
        self._director.go(name, argument)

    def new_seed(self) -> int:
        if self.seed is not None:
            return self.seed
        return int.from_bytes(os.urandom(4), "big") >> 2

    def click(self, chosen: bool) -> None:
        """The sound of a menu's cursor, or of a choice."""
        self.sound.play(SELECT if chosen else CURSOR)

    def choose_tune(self, mood: int, rewind: bool = False) -> None:
        """Take the tune that the player chose, or else the one for this mood."""
        tune = (self.settings.get(settings.TUNE) or mood + 1) - 1
        if rewind or tune != self._tune:
            self.sound.choose_tune(tune)
            self._tune = tune

    def apply_settings(self) -> None:
        """Make the hardware and the theme follow the settings."""
        get = self.settings.get
        self.sound.set_volumes(get(settings.MUSIC), get(settings.EFFECTS))
        self.backlight.set_level(get(settings.BRIGHTNESS))
        if self.theme.number != self._theme_number():
            self.theme = Theme(self._theme_number())

    def store(self) -> None:
        """Write whatever the player would miss. If that fails, `warning` says why."""
        self._director.do(self._write)

    def finish_game(self) -> None:
        """Rank and save the game, which has ended or been given up. This sets `place`."""
        self.paused, self.place = False, -1
        self._director.do(lambda: setattr(self, "place", self.games.finish(self.game)))
        self.store()

    def suspend_game(self) -> None:
        self.paused = False
        self._director.do(lambda: self.games.suspend(self.game))
        self.store()

    def put_down(self) -> None:
        """Save the game that is under way or paused, if any, as the power may be about to go."""
        if (self.paused or self.screen.name == "play") and not self.game.over:
            self.keep_game()
        else:
            self.store()

    def keep_game(self) -> None:
        """Save the game unasked, and so never in place of one that the player suspended."""
        self._director.do(lambda: self.games.put_down(self.game))
        self.store()

    def open_sound(self) -> None:
        """Open the speaker and the lights, where the board has them."""
        if self.wiring.audio and isinstance(self.sound, Silence):
            self.sound = load("tetris_app.audio.sound").Sound(self.wiring.audio)
        if self.wiring.neopixels and not self.lights:
            self.lights = load("hw.lights").Lights(self.wiring.neopixels)
        self._tune = -1
        self.sound_made_way = False
        self.apply_settings()

    def close_sound(self) -> None:
        """Let the speaker and the lights go, until `open_sound`."""
        if not isinstance(self.sound, Silence):
            self.warning = "No room for sound"
        self.sound.close()
        if self.lights:
            self.lights.close()
        self.sound, self.lights = Silence(), None
        self.sound_made_way = True

    def close_save(self) -> None:
        """Let the save go, unless that would lose something."""
        if self.save_is_open and self.save.can_be_read_again():
            self._slot = self.games.slot
            self.save_is_open = False
            self.save = self.games = None  # type: ignore[assignment]
            del self.save, self.games  # which alone would leave them within the collector's sight

    def run(self) -> None:
        """Run for ever. However that ends, the speaker and the lights are left off."""
        try:
            while True:
                self.sound.mute()
                self.sound.music(False)
                self.playing = self.sound.urgent = False
                self._director.change_screen()
                self._show_screen()
                try:
                    self._run_screen()
                except MemoryError:
                    self._director.make_room()
                wipe_stack()
        except MemoryError:
            self.painter.grids.clear()  # so that there is room to say so
            self.game = self.screen = None  # type: ignore[assignment]
            raise
        finally:
            self.close_sound()

    def _theme_number(self) -> int:
        return ONE_BIT if self.wiring.one_bit else self.settings.get(settings.THEME)

    def _open_save(self, power_on: bool) -> None:
        from tetris_app.store import games, save

        opened = save.open_save(self._second_copy)
        if power_on:
            opened.mend()
            self.settings.stored = opened.settings
        opened.settings = self.settings.stored
        self.games = games.Games(opened, self.settings, self._slot)
        self.save = opened
        self.save_is_open = True

    def _write(self) -> None:
        self.warning = "" if self.save.write() or not self.save.unsaved() else self.save.problem
        if self.warning == self.save.OUT_OF_MEMORY:
            raise MemoryError

    def _show_screen(self) -> None:
        if self.warning and self.screen.say(self.warning):
            self.warning = ""
        self._unplugged = ""
        self.painter.show()
        reveal(self.display)
        self._clock.restart()

    def _run_screen(self) -> None:
        # Each pass reads the buttons and then does one short job, so no press waits long.
        screen, director = self.screen, self._director
        poll, due, paint = self.buttons.poll, self._clock.due, self.painter.paint
        nap_s = screen.nap_s
        halfway = False  # through a frame, which is two jobs
        just_pressed = False
        while not director.next:
            now = ticks_ms()
            event = poll(now)
            if event >= RELEASED:
                screen.release(event - RELEASED)
            elif event >= 0:
                self.idle_ticks = 0
                screen.press(event)
                just_pressed = True
            elif just_pressed:
                just_pressed = elapsed(now, self.buttons.when) < _PAINT_FIRST_MS and paint()
            elif halfway:
                halfway = False
                self._finish_frame()
            elif due(now):
                halfway = True
                if self.each_tick:
                    self.each_tick()
                screen.tick()
            elif not (screen.work(now) or paint() or screen.think()):
                time.sleep(nap_s)

    def _finish_frame(self) -> None:
        self.screen.after_tick()
        self.sound.tick()
        self._watch_usb()
        if self.lights:
            self.lights.tick()
        if self.buttons.unplugged != self._unplugged:
            self._unplugged = self.buttons.unplugged
            self.screen.unplugged(self._unplugged)
        self.idle_ticks += 1
        if self.idle_ticks >= _DIM_AFTER_TICKS or self.backlight.dimmed:
            self._left_alone(self.idle_ticks)

    def _left_alone(self, ticks: int) -> None:
        """In play, as over a puzzle, the player may only be thinking, and gets until sleep."""
        resting = ticks >= _DIM_AFTER_TICKS and not self.playing
        if resting and not self.backlight.dimmed or ticks == _SLEEP_AFTER_TICKS - 1:
            self.put_down()
        self.backlight.dim(resting)
        if ticks == _SLEEP_AFTER_TICKS:
            self._sleep()

    def _watch_usb(self) -> None:
        if self._second_copy:
            self._second_copy.watch_usb()

    def _sleep(self) -> None:
        self.sound.power(False)
        if self.lights:
            self.lights.off()
        self._director.loader.with_room(lambda: load("hw.sleep"), (), ())
        load("hw.sleep").sleep_until_pressed(
            self.wiring, self.display, self.buttons, self._watch_usb
        )
        for button in self.labels:  # any that was down as it fell asleep
            self.screen.release(button)
        self.sound.power(True)
        self.idle_ticks = 0
        self._clock.restart()
