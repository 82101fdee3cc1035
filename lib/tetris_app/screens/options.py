"""The settings: a list of pages, and the pages of values."""

from hw.input.repeat import NEVER
from tetris_app import font, settings, theme
from tetris_app.menu import Menu

if False:
    from typing import Any

    from tetris_app.app import App

_BACK = ("BACK: Keep these settings", None)
_PAGES: "dict[str, Any]" = {
    "SETTINGS": (
        ("HANDLING: How pieces respond", ("options", ("HANDLING", 0))),
        ("BUTTONS: Which does what", ("remap",)),
        ("DISPLAY: Theme, aids, lights", ("options", ("DISPLAY", 0))),
        ("SOUND: Music and effects", ("options", ("SOUND", 0))),
        ("CHECK: Test screen, buttons", ("check", ("options", ("SETTINGS", 4)))),
        ("RESET: Back to the defaults", ("options", ("RESET", 0))),
        ("BACK: To the modes", None),
    ),
    "HANDLING": (
        ("DELAY: Wait before repeats", settings.DELAY),
        ("REPEAT: Time between repeats", settings.INTERVAL),
        ("SOFT DROP: Speed while held", settings.SOFT_DROP),
        ("HARD DROP: Instant drop + lock", settings.HARD_DROP),
        ("GUARD: Ignore a late drop", settings.GUARD),
        _BACK,
    ),
    "DISPLAY": (
        ("THEME: Colours and cell art", settings.THEME),
        ("GHOST: Show where it lands", settings.GHOST),
        ("PREVIEWS: Coming pieces shown", settings.PREVIEWS),
        ("BACKLIGHT: Screen brightness", settings.BRIGHTNESS),
        ("FLASHES: Off: calmer clears", settings.FLASHES),
        ("LIGHTS: LEDs pulse on clears", settings.LIGHTS),
        _BACK,
    ),
    "SOUND": (
        ("MUSIC: Volume of the tune", settings.MUSIC),
        ("EFFECTS: Volume of the blips", settings.EFFECTS),
        _BACK,
    ),
    "RESET": (
        ("KEEP MINE: Change nothing", None),
        ("RESET ALL: Records are kept", "reset"),
    ),
}


class Options(Menu):
    """`place` is the page's heading and the cursor's row."""

    def __init__(self, app: "App", place: "tuple[str, int] | None") -> None:
        self._page, cursor = place or ("SETTINGS", 0)
        super().__init__(app, self._page)
        missing = (
            None if app.backlight.adjustable else settings.BRIGHTNESS,
            None if app.lights else settings.LIGHTS,
        )
        entries = [e for e in _PAGES[self._page] if e[1] is None or e[1] not in missing]
        self.lay_out(entries, self.top, self.bottom, cursor)

    def value(self, choice: "Any") -> str:
        if not isinstance(choice, int):
            return ""
        value = self.app.settings.get(choice)
        if choice == settings.THEME:
            return theme.NAMES[value]
        if choice in (settings.BRIGHTNESS, settings.MUSIC, settings.EFFECTS):
            return font.FULL * value + font.EMPTY * (5 - value)
        if choice == settings.SOFT_DROP:
            return "INSTANT" if value == settings.INSTANT_DROP else f"x{value}"
        if choice in (settings.DELAY, settings.INTERVAL):
            return "OFF" if value == NEVER else f"{value}ms" if value else "INSTANT"
        if choice == settings.PREVIEWS:
            return str(value)
        return "OFF" if not value else f"{value}ms" if choice == settings.GUARD else "ON"

    def adjust(self, key: int, direction: int) -> None:
        super().adjust(key, direction)
        self.app.apply_settings()
        if key == settings.THEME:
            self.app.go("options", (self._page, self.cursor))

    def work(self, now: int) -> bool:
        self.app.sound.music(self.entries[self.cursor][2] == settings.MUSIC)
        return super().work(now)

    def choose(self, choice: "Any") -> None:
        if isinstance(choice, tuple):
            self.app.go(*choice)
            return
        if choice == "reset":
            self.app.settings.reset()
            self.app.apply_settings()
        self.back()

    def back(self) -> None:
        app = self.app
        app.store()
        if self._page == "SETTINGS":
            app.go("main_menu", "settings")
        else:
            row = [entry[0].startswith(self._page) for entry in _PAGES["SETTINGS"]].index(True)
            app.go("options", ("SETTINGS", row))


SCREEN = Options
