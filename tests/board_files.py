"""The files that are copied to a board."""

from pathlib import Path

ROOT = Path(__file__).parents[1]


def files(*patterns):
    return sorted(path.relative_to(ROOT).as_posix() for p in patterns for path in ROOT.glob(p))


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


BOARD_FILES = files("code.py", "tetris_core/**/*.py", "hw/**/*.py", "lib/tetris_app/**/*.py")
DATA_FILES = files("lib/tetris_app/**/*.txt")
