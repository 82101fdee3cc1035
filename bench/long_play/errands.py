"""Getting about the menus on purpose, from wherever the masher has left off."""

from random import Random

from tests.app.helpers import choose, point_at, taps
from tetris_core.modes import MODES
from tetris_desktop.sim import Simulator

_MOST_STEPS = 30


def to_main_menu(sim: Simulator) -> None:
    """Leave each screen by its way out. Every screen must have one."""
    for _ in range(_MOST_STEPS):
        screen = sim.app.screen
        if screen.name == "main_menu":
            return
        if screen.name == "play":
            _hold(sim, ["start"] if "start" in sim.buttons else ["left", "right"], 400)
        elif screen.name == "check":
            _hold(sim, ["a"], 2100)
        else:
            taps(sim, "down")  # leaves the title or the demo, and answers "Press its new button"
            if sim.app.screen is screen:
                choose(sim, screen.entries[-1][0])
    raise AssertionError(f"there is no way out of the {sim.app.screen.name} screen")


def start_game(sim: Simulator, random: Random) -> None:
    """Continue the suspended game, or start any mode, at times with another level or length."""
    to_main_menu(sim)
    if sim.app.save.suspended and random.random() < 0.5:
        choose(sim, "CONTINUE")
    else:
        choose(sim, random.choice(MODES).upper())
        _change_a_value(sim, random)
        choose(sim, "PLAY")
    assert sim.app.screen.name == "play", f"a game began on the {sim.app.screen.name} screen"


def open_settings(sim: Simulator, random: Random) -> None:
    """Go to any page of the settings, and change a value if it has one."""
    to_main_menu(sim)
    choose(sim, "SETTINGS")
    choose(sim, random.choice(sim.app.screen.entries[:-1])[0])
    _change_a_value(sim, random)


def _change_a_value(sim: Simulator, random: Random) -> None:
    entries = getattr(sim.app.screen, "entries", ())
    values = [name for name, _, choice in entries if isinstance(choice, int)]
    if values:
        point_at(sim, random.choice(values))
        taps(sim, random.choice(("left ", "right ")) * random.randrange(4))


def _hold(sim: Simulator, buttons: list[str], ms: int) -> None:
    for button in buttons:
        sim.down(button)
    sim.run(ms)
    for button in buttons:
        sim.up(button)
    sim.run(100)
