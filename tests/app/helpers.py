"""Ways to reach a situation in the shipped game, running in the simulator."""

from contextlib import contextmanager
from importlib import import_module

from tetris_core import Board, Game
from tetris_desktop.sim import Simulator

PICO = "raspberry_pi_pico"
# A board and its settings.toml for each size of screen.
SIZES = {
    (160, 128): ("pygamer", {}),
    (128, 160): (PICO, {"TETRIS_ROTATION": 0}),
    (128, 128): ("tinycircuits_thumby_color", {}),
    (240, 135): ("pico-lcd-1.14", {}),
    (240, 240): ("pimoroni_picosystem", {}),
    (320, 240): ("ugame22", {}),
    (240, 320): (PICO, {"TETRIS_PANEL": "ili9341", "TETRIS_ROTATION": 90}),
}


@contextmanager
def booted(board="pybadge", toml=None, **options):
    """A board at its first screen. The game must not have failed by the end of the `with`."""
    with Simulator(board, {"TETRIS_SEED": 1, **(toml or {})}, **options) as sim:
        assert sim.start(), sim.console
        sim.run(60)
        yield sim
        assert not sim.stopped, sim.console


@contextmanager
def playing(pieces="TTTTT", rows="", board="pybadge", toml=None, level=1, **settings):
    """A board in play with these pieces to come, over the stack drawn in `rows`."""
    with booted(board, toml) as sim:
        for name, value in settings.items():
            set_setting(sim, name, value)
        show(sim, Game(1, level, Board.from_rows(rows.split()), pieces))
        yield sim


def show(sim, game):
    sim.app.game = game
    sim.app.go("play", False)
    while not game.ticks:
        sim.run(5)


def set_setting(sim, name, value):
    sim.app.settings.set(_setting_id(name), value)
    sim.app.apply_settings()


def setting(sim, name):
    return sim.app.settings.get(_setting_id(name))


def _setting_id(name):
    return getattr(import_module("tetris_app.settings"), name.upper())


def taps(sim, buttons):
    for button in buttons.split():
        sim.tap(button, then_ms=80)


def point_at(sim, name):
    """Move the menu's cursor to an entry, using only down."""
    for _ in sim.app.screen.entries:
        screen = sim.app.screen
        if screen.entries[screen.cursor][0] == name:
            return
        taps(sim, "down")
    raise AssertionError(f"no {name} in {[entry[0] for entry in sim.app.screen.entries]}")


def choose(sim, *names):
    """Choose menu entries one after another, using only down and A."""
    for name in names:
        if sim.app.screen.name == "title":
            taps(sim, "down")
        point_at(sim, name)
        sim.tap("a", then_ms=150)


def pause(sim):
    buttons = ["start"] if "start" in sim.buttons else ["left", "right"]
    for button in buttons:
        sim.down(button)
    sim.run(420)
    for button in buttons:
        sim.up(button)
    sim.run(50)
    assert sim.app.screen.name == "pause"


def hard_drop(sim):
    if "up" in sim.buttons:
        sim.tap("up", then_ms=160)
    else:
        sim.tap("down")
        sim.tap("down", then_ms=160)


def lose(sim):
    """Pile pieces up in the middle, and wait for the results."""
    while sim.app.playing:
        if sim.app.game.mode == "classic":
            sim.tap("down", hold_ms=800)
        else:
            hard_drop(sim)
    sim.run(1500)
    assert sim.app.screen.name == "results"


def words(sim):
    """All the text on the screen that is made of tiles, a string for each line."""
    text = import_module("tetris_app.text").Text
    lines = [grid for grid in sim.app.painter.grids if isinstance(grid, text)]
    return ["".join(chr(tile + 16) for tile in line.shown).strip(" \x10") for line in lines]


def headings(sim):
    """The text of every Label on the screen."""
    groups = [layer for layer in sim.display.root_group if type(layer).__name__ == "Group"]
    return [label.text for group in groups for label in group]
