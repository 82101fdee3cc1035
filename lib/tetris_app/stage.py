"""A game as it is seen and heard. It watches the game and never changes it."""

from micropython import const

from tetris_app import records, settings, sound
from tetris_app.call_outs import CallOuts
from tetris_app.counters import Counters
from tetris_app.layout import Layout
from tetris_app.previews import Previews
from tetris_app.well import Well

if False:
    from typing import Any

    from tetris_app.screen import Screen

_DANGER_ROWS = const(16)
_SAFE_ROWS = const(13)
_CALM = (b"", b"", b"")
_DANGER = (b"DANGER!", b"", b"")
_PULSES = (0, 0x00FF40, 0x00C0FF, 0xFF8000, 0xFFFFFF)  # by the number of lines


class Stage:
    """Call `follow` whenever the game has changed, and `tick` once a frame."""

    def __init__(self, screen: "Screen", game: "Any", quiet: bool = False) -> None:
        app = screen.app
        get = app.settings.get
        modern = game.mode != "classic"
        layout = Layout(app.width, app.height, app.scale)
        best = app.save.records(records.table(game.mode, game.length))
        flashes = bool(get(settings.FLASHES))
        self.well = Well(screen, layout, game, modern and bool(get(settings.GHOST)), flashes)
        count = min(game.previews, get(settings.PREVIEWS))
        self.previews = Previews(screen, layout, game, count, modern)
        self.counters = Counters(screen, layout, game, best[0][1] if best else 0)
        self.call_outs = CallOuts(screen, layout)
        self.game = game
        self.quiet = quiet
        self.sound = app.sound
        self.lights = app.lights if flashes and get(settings.LIGHTS) and not quiet else None
        self._pieces, self._spawns, self.level = game.pieces, game.spawns, game.level
        self._x, self._shape = game.x, game.shape
        self.news = self.danger = False
        self._judge_danger()
        self.well.redraw()

    def follow(self) -> None:
        """Draw the piece where it now is. Whatever else has changed can wait for the next frame."""
        game = self.game
        if game.pieces != self._pieces:
            self._pieces = game.pieces
            self.well.draw_piece()
            self.well.lock()
            self.news = True
        elif game.falling:
            self.well.draw_piece()
            if game.spawns != self._spawns:
                self._spawns = game.spawns
                self.previews.update()
                if not game.can_hold and game.held:
                    self._play(sound.HOLD)
            elif game.shape != self._shape:
                self._play(sound.ROTATE)
            elif game.x != self._x:
                self._play(sound.MOVE)
            self._x = game.x
            self._shape = game.shape
        elif game.over:  # no room for a new piece, or no time left for this one
            self.well.redraw()
            self.previews.update()

    def tick(self) -> None:
        if self.news:
            self.news = False
            self._celebrate()
        self.well.tick()
        self.counters.tick()
        self.call_outs.tick()

    def _celebrate(self) -> None:
        game = self.game
        lines = game.last_lines
        levelled_up = game.level != self.level
        self.level = game.level
        self.previews.update()
        self.call_outs.announce(game, levelled_up)
        self._judge_danger()
        self._play(sound.QUAD if lines == 4 else sound.CLEAR if lines else sound.LOCK)
        if game.last_spin:
            self._play(sound.SPIN)
        if levelled_up:
            self._play(sound.LEVEL_UP)
        if lines and self.lights:
            self.lights.pulse(_PULSES[lines])

    def _judge_danger(self) -> None:
        danger = self.game.board.height >= (_SAFE_ROWS + 1 if self.danger else _DANGER_ROWS)
        if danger != self.danger:
            self.danger = self.sound.hurry = danger
            self.well.warn(danger)
            if not self.quiet:
                self.call_outs.rest(_DANGER if danger else _CALM)

    def _play(self, effect: int) -> None:
        if not self.quiet:
            self.sound.play(effect)
