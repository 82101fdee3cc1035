"""A game as it is seen and heard. It reads the game's events and never changes it."""

from tetris_app.audio import cues
from tetris_app.play.call_outs import CallOuts
from tetris_app.play.counter import Counter
from tetris_app.play.fit import fit
from tetris_app.play.previews import Previews
from tetris_app.play.tiles import BRIGHT
from tetris_app.play.walls import RAINBOW, Walls
from tetris_app.play.well import Well
from tetris_app.store import settings
from tetris_app.ui.theme import FRAME
from tetris_core import Game, events
from tetris_core.figures import NO_VALUE, Figure
from tetris_core.mode import NO_NOTE
from tetris_core.pieces import O_PIECE, T_PIECE

if False:
    from typing import Any

    from tetris_app.ui.screen import Screen

_DANGER = (b"DANGER!", b"", b"")
_CLEAR_LIGHTS = (0, 0x00FF40, 0x00C0FF, 0xFF8000, 0xFFC000)  # by the number of lines
# What sounds for an event. Where several do, the speaker plays the greatest.
_SOUNDS = (
    (events.MOVED, cues.MOVE),
    (events.TURNED, cues.ROTATE),
    (events.SWAPPED, cues.HOLD),
    (events.LOCKED, cues.LOCK),
    (events.DROPPED, cues.HARD_DROP),
    (events.MISTAKE, cues.FAULT),
    (events.INCOMING, cues.WARNING),
    (events.GARBAGE, cues.GARBAGE),
    (events.SPIN, cues.SPIN),
    (events.LEVEL, cues.LEVEL_UP),
    (events.TRIUMPH, cues.WIN),
)
_QUIET_EVENTS = events.FELL | events.SPAWNED
_PREVIEW_EVENTS = events.SPAWNED | events.LOCKED | events.REDRAWN | events.OVER


class Stage:
    """Call `follow` after each move, and `tick` once a frame, after the game's own.

    `area` is the x, y, width and height that it takes; by default, the whole panel.
    """

    def __init__(
        self,
        screen: "Screen",
        game: "Any",
        quiet: bool = False,
        area: "tuple[int, int, int, int] | None" = None,
    ) -> None:
        app, rules = screen.app, game.rules
        get = app.settings.get
        figures = list(rules.counters[:3])
        if rules.table() >= 0:
            ranked = rules.ranked_by[0][0]
            best = Figure("BEST", lambda _: rules.best or NO_VALUE, ranked.style, ranked.words)
            figures.append(best)
        self.game = game
        layout, sheets = fit(app, game, area)
        self.layout = layout
        self._sound = None if quiet else app.sound
        self._flashes = bool(get(settings.FLASHES))
        self._lights = app.lights if self._flashes and get(settings.LIGHTS) and not quiet else None
        self._previews = Previews(screen, layout, sheets.previews, game)
        self.counters = [
            Counter(screen, box, figure, game)
            for box, figure in zip(layout.counters, figures)  # noqa: B905
        ]
        self.call_outs = CallOuts(screen, layout.call_outs)
        self.walls = Walls(screen, layout, sheets.walls, self._section())
        self.rival = None
        if layout.rival:
            box, unit, cell = layout.rival, screen.unit, layout.rival_cell
            screen.box(box.x, box.y + cell + unit, box.width, box.height - cell - unit, FRAME)
            self.rival = Well(
                screen, box.x + unit, box.y + unit, sheets.rival, rules.opponent, True
            )
            self.rival.redraw()
        # The last layer is the first that displayio tries, so the well is quickest to draw there.
        left = layout.well.x + layout.meter + layout.wall
        self.well = Well(screen, left, layout.well.y, sheets.well, game)
        self.well.ghost = isinstance(game, Game) and bool(get(settings.GHOST))
        self.well.flashes = self._flashes
        self.well.redraw()
        game.take_events()
        self._news = 0
        self._sent = game.sent if rules.opponent else 0
        self._rest()

    def follow(self) -> None:
        """Draw the piece where it now is. All else waits for the next `tick`."""
        happened = self.game.take_events()
        if happened:
            self._news |= happened
            self.well.follow(happened)

    def tick(self) -> None:
        self.follow()
        news = self._news
        if news:
            self._news = 0
            if news & _PREVIEW_EVENTS:
                self._previews.update()
            if news & ~_QUIET_EVENTS:
                self._tell(news)
        if self.rival:
            happened = self.game.rules.opponent.take_events()
            if happened:
                self.rival.follow(happened)
            self.rival.tick()
            self.walls.show_incoming(self.game.incoming)
        self.well.tick()
        self.walls.tick()
        self.call_outs.tick()
        for counter in self.counters:
            counter.tick()

    def celebrate(self, effect: int, colour: int, light: int, strength: int) -> None:
        """A feat's sound, a colour for the walls and one for the lights. Strength is 1 to 4."""
        self._play(effect)
        if self._flashes:
            self.walls.light_up(colour, 18 * strength)
        if self._lights:
            self._lights.pulse(light, strength)

    def _tell(self, news: int) -> None:
        for event, effect in _SOUNDS:
            if news & event:
                self._play(effect)
        if news & (events.NOTE | events.DANGER):
            self._rest(bool(news & events.NOTE))
        if news & (events.LEVEL | events.REDRAWN):
            self.walls.show_section(self._section())
        if news & events.LEVEL:
            self.celebrate(cues.LEVEL_UP, BRIGHT, 0xFFFFFF, 2)
        if news & events.TRIUMPH:
            self.celebrate(cues.WIN, RAINBOW, 0xFFFFFF, 3)
        if news & events.LOCKED and not news & events.MISTAKE:
            self._tell_of_lock(news)

    def _tell_of_lock(self, news: int) -> None:
        game = self.game
        lines, combo = game.last_lines, game.last_combo
        sent = game.sent - self._sent if self.rival else 0
        self._sent += sent
        self.call_outs.announce(game, news, sent)
        if game.last_perfect:
            self.celebrate(cues.PERFECT, RAINBOW, 0xFFFFFF, 4)
        elif game.last_spin:
            self.celebrate(cues.SPIN, T_PIECE, 0xC000FF, min(3, 1 + lines))
        elif lines == 4:
            self.celebrate(cues.QUAD, O_PIECE, _CLEAR_LIGHTS[4], 4 if game.last_b2b else 3)
        elif lines:
            self._play(cues.ATTACK if sent else cues.CLEAR, 2 * lines - 2)
            if combo > 1:
                self._play(cues.COMBO, combo)
                if self._flashes:
                    self.walls.light_up(BRIGHT, 18, 2 * combo)
            if self._lights:
                self._lights.pulse(_CLEAR_LIGHTS[lines], min(3, 1 + combo // 3))

    def _section(self) -> int:
        game = self.game
        return game.level // game.rules.section_levels - min(game.start_level, 1)

    def _rest(self, now: bool = False) -> None:
        game = self.game
        note = game.rules.note
        self.call_outs.rest(_DANGER if game.danger and note == NO_NOTE else note, now)
        if self._sound:
            self._sound.urgent = game.danger

    def _play(self, effect: int, strength: int = 0) -> None:
        if self._sound:
            self._sound.play(effect, strength)
