"""What a lock is worth in the modern game, in points and in rows of attack."""

from tetris_core import events
from tetris_core.board import FULL_ROW, Board
from tetris_core.pieces import BOTTOMS, LEFTS

if False:
    from typing import Any

MINI_SPIN = 1
FULL_SPIN = 2

_POINTS = ((0, 100, 300, 500, 800), (100, 200, 400), (400, 800, 1200, 1600))  # by spin, by lines
_PERFECT_POINTS = (0, 800, 1200, 1800, 2000)
_ATTACK = ((0, 0, 1, 2, 4), (0, 0, 1), (0, 2, 4, 6))  # by spin, by lines
_COMBO_ATTACK = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)
_PERFECT_ATTACK = 10
# Corner bits are 1 bottom left, 2 top left, 4 bottom right and 8 top right.
_FRONT_CORNERS = (2 | 8, 8 | 4, 4 | 1, 1 | 2)


def judge_spin(board: Board, shape: int, x: int, y: int, kick: int) -> int:
    """0, MINI_SPIN or FULL_SPIN, for a T whose last movement was a turn by test `kick` (1-5)."""
    x += 1 - LEFTS[shape]
    y += 1 - BOTTOMS[shape]
    # With a wall added at each end of a row, the corners are bits x and x + 2.
    below = (board.rows[y - 1] if y else FULL_ROW) << 1 | 0x801
    above = board.rows[y + 1] << 1 | 0x801
    blank = 15 ^ (below >> x & 5 | (above >> x & 5) << 1)
    if blank & blank - 1:
        return 0
    return MINI_SPIN if blank & _FRONT_CORNERS[shape & 3] and kick < 5 else FULL_SPIN


def clear_points(lines: int, spin: int, back_to_back: bool, combo: int, perfect: bool) -> int:
    """The points for one lock at level 1."""
    points = _POINTS[spin][lines]
    if back_to_back:
        points += points // 2
    if perfect:
        points += 3200 if back_to_back and lines == 4 else _PERFECT_POINTS[lines]
    return points + 50 * combo


def attack_rows(lines: int, spin: int, back_to_back: bool, combo: int, perfect: bool) -> int:
    """The rows of garbage that a clear earns."""
    if perfect:
        return _PERFECT_ATTACK
    return _ATTACK[spin][lines] + back_to_back + _COMBO_ATTACK[min(combo, 11)]


def reward(game: "Any", lines: int, spin: int) -> None:
    """Give a game all that a lock with a clear or a spin has earned, its goal included."""
    if spin:
        game.spins += 1
        game.events |= events.SPIN
    if lines:
        difficult = lines == 4 or spin > 0
        game.last_b2b = difficult and game.difficult
        game.difficult = difficult
        game.last_combo = game.streak
        _attack(game, attack_rows(lines, spin, game.last_b2b, game.streak, game.last_perfect))
    points = clear_points(lines, spin, game.last_b2b, game.last_combo, game.last_perfect)
    game.add_score(points * game.level)
    if game.level < game.top_level and game.lines >= game.level * 10:
        game.set_level(game.level + 1)
    if not game.remaining():
        game.end(True)


def _attack(game: "Any", rows: int) -> None:
    game.last_attack = rows
    game.attack += rows
    cancelled = min(rows, game.incoming)
    game.incoming -= cancelled
    if rows > cancelled:
        game.sent += rows - cancelled
        game.events |= events.ATTACK
