"""The settings: a list of pages, and the pages of values. Each applies at once."""

from hw.input.buttons import START
from hw.input.repeat import NEVER
from tetris_app.audio.cues import TUNES
from tetris_app.store import settings
from tetris_app.ui import text, theme
from tetris_app.ui.menu import Menu, Row

if False:
    from collections.abc import Callable

    from tetris_app.app import App


def _switch(value: int) -> str:
    return "ON" if value else "OFF"


def _gauge(value: int) -> str:
    return text.FULL * value + text.EMPTY * (5 - value)


def _wait(value: int) -> str:
    return "OFF" if value == NEVER else f"{value}ms" if value else "INSTANT"


def _speed(value: int) -> str:
    return "INSTANT" if value == settings.INSTANT_DROP else f"x{value}"


# Each page's help, and for each of its settings the id, label, help and how a value is written.
_PAGES: "dict[str, tuple[str, tuple[tuple[int, str, str, Callable[[int], str]], ...]]]" = {
    "HANDLING": (
        "How pieces respond",
        (
            (settings.DELAY, "DELAY", "Wait before repeats", _wait),
            (settings.INTERVAL, "REPEAT", "Time between repeats", _wait),
            (settings.SOFT_DROP, "SOFT DROP", "Speed while held", _speed),
            (settings.HARD_DROP, "HARD DROP", "Instant drop + lock", _switch),
            (settings.GUARD, "GUARD", "Ignore a late drop", lambda ms: _wait(ms or NEVER)),
        ),
    ),
    "DISPLAY": (
        "Theme, aids, lights",
        (
            (settings.THEME, "THEME", "Colours and cell art", lambda index: theme.NAMES[index]),
            (settings.GHOST, "GHOST", "Show where it lands", _switch),
            (settings.PREVIEWS, "PREVIEWS", "Coming pieces shown", str),
            (settings.BRIGHTNESS, "BACKLIGHT", "Screen brightness", _gauge),
            (settings.FLASHES, "FLASHES", "Off: calmer clears", _switch),
            (settings.LIGHTS, "LIGHTS", "LEDs pulse on clears", _switch),
        ),
    ),
    "SOUND": (
        "Music and effects",
        (
            (settings.MUSIC, "MUSIC", "Volume of the tune", _gauge),
            (settings.EFFECTS, "EFFECTS", "Volume of the blips", _gauge),
            (settings.TUNE, "TUNE", "Auto: the mode picks", lambda n: (("AUTO",) + TUNES)[n]),
        ),
    ),
}


class Options(Menu):
    """`place` is the page's heading and the label of the cursor's row."""

    def __init__(self, app: "App", place: "tuple[str, str | None] | None") -> None:
        self._page, label = place or ("SETTINGS", None)
        super().__init__(app, self._page)
        if self._page == "SETTINGS":
            rows = self._pages()
        elif self._page == "RESET":
            rows = [
                Row("KEEP MINE", "Change nothing", self.back),
                Row("RESET ALL", "Records are kept", self._reset),
            ]
        else:
            rows = [self._setting(*row) for row in _PAGES[self._page][1] if self._has(row[0])]
            rows.append(Row("BACK", "Keep these settings", self.back))
        if self._page == "SOUND":
            app.choose_tune(0)
        self.lay_out(rows, label)

    def press(self, button: int) -> None:
        if button == START and self.app.paused:
            self.app.go("play", True)
            self.app.store()
        else:
            super().press(button)

    def tick(self) -> None:
        self.app.sound.music(self.rows[self.cursor].label in ("MUSIC", "TUNE"))

    def back(self) -> None:
        app = self.app
        if self._page != "SETTINGS":
            app.go("options", ("SETTINGS", self._page))
        else:
            app.go("pause" if app.paused else "main_menu", "SETTINGS")
        app.store()

    def _pages(self) -> "list[Row]":
        handling, display, sound = [
            self.link(page, _PAGES[page][0], "options", (page, None))
            for page in ("HANDLING", "DISPLAY", "SOUND")
        ]
        return [
            handling,
            self.link("BUTTONS", "Which does what", "remap"),
            display,
            sound,
            self.link("CHECK", "Test screen, buttons", "check", ("options", ("SETTINGS", "CHECK"))),
            self.link("RESET", "Back to the defaults", "options", ("RESET", None)),
            Row("BACK", "To the game" if self.app.paused else "To the modes", self.back),
        ]

    def _has(self, key: int) -> bool:
        """Whether this board has the part that a setting is for."""
        app = self.app
        parts = {
            settings.THEME: not app.theme.one_bit,
            settings.BRIGHTNESS: app.backlight.adjustable,
            settings.LIGHTS: bool(app.wiring.neopixels),
        }
        return parts.get(key, True)

    def _setting(self, key: int, label: str, hint: str, write: "Callable[[int], str]") -> Row:
        app = self.app

        def change(direction: int) -> None:
            app.settings.step(key, direction)
            app.apply_settings()
            if key == settings.THEME:
                app.go("options", (self._page, label))
            elif key == settings.TUNE:
                app.choose_tune(0)

        return Row(label, hint, value=lambda: write(app.settings.get(key)), step=change)

    def _reset(self) -> None:
        self.app.settings.reset()
        self.app.apply_settings()
        self.back()


SCREEN = Options
