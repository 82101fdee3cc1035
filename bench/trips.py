"""Go through every screen again and again on the firmware rig, and print how the heap fares."""

import argparse
import sys
import tempfile
from pathlib import Path

from rig import BOARDS
from rig.handheld import SIZES, GameError, Handheld, bundle
from tetris_core.modes import MODES
from tetris_desktop.errors import UserError

_PAGES = ("HANDLING", "DISPLAY", "SOUND", "RESET", "SETTINGS")


def _trip(rig: Handheld, number: int) -> None:
    """Each screen once, with the next mode and page. Menus are skipped over by the probe."""

    def show(screen: str, argument: object = None, by: str = "") -> None:
        rig.ask(by or f"app.go({screen!r}, {argument!r})")
        if (showing := rig.screen()) != screen:
            raise GameError(f"Trip {number + 1} reached {showing}, not {screen}.")

    mode = MODES[number % len(MODES)]
    show("main_menu")
    show("options", (_PAGES[number % len(_PAGES)], 0))
    show("remap")
    show("check", ("title", None))
    show("notice", ("title", None))
    show("mode", mode)
    show("play", by="app.screen.choose('play')")
    for button in ("left", "a", "up"):
        rig.tap(button, 30, 30)
    show("pause")
    show("title", by="app.screen.choose('save')")
    show("play", by="app.go('start')")
    # A better result on every trip, so that each one is saved and can be signed.
    for name, value in (("won", True), ("score", 1000 + number), ("ticks", 7000 - number)):
        rig.ask(f"setattr(app.game, {name!r}, {value})")
    show("results")
    show("name", 0)
    show("demo")
    show("title")


def _travel(rig: Handheld, trips: int) -> None:
    rig.first_screen()
    print("Bytes after a collection, back at the title.")
    print(f"{'trip':>5}{'minutes':>9}{'in use':>9}{'free':>9}{'largest free block':>20}")
    for number in range(trips):
        _trip(rig, number)
        used, (free, block) = rig.heap_in_use(), rig.ask("gc.mem_free(), largest_block()")
        print(f"{number + 1:5}{rig.now / 60_000:9.1f}{used:9,}{free:9,}{block:20,}", flush=True)
        rig.forget()


def main() -> None:
    """Run the trips. A traceback from the game ends them, with exit status 1."""
    parser = argparse.ArgumentParser(prog="python -m bench.trips", description=__doc__)
    parser.add_argument("--board", choices=BOARDS, default="pico")
    parser.add_argument("--trips", type=int, default=200)
    parser.add_argument("--heap", type=int, default=110, metavar="KB", help="free at start")
    parser.add_argument("--panel", choices=SIZES, default="160x128")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--mpy-cross", metavar="PATH", help="to run from .mpy")
    args = parser.parse_args()
    settings = {"CIRCUITPY_PYSTACK_SIZE": 1536, "TETRIS_SEED": args.seed}
    with tempfile.TemporaryDirectory() as folder:
        drive, size = bundle(Path(folder), args.mpy_cross), SIZES[args.panel]
        with Handheld(
            drive, board=args.board, size=size, probe=True, heap_kb=args.heap, settings=settings
        ) as rig:
            _travel(rig, args.trips)


if __name__ == "__main__":
    try:
        main()
    except (GameError, UserError) as error:
        sys.exit(str(error))
