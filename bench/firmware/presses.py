"""Presses in play, judged from the picture against the same game on the desktop. No probe runs."""

import copy
import random
from collections.abc import Iterator
from statistics import median

from PIL import Image, ImageChops

from bench.firmware.figures import SMALL, Case, Figure, at_most, check_music, spread
from rig import Write
from rig.handheld import GameError, Handheld
from rig.situations import stacked_game, suspended
from rig.well import Well, resume
from tetris_core import Game

_PRESSES = 40
_HOLD_MS = 30
_FILM_MS = 70
_PER_PIECE = 10  # a resting piece locks on its fifteenth move, and four more take it aside
_MOVES = {
    "left": (Game.shift, -1),
    "right": (Game.shift, 1),
    "a": (Game.rotate, 1),
    "b": (Game.rotate, -1),
}


class Twin:
    """A game on the rig, and on the desktop what it should look like."""

    def __init__(self, rig: Handheld, game: Game) -> None:
        self.rig, self.game, self.well = rig, game, Well(rig.size)
        resume(rig)
        check_music(rig)
        self._expect("the first piece")

    def after(self, *buttons: str) -> Game:
        """The game as these buttons would leave it."""
        game = copy.deepcopy(self.game)
        for move, direction in map(_MOVES.__getitem__, buttons):
            while game.level == 20 and game.step_down():
                pass
            move(game, direction)
        return game

    def next_piece(self) -> None:
        """Hold the piece if that is allowed, or else drop it out of the way."""
        if self.game.can_hold:
            self.game.hold()
            self.rig.tap("select", _HOLD_MS, 20)
        else:
            side = "right" if self.game.pieces % 2 else "left"
            for _ in range(4):
                self.game = self.after(side)
                self.rig.tap(side, _HOLD_MS, 40)
            self.game.hard_drop()
            self.rig.tap("up", _HOLD_MS, 20)
            while not (self.game.falling or self.game.over):
                self.game.tick()
        self._expect("the next piece")

    def _expect(self, what: str) -> None:
        self.rig.wait(what, lambda: self.well.shows(self.rig.image(), self.game), 1000)
        self.rig.run(40)


def latency(case: Case) -> Iterator[Figure]:
    """Press to pixels for moves and rotations, and the pixels that a move sends."""
    rng = random.Random(case.seed)
    game = stacked_game(case.seed, case.level, "".join(rng.sample("IJLSTZ", 6) * 2))
    times: dict[str, list[float]] = {"move": [], "rotation": []}
    sent, needless = [], 0
    with Handheld(
        case.drive, board=case.board, size=case.size, nvm=suspended(game, case.board)
    ) as rig:
        twin = Twin(rig, game)
        began, slept = rig.now, rig.slept_ms
        presses = 0
        while len(times[kind := min(times, key=lambda name: len(times[name]))]) < _PRESSES:
            button = _free_button(twin, kind, rng)
            if presses == _PER_PIECE or not button:
                twin.next_piece()
                presses = 0
                continue
            presses += 1
            rig.run(rng.uniform(0, 50))
            before = rig.image()
            ms, frames = _timed_press(twin, button)
            times[kind].append(ms)
            if kind == "move":
                sent.append(sum(write.width * write.height for write, _ in frames))
                needless += _unchanged_cells(twin.well.cell, before, frames)
        share = 100 * (rig.slept_ms - slept) / (rig.now - began)
        rig.check_console()
    for kind, measured in times.items():
        yield spread(
            f"Press to pixels, {kind}", measured, *(7, 17) if case.size == SMALL else (12, 25)
        )
    yield Figure("Pixels sent for a move: median", f"{median(sent):,.0f}")
    yield at_most(f"Unchanged cells sent in {_PRESSES} moves", needless, 0, "cells", 0)
    yield Figure("Asleep, at ten presses a second", f"{share:.0f} %")


def _free_button(twin: Twin, kind: str, rng: random.Random) -> str | None:
    """A button that will visibly move the piece, and keep it clear of the open last column."""
    for button in rng.sample(("left", "right") if kind == "move" else ("a", "b"), 2):
        game = twin.after(button)
        moved = (game.x, game.shape) != (twin.game.x, twin.game.shape)
        if moved and all(0 < x < 9 and y <= 20 for x, y in game.cells()):
            return button
    return None


def _timed_press(twin: Twin, button: str) -> tuple[float, list[tuple[Write, Image.Image]]]:
    rig, pressed = twin.rig, twin.rig.now
    twin.game = twin.after(button)
    if twin.well.shows(rig.image(), twin.game):
        raise GameError(f"The piece was in its new place before {button} was pressed.")
    rig.down(button)
    frames = rig.film(_HOLD_MS)
    rig.up(button)
    frames += rig.film(_FILM_MS - _HOLD_MS)
    for write, image in frames:
        if twin.well.shows(image, twin.game):
            return write.ms - pressed, frames
    raise GameError(f"{button} at {pressed:.0f} ms did not move the piece within {_FILM_MS} ms.")


def _unchanged_cells(
    cell: int, before: Image.Image, frames: list[tuple[Write, Image.Image]]
) -> int:
    count = 0
    for (_, x, y, width, height), image in frames:
        if not (width % cell or height % cell):  # a counter's digits are not cells
            change = ImageChops.difference(before, image)
            for left in range(x, x + width, cell):
                for top in range(y, y + height, cell):
                    count += not change.crop((left, top, left + cell, top + cell)).getbbox()
        before = image
    return count


def taps(case: Case, bounce_ms: int) -> Iterator[Figure]:
    """Five bursts of ten short taps, left and right in turn."""
    rng = random.Random(case.seed)
    game = stacked_game(case.seed, case.level)
    good = 0
    with Handheld(
        case.drive, board=case.board, size=case.size, nvm=suspended(game, case.board)
    ) as rig:
        twin = Twin(rig, game)
        for burst in range(5):
            if burst:
                twin.next_piece()
            rig.run(rng.uniform(0, 17))
            for button in _there_and_back(twin) * 5:
                good += _moves_once(twin, button, bounce_ms)
        rig.check_console()
    measure = f"30 ms taps that move exactly once, {bounce_ms} ms of bounce"
    yield Figure(measure, f"{good} of 50", "50 of 50", good == 50)


def _there_and_back(twin: Twin) -> tuple[str, str]:
    """Left and right, in an order in which the stack blocks neither."""
    for there, back in ("left", "right"), ("right", "left"):
        if twin.after(there, back).x == twin.game.x != twin.after(there).x:
            return there, back
    raise GameError("This seed's piece has no room to move. Choose another seed.")


def _moves_once(twin: Twin, button: str, bounce_ms: int) -> bool:
    # Two looks, since one may catch the piece halfway through a step of gravity.
    twin.rig.tap(button, _HOLD_MS, 75, bounce_ms)
    images = [twin.rig.image()]
    twin.rig.run(20)
    images.append(twin.rig.image())
    start = twin.game.x
    for _ in range(10):
        if any(twin.well.shows(image, twin.game) for image in images):
            return abs(twin.game.x - start) == 1
        twin.game = twin.after(button)
    raise GameError(f"After a tap on {button}, the piece is nowhere that it could be.")
