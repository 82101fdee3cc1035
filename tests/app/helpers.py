"""Ways to reach a situation in the shipped game, running in the simulator."""

from contextlib import contextmanager
from functools import partial
from importlib import import_module

from tests.app.reading import cursor
from tetris_core import Board, Game, modes
from tetris_desktop.sim import Simulator

PICO = "raspberry_pi_pico"
NEVER = 0xFFFF  # as the delay before repeats
OLED = {"TETRIS_PANEL": "ssd1306", "TETRIS_SDA": "GP10", "TETRIS_SCL": "GP11"}
# A board and its settings.toml for each size of colour screen.
SIZES = {
    (160, 128): ("pygamer", {}),
    (128, 160): (PICO, {"TETRIS_ROTATION": 0}),
    (128, 128): ("tinycircuits_thumby_color", {}),
    (240, 135): ("pico-lcd-1.14", {}),
    (240, 240): ("pimoroni_picosystem", {}),
    (320, 240): ("ugame22", {}),
    (240, 320): (PICO, {"TETRIS_PANEL": "ili9341", "TETRIS_ROTATION": 90}),
}
SOLO_MODES = [mode for mode in modes.MODES if not modes.load(mode).needs_cable]


@contextmanager
def booted(board="pybadge", toml=None, prepare=None, paint=True, **options):
    """A board at its first screen. The game must not have failed by the end of the `with`.

    `prepare` is given the simulator just before that screen is made. Without `paint` no pixel is
    sent, which halves the time of a test that reads only words.
    """
    with Simulator(board, {"TETRIS_SEED": 1, **(toml or {})}, **options) as sim:
        always = [] if paint else [lambda app: setattr(app.display, "refresh", lambda: None)]
        sim.on_app = always + ([lambda app: prepare(sim)] if prepare else [])
        assert sim.start() and not sim.stopped, sim.console
        sim.on_app = always
        sim.run(60)
        yield sim
        assert not sim.stopped, sim.console


unpainted = partial(booted, paint=False)


def restart(sim):
    """Switch off and on."""
    sim.power_cycle()
    assert sim.start(), sim.console
    sim.run(60)


@contextmanager
def playing(pieces="TTTTT", rows="", board="pybadge", toml=None, level=1, paint=True, **settings):
    """A board in endless Marathon with these pieces to come, over the stack drawn in `rows`.

    `sim.heard` lists the effects that the game has asked the speaker for since.
    """

    def prepare(sim):
        for name, value in settings.items():
            set_setting(sim, name, value)
        sim.heard = overhear(sim)
        sim.app.on_game = lambda game: setattr(sim.app, "game", marathon(pieces, rows, level))

    with booted(board, {"TETRIS_MODE": "marathon", **(toml or {})}, prepare, paint) as sim:
        sim.app.on_game = None
        yield sim


def marathon(pieces="", rows="", level=1):
    game = Game(1, level, Board.from_rows(rows.split()), pieces)
    game.mode, game.rules = "marathon", modes.choose("marathon", {"level": level, "length": 0})
    return game


def show(sim, game):
    sim.app.game = game
    sim.app.go("play", False)
    ticks = game.ticks
    wait_until(sim, lambda: game.ticks > ticks, step_ms=5)


def overhear(sim):
    """A list that grows by the name of each effect that is played."""
    module, sound, heard = import_module("tetris_app.audio.cues"), sim.app.sound, []
    names = {
        number: name
        for name, number in vars(module).items()
        if type(number) is int and not name.startswith("_")
    }
    play = sound.play
    sound.play = lambda effect, strength=0: heard.append(names[effect]) or play(effect, strength)
    return heard


def wait_until(sim, condition, limit_ms=5000, step_ms=10):
    end = sim.now + limit_ms
    while not condition():
        assert sim.now < end and not sim.stopped, f"still on {screen(sim)} after {limit_ms} ms"
        sim.run(step_ms)


def settle(sim):
    """Run until any countdown or clear is over, and a piece is falling and has been painted."""
    wait_until(sim, lambda: sim.app.playing and sim.app.game.falling)
    sim.run(20)


def screen(sim):
    assert not sim.stopped, sim.console
    return sim.app.screen.name


def set_setting(sim, name, value):
    sim.app.settings.set(_setting_id(name), value)
    sim.app.apply_settings()


def setting(sim, name):
    return sim.app.settings.get(_setting_id(name))


def _setting_id(name):
    return getattr(import_module("tetris_app.store.settings"), name.upper())


def taps(sim, buttons):
    for button in buttons.split():
        sim.tap(button, then_ms=80)


def point_at(sim, name):
    """Move the menu's cursor to a row, using only down. A narrow panel may wrap the name."""
    passed = []
    while not (name + " ").startswith(f"{cursor(sim)} "):
        assert not sim.stopped, sim.console
        passed.append(cursor(sim))
        assert len(passed) < 20, f"no {name} among {list(dict.fromkeys(passed))}"
        taps(sim, "down")


def choose(sim, *names):
    """Choose rows one after another, using only down and A."""
    for name in names:
        if screen(sim) == "title":
            taps(sim, "down")
        point_at(sim, name)
        taps(sim, "a")


def open_mode(sim, mode):
    """Go from the title or the main menu to a mode's page, through its group if it has one."""
    group = next(group for name, _, group, _ in modes.CATALOGUE if name == mode)
    choose(sim, *group.split(), mode.upper())


def start(sim, mode, *options):
    """Start a mode from the title or the main menu, after stepping each of these options once."""
    open_mode(sim, mode)
    choose(sim, *options, "PLAY")
    assert sim.app.playing


def pause(sim):
    if "start" in sim.buttons:
        taps(sim, "start")
    else:
        sim.down("left")
        sim.down("right")
        sim.run(420)
        sim.up("left")
        sim.up("right")
        sim.run(50)
    assert screen(sim) == "pause"


def hard_drop(sim):
    if "up" in sim.buttons:
        sim.tap("up", then_ms=160)
    else:
        sim.tap("down")
        sim.tap("down", then_ms=160)


def top_out(sim):
    """Pile pieces up in the middle until the game ends."""
    end = sim.now + 600_000
    while sim.app.playing:
        assert sim.now < end and not sim.stopped, sim.console
        if isinstance(sim.app.game, Game):
            hard_drop(sim)
        else:
            sim.tap("down", hold_ms=800)


def to_results(sim):
    """Wait out a game's ending, and take the initials on offer if it set a record."""
    wait_until(sim, lambda: screen(sim) != "play", step_ms=100)
    if screen(sim) == "initials":
        taps(sim, "a a a")
    assert screen(sim) == "results"


def lose(sim):
    top_out(sim)
    to_results(sim)
