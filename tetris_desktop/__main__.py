"""`python -m tetris_desktop` is the `tetris` command."""

import sys

from tetris_desktop.cli import main

if __name__ == "__main__":
    sys.exit(main())
