"""The window's loop: events in, a picture and sound out."""

import math
import os
from collections.abc import Sequence

import pygame

from tetris_desktop import legend
from tetris_desktop.session import Session
from tetris_desktop.window.inputs import Inputs
from tetris_desktop.window.speaker import Speaker
from tetris_desktop.window.view import View


def available() -> bool:
    """Whether a window can be opened where somebody will see it."""
    try:
        pygame.display.init()
    except pygame.error:
        return False
    unseen = pygame.display.get_driver() in ("dummy", "offscreen")
    return not unseen or "SDL_VIDEODRIVER" in os.environ


def play(session: Session, name_board: bool = False, keys: Sequence[tuple[str, str]] = ()) -> None:
    """Show the session until it is closed.

    With `name_board`, the legend also says which of the board's buttons each key is. `keys`, and
    what they do, replace the legend.
    """
    sim, hands = session.sim, session.hands
    try:
        board = sim.wiring if name_board else None
        view = View(session, f"Tetris: {board.name}" if board else "Tetris", bool(board))
        inputs = Inputs(hands)
        fixed = [legend.Line(*pair) for pair in keys]
        view.draw(fixed or legend.lines(session, inputs.names))
        speaker = Speaker(sim)
        while not session.closed:
            first = pygame.event.wait(math.ceil(session.until_frame_s() * 1000))
            speaker.play(session.catch_up())
            for event in first, *pygame.event.get():
                if event.type == pygame.QUIT:
                    session.close()
                elif not view.handle(event):
                    inputs.handle(event)
            speaker.play(session.answer())
            view.draw(fixed or legend.lines(session, inputs.names))
    finally:
        pygame.quit()
