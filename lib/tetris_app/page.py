"""A screen with a heading above and a footer below."""

import displayio

from tetris_app import loader
from tetris_app.screen import Screen
from tetris_app.text import Text
from tetris_app.theme import ACCENT, BACK, BAND, FRAME

if False:
    from tetris_app.app import App


class Page(Screen):
    """The `heading` has up to ten letters. The room between runs from `top` to `bottom`."""

    def __init__(self, app: "App", heading: str) -> None:
        super().__init__(app)
        unit = self.unit
        self.box(0, 0, app.width, 18 * unit, BAND)
        self.box(0, 18 * unit, app.width, unit, FRAME)
        self.prose(heading, 2 * unit, ACCENT, 2, BAND)
        self.top = 19 * unit
        self.bottom = self.footer()

    def shown(self) -> None:
        if self.app.write_failed:
            self.say("Could not save!")

    def prose(self, words: str, y: int, colour: int, size: int = 1, paper: int = BACK) -> None:
        """Draw a centred line, `size` times the usual size."""
        app = self.app
        x = (app.width - (len(words) * app.font.width - self.unit) * size) // 2
        group = displayio.Group(scale=size, x=x, y=y)
        app.painter.layers.append(group)
        label = loader.label_class()
        if label:
            rgb = app.theme.palette[colour]
            y = app.font.height
            group.append(label(app.font, text=words, color=rgb, base_alignment=True, y=y))
        else:  # tiles look the same
            text = Text(app.font, app.theme.ink(colour, paper), len(words), 0, 0)
            text.write(words)
            app.painter.add(text, group)
