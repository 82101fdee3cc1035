"""Link on two simulated boards, joined by the simulated cable."""

from contextlib import ExitStack

import pytest

from tests.app.helpers import PICO, choose, hard_drop, screen, wait_until
from tests.app.reading import headings, words
from tetris_desktop.sim import Cable, Simulator


@pytest.fixture
def switch_on():
    with ExitStack() as boards:

        def switch_on(board="pybadge", **settings):
            settings = {"TETRIS_SEED": 1, "TETRIS_MODE": "link", **settings}
            sim = boards.enter_context(Simulator(board, settings))
            assert sim.start(), sim.console
            sim.run(500)
            return sim

        yield switch_on


@pytest.fixture
def pair(switch_on):
    one, other = switch_on("pygamer"), switch_on(PICO)
    cable = Cable(one, other)
    both_play(one, other)
    return one, other, cable


def both_play(one, other):
    wait_until(one, lambda: one.app.playing and other.app.playing, step_ms=50)


def prose(sim):
    return " ".join(headings(sim)[1:])


def says(sim, note):
    """Whether these words are beside the well."""
    return set(note.split()) <= set(words(sim))


def lose_round(sim):
    game = sim.app.game
    rounds = game.rules.rounds
    while game.rules.rounds == rounds:
        hard_drop(sim)


def test_a_match_ends_alike_on_both_and_retry_plays_another(pair):
    one, other, _ = pair
    lose_round(one)
    assert says(one, "ROUND LOST") and says(other, "ROUND WON")
    one.tap("left")  # too early to be meant for the next round
    one.run(3100)
    assert one.app.game.cells() == other.app.game.cells()
    lose_round(one)
    one.run(2500)
    assert (headings(one), headings(other)) == (["YOU LOSE"], ["YOU WIN"])
    choose(other, "RETRY")
    assert screen(other) == "link"
    choose(one, "RETRY")
    both_play(one, other)
    assert not one.app.game.rules.rounds


def test_a_pause_stops_both_and_both_count_down_from_it(pair):
    one, other, _ = pair
    one.tap("start", then_ms=100)
    assert says(other, "RIVAL PAUSED")
    assert "SUSPEND" not in words(one)
    before = other.app.game.ticks, other.app.game.cells()
    other.tap("left", then_ms=500)
    one.tap("start")
    other.tap("a", then_ms=1000)  # no skipping ahead
    assert (other.app.game.ticks, other.app.game.cells()) == before
    one.run(1000)
    assert one.app.playing and other.app.playing and not says(other, "PAUSED")
    assert abs(one.app.game.ticks - other.app.game.ticks) < 10


def test_a_pulled_cable_stops_both_within_a_second_until_it_is_back(pair):
    one, other, cable = pair
    cable.pull()
    one.run(900)
    assert says(one, "CHECK THE CABLE") and says(other, "CHECK THE CABLE")
    assert not (one.app.playing or other.app.playing)
    cable.plug()
    one.run(1800)
    assert one.app.playing and other.app.playing


def test_quitting_tells_the_rival_and_gives_the_pins_back(pair):
    one, other, _ = pair
    one.tap("start", then_ms=100)
    choose(one, "QUIT", "QUIT")
    one.run(300)
    assert prose(other).startswith("Your rival left")
    assert one.app.link is None and one.app.each_tick is None
    choose(one, "LINK", "PLAY")
    both_play(one, other)


def test_a_board_that_is_switched_off_and_on_starts_a_new_match(pair):
    one, other, _ = pair
    game = other.app.game
    one.power_cycle()
    assert one.start()
    both_play(one, other)
    assert other.app.game is not game


@pytest.mark.parametrize("board", ["pybadge", "adafruit_macropad_rp2040"])
def test_a_board_wired_to_itself_says_so(switch_on, board):
    sim = switch_on(board)
    assert prose(sim).startswith("Waiting for a rival")
    Cable(sim)
    sim.run(700)
    assert prose(sim).startswith("This board is wired to itself")


def test_a_board_with_no_pins_says_so_and_goes_back(switch_on):
    sim = switch_on("tinycircuits_thumby_color")
    assert prose(sim) == "This board has no free pins for a cable."
    choose(sim, "BACK")
    assert screen(sim) == "mode"


def test_running_out_of_memory_on_the_way_to_the_lobby_leaves_the_pins_free(monkeypatch):
    def fails_once(wire, port):
        monkeypatch.undo()
        raise MemoryError

    monkeypatch.setattr("tetris_core.link.wire.Wire.__init__", fails_once)
    with Simulator("pybadge", {"TETRIS_MODE": "link"}) as sim:
        assert sim.start(), sim.console
        assert prose(sim).startswith("Waiting for a rival")
