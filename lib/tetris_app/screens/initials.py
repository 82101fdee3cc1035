"""Three initials for a record, which is saved already under the last ones."""

import displayio

from hw.input.buttons import DOWN, LEFT, NOTHING, START, UP, A, B
from hw.input.repeat import Repeat
from tetris_app.store.games import LETTERS
from tetris_app.ui import text
from tetris_app.ui.page import Page
from tetris_app.ui.theme import ACCENT, DIM, TEXT

if False:
    from tetris_app.app import App


class Initials(Page):
    """`place` is the record's, from 0. A direction changes the letter and A takes the next."""

    def __init__(self, app: "App", place: int) -> None:
        super().__init__(app, "RECORD" if place else "NEW BEST")
        self._place = place
        self.initials = list(app.games.initials())
        self.cursor = 0
        self._repeat = Repeat(300, 80)
        figure = app.game.rules.recorded()[0]
        self.prose(f"No. {place + 1}: {figure.text(figure.read(app.game))}", TEXT)
        font = app.font
        size = min(3, self.letters // 5, (self.bottom - self.top) // (2 * font.height))
        x = (app.width - 5 * font.width * size) // 2
        y = (self.top + self.bottom - 2 * font.height * size) // 2
        group = displayio.Group(scale=size, x=x, y=y)
        app.painter.layers.append(group)
        self._letters = text.Text(font, app.theme.ink(ACCENT), 5, 0, 0)
        self._marks = text.Text(font, app.theme.ink(DIM), 5, 0, font.height)
        for line in self._letters, self._marks:
            app.painter.add(line, group=group)
        self._draw()

    def press(self, button: int) -> None:
        self._repeat.start(button if button <= DOWN else NOTHING, self.app.buttons.when)
        if button == START or button == A and self.cursor == 2:
            self._sign()
        elif button == A or button == B:
            self.cursor = max(0, self.cursor + (1 if button == A else -1))
            self._draw()
        elif button <= DOWN:
            self._change(button)
        self.app.click(button > DOWN)

    def release(self, button: int) -> None:
        if button == self._repeat.button:
            self._repeat.button = NOTHING

    def work(self, now: int) -> bool:
        if self._repeat.due(now):
            self._change(self._repeat.button)
        return False

    def _change(self, button: int) -> None:
        index = LETTERS.index(self.initials[self.cursor]) + (-1 if button in (LEFT, UP) else 1)
        self.initials[self.cursor] = LETTERS[index % len(LETTERS)]
        self._draw()

    def _draw(self) -> None:
        self._letters.write(" ".join(self.initials))
        self._marks.write(" ".join([text.UP if at == self.cursor else "-" for at in range(3)]))
        self.say(f"{self.app.labels[A]}: " + ("Done" if self.cursor == 2 else "Next letter"))

    def _sign(self) -> None:
        app, initials = self.app, "".join(self.initials)
        app.games.remember_initials(initials)
        app.save.rename_record(app.game.rules.table(), self._place, initials)
        app.go("results", self._place)
        app.store()


SCREEN = Initials
