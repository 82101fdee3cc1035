"""Takes one screen down and builds the next, in whatever memory there is."""

from hw.clock import ticks_ms
from tetris_app.loader import COMPILED, MENUS, PLAY, SAVE, Loader, load

if False:
    from collections.abc import Callable
    from typing import Any

    from tetris_app.app import App

_GAME_SCREENS = ("start", "play", "demo")
_GAMELESS_SCREENS = ("title", "main_menu", "mode")
_MENUS_AND_SAVE = MENUS + SAVE


class Director:
    """`next` is the screen that has been asked for, with its argument, or None."""

    def __init__(self, app: "App") -> None:
        self._app = app
        self.loader = Loader(app.close_save, app.close_sound)
        self.next: Any = None
        self._shown: Any = None
        self._waiting_jobs: list[Callable[[], object]] = []
        self._starved = 0  # how often this screen has run out of memory

    def go(self, name: "Any", argument: "Any") -> None:
        self.next = name, argument
        self._starved = 0

    def do(self, job: "Callable[[], object]") -> None:
        """Do a job on the save: between screens, unless this one is staying and there is room.

        That is when both the heap and the Python stack have the most to spare.
        """
        self._app.sound.mute()
        if self.next or not self.loader.tries(job):
            self._waiting_jobs.append(job)
            self.next = self.next or self._shown

    def make_room(self) -> None:
        """The screen ran out of memory. It is built again with less beside it, twice at most."""
        self._drop_screen()
        self._starved += 1
        if self._starved == 3:
            raise MemoryError
        if self._starved == 2:
            self._app.close_sound()
        self.loader.keep_only(())
        self.next = self.next or self._shown

    def change_screen(self) -> None:
        """Build the next screen, or the one that it leads straight on to. Nothing is painted."""
        while self.next:
            name = self.next[0]
            self._drop_screen()
            self._do_waiting_jobs(PLAY if name in _GAME_SCREENS else MENUS)
            if name in _GAMELESS_SCREENS:
                self._app.game = None
            self._take_back(name)
            self._shown, self.next = self.next, None
            first, second = self._packages_for(name)
            try:
                self.loader.with_room(self._build_screen, first, second, self._undo_build)
            except MemoryError:
                self._give_up(name)

    def _packages_for(self, name: "Any") -> "tuple[tuple[str, ...], tuple[str, ...]]":
        """Those that this screen needs, and those that are likely to be wanted after it."""
        if name in _GAME_SCREENS:
            return PLAY, SAVE
        if not self._app.game:
            return MENUS, SAVE
        return MENUS if name == "pause" or self._app.paused else _MENUS_AND_SAVE, PLAY

    def _drop_screen(self) -> None:
        app = self._app
        app.screen = None  # type: ignore[assignment]
        app.painter.clear()
        app.theme.inks.clear()
        app.buttons.watch(ticks_ms())

    def _undo_build(self) -> None:
        """A screen did not fit. Unless a game is under way, the last one's tiles make way too."""
        self._drop_screen()
        game = self._app.game
        if self._shown[0] != "play" and (not game or game.over):
            self._app.last_fit = None, None

    def _do_waiting_jobs(self, wanted_next: "tuple[str, ...]") -> None:
        try:
            while self._waiting_jobs:
                job = self._waiting_jobs.pop(0)
                if not self.loader.tries(job):
                    self.loader.with_room(job, SAVE, wanted_next)
        except MemoryError:
            self._waiting_jobs.clear()
            self._app.warning = "No room to save"

    def _take_back(self, name: "Any") -> None:
        """A game gets back what made way for the menus, if it can."""
        app, loader = self._app, self.loader
        if name == "play" and not (app.save_is_open or app.sound_made_way):
            loader.keep_only(PLAY + SAVE)
            loader.tries(lambda: app.save)  # so that a record is saved at once
        elif name == "start" and app.sound_made_way and not (app.game or app.link):
            loader.keep_only(SAVE)
            loader.tries(app.open_sound)

    def _build_screen(self) -> None:
        app = self._app
        name, argument = self._shown
        if name == "play":
            load("tetris_app.play.fit").fit(app, app.game)
            # Compiling takes much more room than its result, so the longest files go first.
            for part in () if COMPILED else ("well", "stage"):
                load("tetris_app.play." + part)
        screen = load("tetris_app.screens." + name).SCREEN if isinstance(name, str) else name
        app.buttons.watch(ticks_ms())
        app.screen = screen(app, argument)
        if screen is not name:
            app.screen.name = name
        app.buttons.watch(ticks_ms())

    def _give_up(self, name: "Any") -> None:
        """There is no room for a screen. A game that has begun is saved to be continued."""
        app = self._app
        self._drop_screen()
        app.last_fit = None, None
        self.loader.keep_only(())
        if app.link:
            app.link.close()
            if name in ("mode", "main_menu"):  # The cable was open only to say goodbye.
                self.next = self._shown
                return
        elif name == "title":
            raise MemoryError
        if app.game and app.game.pieces and not app.game.over:
            app.keep_game()
        app.paused = False
        self.go("title", "Not enough memory" if COMPILED else "Use tetris install")
