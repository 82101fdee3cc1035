"""The main loop, and the things that every screen shares."""

import os
import time

from micropython import const

from hw import ROLES, storage
from hw.clock import FrameClock, ticks_ms
from hw.display.backlight import Backlight, reveal
from hw.display.painter import Painter
from hw.input.buttons import RELEASED
from tetris_app.audio.cues import CURSOR, SELECT
from tetris_app.audio.silence import Silence
from tetris_app.loader import COMPILED, MENUS, PLAY, SAVE, Loader, load, wipe_stack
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
_GAME_SCREENS = ("start", "play", "demo")

running: "App | None" = None  # for the simulator and the REPL


class App:
    """Owns the hardware and the save, and runs one screen at a time.

    `save` and `games` are let go when memory is short and nothing is unsaved, and are read again
    when next asked for. `save_is_open` says which.
    """

    save: "Save"
    games: "Games"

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
        self.loader = Loader(self._close_save, self._close_sound)
        self._slot = -1  # that of `games`, while it is closed
        self._open_save(True)
        self.theme = Theme(self._theme_number())
        self.game: Any = None
        self.place = -1  # of the last game that ended, in its table of records
        self.on_game: Callable[[Any], None] | None = None  # is given each new game
        self.each_tick: Callable[[], None] | None = None  # runs on every screen
        self.link: Any = None  # a play.link.Link, while the cable is open
        self.playing = self.paused = False
        self.warning = ""  # for the next page's footer
        self.idle_ticks = 0
        self.screen: Screen = None  # type: ignore[assignment]
        self.last_layout: tuple[Any, Any] = None, None  # what a stage needed, and what it got
        self.seed: int | None = None  # for every game
        self._clock = FrameClock()
        self._next: tuple[Any, Any] | None = None
        self._shown: tuple[Any, Any] | None = None
        self._waiting_jobs: list[Callable[[], object]] = []
        self._starved = 0  # how often this screen has run out of memory
        self._unplugged = ""
        self._tune = -1
        self._open_sound()

    def __getattr__(self, name: str) -> "Any":
        if name not in ("save", "games"):
            raise AttributeError(name)
        self._open_save(False)
        return getattr(self, name)

    def go(self, name: "str | type[Screen]", argument: "Any" = None) -> None:
        """After the present event, show the screen in `screens/<name>.py`, or of this class."""
        self._next = name, argument
        self._starved = 0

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
            self._tune = tune
            self.sound.choose_tune(tune)

    def apply_settings(self) -> None:
        """Make the hardware and the theme follow the settings."""
        get = self.settings.get
        self.sound.set_volumes(get(settings.MUSIC), get(settings.EFFECTS))
        self.backlight.set_level(get(settings.BRIGHTNESS))
        if self.theme.number != self._theme_number():
            self.theme = Theme(self._theme_number())

    def store(self) -> None:
        """Write whatever the player would miss. If that fails, `warning` says why."""
        self._do(self._write)

    def finish_game(self) -> None:
        """Rank and save the game, which has ended or been given up. This sets `place`."""
        self.paused = False
        self._do(lambda: setattr(self, "place", self.games.finish(self.game)))
        self.store()

    def suspend_game(self) -> None:
        self.paused = False
        self._do(lambda: self.games.suspend(self.game))
        self.store()

    def put_down(self) -> None:
        """Save the game that is under way or paused, if any, as the power may be about to go."""
        if (self.paused or self.screen.name == "play") and not self.game.over:
            self._do(lambda: self.games.put_down(self.game))
        self.store()

    def run(self) -> None:
        """Run for ever. However that ends, the speaker and the lights are left off."""
        try:
            self._change_screen()
            reveal(self.display)
            while True:
                try:
                    self._run_screen()
                except MemoryError:
                    self._make_room()
                wipe_stack()
                self._change_screen()
        except MemoryError:
            self.painter.grids.clear()  # so that there is room to say so
            self.game = self.screen = None  # type: ignore[assignment]
            raise
        finally:
            self._close_sound()

    def _make_room(self) -> None:
        """The screen ran out of memory. It is built again with less beside it, twice at most."""
        self._drop_screen()
        self._starved += 1
        if self._starved == 3:
            raise MemoryError
        if self._starved == 2:
            self._close_sound()
        self.loader.keep_only(())
        self._next = self._next or self._shown

    def _theme_number(self) -> int:
        return ONE_BIT if self.wiring.one_bit else self.settings.get(settings.THEME)

    def _open_sound(self) -> None:
        """With the lights, which make way for a game along with it."""
        if self.wiring.audio and isinstance(self.sound, Silence):
            self.sound = load("tetris_app.audio.sound").Sound(self.wiring.audio)
        if self.wiring.neopixels and not self.lights:
            self.lights = load("hw.lights").Lights(self.wiring.neopixels)
        self._tune = -1
        self._sound_closed = False
        self.apply_settings()

    def _close_sound(self) -> None:
        self.sound.close()
        if self.lights:
            self.lights.close()
        self.sound, self.lights = Silence(), None
        self._sound_closed = True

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

    def _close_save(self) -> None:
        if self.save_is_open and self.save.can_be_read_again():
            self._slot = self.games.slot
            self.save_is_open = False
            self.save = self.games = None  # type: ignore[assignment]
            del self.save, self.games  # which alone would leave them within the collector's sight

    def _write(self) -> None:
        self.warning = "" if self.save.write() or not self.save.unsaved() else self.save.problem
        if self.warning == self.save.OUT_OF_MEMORY:
            raise MemoryError

    def _do(self, job: "Callable[[], object]") -> None:
        """Do a job on the save now, or if there is no room beside this screen, before the next."""
        self.sound.mute()
        if self._waiting_jobs or not self.loader.tries(job):
            self._waiting_jobs.append(job)
            self._next = self._next or self._shown

    def _prepare(self, name: "str | type[Screen]") -> None:
        """Between screens: do the jobs that wait, and take back what had to make way."""
        with_room = self.loader.with_room
        try:
            while self._waiting_jobs:
                with_room(self._waiting_jobs.pop(0), SAVE, PLAY)
        except MemoryError:
            self._waiting_jobs.clear()
            self.warning = "No room to save"
        if name == "play" and not (self.save_is_open or self._sound_closed):
            self.loader.keep_only(PLAY + SAVE)
            self.loader.tries(lambda: self.save)  # so that a record is saved at once
        if self._sound_closed and name == "start" and not (self.game or self.link):
            self.loader.keep_only(SAVE)
            self.loader.tries(self._open_sound)

    def _change_screen(self) -> None:
        self.sound.mute()
        self.sound.music(False)
        self.playing = self.sound.urgent = False
        while self._next:
            name = self._next[0]
            self._drop_screen()
            self._prepare(name)
            self._shown, self._next = self._next, None
            needs = (PLAY, SAVE) if name in _GAME_SCREENS else (MENUS, PLAY if self.game else SAVE)
            try:
                self.loader.with_room(self._build_screen, needs[0], needs[1], self._drop_screen)
            except MemoryError:
                self._give_up(name)
        if self.warning and self.screen.say(self.warning):
            self.warning = ""
        self._unplugged = ""
        self.painter.show()
        self._clock.restart()

    def _give_up(self, name: "str | type[Screen]") -> None:
        """There is no room for a screen. A game that has begun is saved to be continued."""
        self._drop_screen()
        self.loader.keep_only(())
        if self.link:
            self.link.close()
            if name in ("mode", "main_menu"):  # The cable was open only to say goodbye.
                self._next = self._shown
                return
        elif name == "title":
            raise MemoryError
        if self.game and self.game.pieces and not self.game.over:
            self._waiting_jobs += [lambda: self.games.put_down(self.game), self._write]
        self.paused = False
        self.go("title", "Not enough memory" if COMPILED else "Use tetris install")

    def _drop_screen(self) -> None:
        self.screen = None  # type: ignore[assignment]
        self.painter.clear()
        self.theme.inks.clear()

    def _build_screen(self) -> None:
        name, argument = self._shown  # type: ignore[misc]
        # Compiling takes much more room than its result, so play's longest files go first.
        if name == "start" and not COMPILED:
            self.last_layout = None, None
        elif name == "play" and not COMPILED:
            for part in ("layout", "well", "stage")[bool(self.last_layout[0]) :]:
                load("tetris_app.play." + part)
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
        self.loader.with_room(lambda: load("hw.sleep"), (), ())
        load("hw.sleep").sleep_until_pressed(
            self.wiring, self.display, self.buttons, self._watch_usb
        )
        for button in self.labels:  # any that was down as it fell asleep
            self.screen.release(button)
        self.sound.power(True)
        self.idle_ticks = 0
        self._clock.restart()
