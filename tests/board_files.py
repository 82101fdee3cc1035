"""The source files that are copied to a board."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
_PATTERNS = ("code.py", "tetris_core/**/*.py", "hw/**/*.py", "lib/tetris_app/**/*.py")
BOARD_FILES = sorted(
    path.relative_to(ROOT).as_posix() for pattern in _PATTERNS for path in ROOT.glob(pattern)
)
