"""The title: the logo, this board's controls, and one press to play."""

from micropython import const

from hw.input.buttons import DOWN, LEFT, RIGHT, SELECT, START, UP, A, B
from tetris_app import font, loader, settings
from tetris_app.chord import pause_buttons
from tetris_app.logo import logo
from tetris_app.save import NO_NVM
from tetris_app.screen import Screen
from tetris_app.text import CENTRE
from tetris_app.theme import ACCENT, DIM, TEXT

if False:
    from tetris_app.app import App

_MESSAGE_TICKS = const(5 * 60)
_DEMO_AFTER_TICKS = const(15 * 60)
_ARROWS = {"LEFT": font.LEFT, "RIGHT": font.RIGHT, "UP": font.UP, "DOWN": font.DOWN}


class Title(Screen):
    """A or Start continues the suspended game, or plays the last mode. Others open the menu."""

    def __init__(self, app: "App", message: "str | None") -> None:
        super().__init__(app)
        self.ticks = 0
        self.mode = settings.MODES[app.settings.get(settings.MODE)]
        picture = logo(app.theme, app.width, app.height)
        app.painter.layers.append(picture)
        top, unit = picture.y + 5 * picture.tile_height, self.unit
        bottom = self.footer() - 11 * unit
        rows = self._controls()
        pitch = min(12, (bottom - top - 6 * unit) // unit // len(rows)) * unit
        y = (top + bottom - pitch * len(rows) + 2 * unit) // 2
        for action, how in rows:
            self.pair(action, how, y, DIM, TEXT)
            y += pitch
        goal = "CONTINUE" if app.save.suspended else self.mode.upper()
        self.text(f"{app.labels[A]}: {goal}", app.width // 2, bottom, ACCENT, CENTRE)
        if app.save.status == NO_NVM:
            message = app.store()
        self.hint = self._label(DOWN) + ": Menu"
        self.say(message or self.hint)

    def press(self, button: int) -> None:
        if button not in (A, START):
            self.app.go("main_menu")
        elif self.app.save.suspended:
            self.app.go("start")
        else:
            self.app.go("start", self.mode)

    def work(self, now: int) -> bool:
        return loader.load_ahead()

    def tick(self) -> None:
        self.ticks += 1
        if self.ticks == _MESSAGE_TICKS:
            self.say(self.hint)
        elif self.ticks == _DEMO_AFTER_TICKS:
            self.app.go("demo")

    def _label(self, button: int) -> str:
        label = self.app.labels[button]
        return _ARROWS.get(label, label)

    def _for(self, *actions: int) -> str:
        app = self.app
        return " ".join(self._label(app.settings.button_for(a)) for a in actions if a in app.labels)

    def _controls(self) -> "list[tuple[str, str]]":
        rows = [("Move", self._for(LEFT, RIGHT)), ("Turn", self._for(A, B))]
        rows.append(("Soft drop", self._for(DOWN)))
        if self.app.settings.get(settings.HARD_DROP):
            rows.append(("Hard drop", self._for(UP) or self._for(DOWN) + " x2"))
        rows.append(("Hold", self._for(SELECT) or "long " + self._for(A)))
        pause = [self._label(button) for button in pause_buttons(self.app.labels)]
        return rows + [("Pause", "hold " * (len(pause) - 1) + " and ".join(pause))]


SCREEN = Title
