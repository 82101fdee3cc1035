"""Classic: score under the 8-bit rules."""

from tetris_core import classic
from tetris_core.figures import LINES, PIECES, QUADS, SPEED
from tetris_core.mode import Mode, Option


class Classic(Mode):
    about = "No hold, ghost or hard drop. Score!"
    options = (Option("level", "LEVEL", "Speed to start at", range(20)),)
    results = (LINES, PIECES, SPEED, QUADS)
    tables = {(): 4}

    def start(self, seed: int) -> classic.Classic:
        return classic.Classic(seed, self.choices["level"])


MODE = Classic
