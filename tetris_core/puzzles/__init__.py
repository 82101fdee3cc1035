"""The puzzles, ten to a file. Saves and replays store their numbers, so none may move or change.

Each is its goal, the goal's count, its pieces, a hint, and its board from the top down.
"""

import sys

# To clear so many lines in all; at once; with a T-spin; in locks that follow each other; or all.
LINES, AT_ONCE, T_SPIN, COMBO, PERFECT = range(5)

_THEMES = ("clears", "twists", "t_spins", "perfect_clears")
_A_THEME = 10
COUNT = len(_THEMES) * _A_THEME


def find(number: int) -> "tuple[int, int, str, str, str]":
    """One puzzle, counting from 1. The others of its file do not stay in memory."""
    theme = _THEMES[(number - 1) // _A_THEME]
    module = "tetris_core.puzzles." + theme
    __import__(module)
    globals().pop(theme, None)
    return sys.modules.pop(module).PUZZLES[(number - 1) % _A_THEME]
