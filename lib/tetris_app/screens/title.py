"""The title: the logo, this board's controls, and one press to play."""

from micropython import const

from hw.input.buttons import DOWN, LEFT, RIGHT, SELECT, START, UP, A, B
from tetris_app.ahead import PLAY_AND_MENUS, Ahead
from tetris_app.play.chord import pause_buttons
from tetris_app.store import settings
from tetris_app.store.save import NO_NVM, NOWHERE_TO_SAVE
from tetris_app.ui import text
from tetris_app.ui.logo import logo
from tetris_app.ui.screen import Screen
from tetris_app.ui.table import Table, columns_for, split
from tetris_app.ui.theme import ACCENT, DIM, TEXT

if False:
    from tetris_app.app import App

_PAGE_TICKS = const(3 * 60)
_MESSAGE_TICKS = const(5 * 60)
_DEMO_AFTER_TICKS = const(15 * 60)
_ARROWS = {"LEFT": text.LEFT, "RIGHT": text.RIGHT, "UP": text.UP, "DOWN": text.DOWN}


class Title(Screen):
    """A or Start continues a suspended game, or plays the last mode. Others open the menu."""

    def __init__(self, app: "App", message: "str | None") -> None:
        super().__init__(app)
        self._ticks = 0
        self._mode = app.games.last_mode()
        self._ahead = Ahead(("tetris_core.modes." + self._mode,) + PLAY_AND_MENUS)
        self._waiting = app.games.waiting()
        picture = logo(app.theme, app.width, app.height)
        app.painter.layers.append(picture)
        unit = self.unit
        goal = "CONTINUE" if self._waiting else self._mode.upper()
        prompt = text.wrap(f"{app.labels[A]}: {goal}", self.letters)
        bottom = self.footer() - (9 * len(prompt) + (2 if app.height >= 96 else 0)) * unit
        for row, words in enumerate(prompt):
            self.text(words, app.width // 2, bottom + 9 * unit * row, ACCENT, text.CENTRE)
        columns = columns_for(self)
        self.controls = self._controls()
        rows = [split(action, how, columns) for action, how in self.controls]
        top = picture.y + 5 * picture.tile_height
        self._table = Table(self, top, bottom, sum([len(lines) for lines in rows]))
        self._pages: list[list[tuple[str, str]]] = [[]]  # where not all fit, they take turns
        for lines in rows:
            if len(self._pages[-1]) + len(lines) > self._table.height:
                self._pages.append([])
            self._pages[-1] += lines
        self._show_controls()
        if app.save.status == NO_NVM:
            message = NOWHERE_TO_SAVE
        self._hint = self._label(DOWN) + ": Menu"
        self.say(message or self._hint)

    def press(self, button: int) -> None:
        if button not in (A, START):
            self.app.go("main_menu")
        else:
            self.app.go("start", self._waiting[0] if self._waiting else (self._mode, None))

    def think(self) -> bool:
        return self._ahead.step()

    def tick(self) -> None:
        self._ticks += 1
        if len(self._pages) > 1 and not self._ticks % _PAGE_TICKS:
            self._show_controls()
        if self._ticks == _MESSAGE_TICKS and not self.app.buttons.unplugged:
            self.say(self._hint)
        elif self._ticks == _DEMO_AFTER_TICKS and not self.app.buttons.unplugged:
            self.app.go("demo")

    def unplugged(self, part: str) -> None:
        super().unplugged(part)
        if not part:
            self.say(self._hint)

    def _show_controls(self) -> None:
        page = self._pages[self._ticks // _PAGE_TICKS % len(self._pages)]
        for row in range(self._table.height):
            action, how = page[row] if row < len(page) else ("", "")
            self._table.show(row, action, how, DIM, TEXT)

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
        return rows + [("Pause", "hold " * (len(pause) - 1) + "+".join(pause))]


SCREEN = Title
