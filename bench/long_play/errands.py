"""Getting about the menus on purpose, from wherever the masher has left off."""

from random import Random

from bench.long_play.seat import Seat
from tetris_core.modes import CATALOGUE

_MOST_STEPS = 40
_GROUPS = {name: group for name, _, group, _ in CATALOGUE}


def choose(seat: Seat, *labels: str) -> None:
    """Take these rows, one after another."""
    for label in labels:
        seat.point_at(label)
        _press(seat, "a")


def pause(seat: Seat) -> None:
    """Press whatever pauses this board."""
    _hold(seat, ["start"] if "start" in seat.roles() else ["left", "right"], 400)


def to_main_menu(seat: Seat) -> None:
    """Leave each screen by its way out. Every screen must have one."""
    for _ in range(_MOST_STEPS):
        screen = seat.screen()
        if screen == "play":
            pause(seat)
        elif screen == "check":
            _hold(seat, ["a"], 2100)
        elif screen == "initials":
            _press(seat, "a")
        elif screen == "main_menu" and "SETTINGS" in seat.rows()[0]:
            return
        else:
            _press(seat, "down")  # leaves the title or the demo, and answers "Press its new button"
            if seat.screen() == screen:
                choose(seat, "MENU" if screen == "results" else seat.rows()[0][-1])
    raise AssertionError(f"there is no way out of the {seat.screen()} screen")


def start_game(seat: Seat, mode: str, random: Random) -> None:
    """Start a mode, at times with other choices, or else continue the game that it kept."""
    to_main_menu(seat)
    choose(seat, *_GROUPS[mode].split(), mode.upper())
    _change_a_value(seat, random)
    choose(seat, random.choice([row for row in seat.rows()[0] if row in ("CONTINUE", "PLAY")]))
    if seat.screen() == "confirm":
        choose(seat, "REPLACE")
    seat.wait(f"a game of {mode}", lambda: seat.screen() == "play")


def continue_game(seat: Seat) -> bool:
    """Continue a game that was suspended or left paused. Returns whether there was one."""
    to_main_menu(seat)
    if "CONTINUE" not in seat.rows()[0]:
        return False
    choose(seat, "CONTINUE")
    assert seat.screen() == "play", f"CONTINUE led to the {seat.screen()} screen"
    return True


def open_settings(seat: Seat, random: Random) -> None:
    """Go to any page of the settings, and change a value if it has one."""
    to_main_menu(seat)
    choose(seat, "SETTINGS")
    choose(seat, random.choice(seat.rows()[0][:-1]))
    _change_a_value(seat, random)


def _change_a_value(seat: Seat, random: Random) -> None:
    if seat.screen() == "check":
        return
    if labels := seat.ask("[row.label for row in app.screen.rows if row.step]"):
        seat.point_at(random.choice(labels))
        button = random.choice(("left", "right"))
        for _ in range(random.randrange(4)):
            _press(seat, button)


def _press(seat: Seat, button: str) -> None:
    seat.tap(button, 40, 40)
    seat.screen()  # which is not answered until any new screen is up
    seat.run(40)  # A stick counts only once it has been seen at rest.


def _hold(seat: Seat, buttons: list[str], ms: int) -> None:
    for button in buttons:
        seat.down(button)
    seat.run(ms)
    for button in buttons:
        seat.up(button)
    seat.run(100)
