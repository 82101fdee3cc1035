"""When memory runs short the game unloads what it can, and must look just the same."""

import sys
from contextlib import contextmanager
from importlib import import_module
from types import SimpleNamespace

import pytest

from tests.app.helpers import (
    choose,
    pause,
    playing,
    restart,
    screen,
    taps,
    top_out,
    unpainted,
    wait_until,
)
from tests.app.picture import drawn, well
from tests.app.reading import lines, words
from tetris_desktop.sim import Simulator


@pytest.fixture(autouse=True)
def core_put_back():
    """The game shares `tetris_core` with every other test, and here it may unload parts of it."""
    core = {name: part for name, part in sys.modules.items() if name.startswith("tetris_core.")}
    yield
    sys.modules.update(core)
    for name, part in core.items():
        package, _, last = name.rpartition(".")
        setattr(sys.modules[package], last, part)


@contextmanager
def with_free(free_bytes):
    """A PyGamer that has this much free each time that it looks, once the game has started.

    It has no speaker, or its pages would say that there is no room for sound.
    """
    with Simulator("pygamer", {"TETRIS_SEED": 1, "TETRIS_SPEAKER": "none"}) as sim:
        sim.modules["gc"].mem_free = lambda: free_bytes if sim.app else 190_000
        sim.start()
        yield sim
        assert not sim.stopped, sim.console


def see_imports(patch, find_spec):
    """Have `find_spec` asked first about each module that is not loaded yet."""
    patch.setattr(sys, "meta_path", [SimpleNamespace(find_spec=find_spec), *sys.meta_path])


def pictures(free_bytes):
    """A picture of each screen on the way to a record, the save, and whether pause is loaded."""
    steps = [
        lambda sim: sim.run(100),
        lambda sim: choose(sim, "SETTINGS", "DISPLAY", "GHOST"),
        lambda sim: choose(sim, "BACK", "BACK", "MARATHON", "LEVEL"),
        lambda sim: choose(sim, "PLAY"),
        pause,
        lambda sim: choose(sim, "SUSPEND"),
        lambda sim: taps(sim, "a a"),
        lambda sim: (top_out(sim), wait_until(sim, lambda: "BEST!" in words(sim))),
        lambda sim: (sim.run(1500), taps(sim, "right start")),
        lambda sim: choose(sim, "MENU", "RECORDS"),
    ]
    with with_free(free_bytes) as sim:
        seen = []
        for step in steps:
            step(sim)
            # The ending is an animation, which begins a frame sooner if its screen is built again.
            seen.append((screen(sim), words(sim) if "BEST!" in words(sim) else sim.image()))
        assert lines(sim)[0].startswith("1 BAA")
        return seen + [("save", bytes(sim.nvm))], "tetris_app.screens.pause" in sys.modules


def test_every_screen_and_the_save_are_the_same_when_all_that_can_be_is_unloaded():
    roomy, kept = pictures(190_000)
    cramped, left = pictures(0)
    assert (kept, left) == (True, False)
    assert [name for (name, a), (_, b) in zip(roomy, cramped, strict=True) if a != b] == []


def test_sources_on_a_board_that_is_too_small_for_them_say_what_to_do():
    with Simulator("pybadge") as sim:
        sim.modules["gc"].mem_free = lambda: 90_000
        sim.start()
        assert '"tetris install"' in sim.failure


def test_a_screen_that_runs_out_of_memory_is_built_again_and_the_game_goes_on():
    def once(game):
        del game.rules.on_tick
        raise MemoryError

    with playing("TO") as sim:
        taps(sim, "left up")
        game = sim.app.game
        game.rules.on_tick = once
        sim.run(300)
        taps(sim, "right")
        assert (sim.app.game is game, "on_tick" in vars(game.rules)) == (True, False)
        assert well(sim) == drawn(".....OO... .....OO... ~ ...T.::... ..TTT::...")


def test_when_a_screen_can_never_fit_the_title_says_so_and_the_game_is_saved(monkeypatch):
    def find_spec(name, path, target):
        if name == "tetris_app.screens.pause":
            raise MemoryError

    with unpainted() as sim:
        taps(sim, "a up")
        with monkeypatch.context() as patch:
            see_imports(patch, find_spec)
            taps(sim, "start")
        assert {"A: CONTINUE", "Use tetris install"} <= set(words(sim))
        restart(sim)
        taps(sim, "a")
        assert sim.app.game.pieces == 1


def test_sources_with_no_room_to_compile_the_text_library_look_the_same(monkeypatch):
    def find_spec(name, path, target):
        if name == "adafruit_display_text.label":
            raise MemoryError

    def paused(*finders):
        with playing("TO") as sim, monkeypatch.context() as patch:
            patch.delitem(sys.modules, "adafruit_display_text.label", raising=False)
            patch.setattr(sys, "meta_path", [*finders, *sys.meta_path])
            pause(sim)
            return sim.image(), "adafruit_display_text.label" in sys.modules

    picture, loaded = paused()
    assert loaded
    assert paused(SimpleNamespace(find_spec=find_spec)) == (picture, False)


def test_a_tune_that_could_not_be_read_for_want_of_memory_is_read_again(monkeypatch):
    def fails_once(name):
        monkeypatch.undo()
        raise MemoryError

    with unpainted(listen=True) as sim:
        tune_file = import_module("tetris_app.audio.tune_file")
        monkeypatch.setattr(tune_file, "read_tune", fails_once)
        taps(sim, "a")
        sim.audio.render(sim.now)
        sim.run(500)
        assert tune_file.read_tune is not fails_once and any(sim.audio.render(sim.now))


def test_sound_that_made_way_for_one_game_is_back_for_the_next():
    def sounds():
        sim.audio.render(sim.now)
        sim.run(500)
        return any(sim.audio.render(sim.now))

    def twice(game):
        if not tries.pop():
            del game.rules.on_tick
        raise MemoryError

    with unpainted(listen=True) as sim:
        taps(sim, "a")
        tries, sim.app.game.rules.on_tick = [False, True], twice
        sim.run(300)
        assert sim.app.playing and not sounds()
        pause(sim)
        assert "No room for sound" in words(sim)
        choose(sim, "QUIT", "QUIT", "SPRINT", "PLAY")
        assert sounds()


def test_a_game_that_is_left_is_let_go_before_the_menu_is_loaded(monkeypatch):
    def find_spec(name, path, target):
        if name == "tetris_app.screens.mode":
            games_held.append(sim.app.game)

    games_held = []
    with unpainted() as sim:
        taps(sim, "a up")
        pause(sim)
        monkeypatch.delitem(sys.modules, "tetris_app.screens.mode", raising=False)
        see_imports(monkeypatch, find_spec)
        sim.app.go("mode", ("sprint", None))
        sim.run(300)
        monkeypatch.undo()
        assert (screen(sim), games_held) == ("mode", [None])


def test_the_modes_that_were_looked_at_do_not_pile_up():
    with unpainted() as sim:
        choose(sim, "SPRINT", "BACK", "MARATHON", "BACK")
        assert "tetris_core.modes.sprint" in sys.modules
        sim.app._director.loader.keep_only(import_module("tetris_app.loader").SAVE)
        assert [name for name in sys.modules if "core.modes" in name] == ["tetris_core.modes"]
