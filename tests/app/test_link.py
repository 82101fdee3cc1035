"""Link on two simulated boards, joined by the simulated cable."""

from contextlib import ExitStack

import pytest

from tetris_desktop.sim import Cable, Simulator

PICO = "raspberry_pi_pico"  # with four buttons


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
    one, other = switch_on(), switch_on(PICO)
    cable = Cable(one, other)
    one.run(500)
    assert one.app.playing and other.app.playing
    return one, other, cable


def words(sim):
    return " ".join(sim.app.screen.prose_lines)


def note(sim):
    return b" ".join(sim.app.screen.stage.call_outs.resting).strip()


def choose(sim, *labels):
    for label in labels:
        screen = sim.app.screen
        for _ in screen.rows:
            if screen.rows[screen.cursor].label != label:
                sim.tap("down")
        assert screen.rows[screen.cursor].label == label
        sim.tap("a", then_ms=100)


def lose_round(sim):
    game = sim.app.game
    rounds = game.rules.rounds
    while game.rules.rounds == rounds:
        sim.tap("up", then_ms=100)


def test_a_match_ends_alike_on_both_and_retry_plays_another(pair):
    one, other, _ = pair
    lose_round(one)
    assert (note(one), note(other)) == (b"ROUND LOST", b"ROUND WON")
    one.tap("left")  # too early to be meant for the next round
    one.run(3100)
    assert one.app.game.cells() == other.app.game.cells()
    lose_round(one)
    one.run(2500)
    assert (one.app.screen.heading, other.app.screen.heading) == ("YOU LOSE", "YOU WIN")
    choose(other, "RETRY")
    assert other.app.screen.name == "link"
    choose(one, "RETRY")
    one.run(500)
    assert one.app.playing and other.app.playing and not one.app.game.rules.rounds


def test_a_pause_stops_both_and_both_count_down_from_it(pair):
    one, other, _ = pair
    one.tap("start", then_ms=100)
    assert note(other) == b"RIVAL PAUSED"
    assert "SUSPEND" not in [row.label for row in one.app.screen.rows]
    before = other.app.game.ticks, other.app.game.cells()
    other.tap("left", then_ms=500)
    one.tap("start")
    other.tap("a", then_ms=1000)  # no skipping ahead
    assert (other.app.game.ticks, other.app.game.cells()) == before
    one.run(1000)
    assert one.app.playing and other.app.playing and note(other) == b""
    assert abs(one.app.game.ticks - other.app.game.ticks) < 10


def test_a_pulled_cable_stops_both_within_a_second_until_it_is_back(pair):
    one, other, cable = pair
    cable.pull()
    one.run(900)
    assert note(one) == note(other) == b"CHECK THE CABLE"
    assert not (one.app.playing or other.app.playing)
    cable.plug()
    one.run(1800)
    assert one.app.playing and other.app.playing


def test_quitting_tells_the_rival_and_gives_the_pins_back(pair):
    one, other, _ = pair
    one.tap("start", then_ms=100)
    choose(one, "QUIT", "QUIT")
    one.run(300)
    assert words(other).startswith("Your rival left")
    assert one.app.link is None and one.app.each_tick is None
    one.app.go("mode", ("link", None))
    one.run(100)
    choose(one, "PLAY")
    one.run(600)
    assert one.app.playing and other.app.playing


def test_a_board_that_is_switched_off_and_on_starts_a_new_match(pair):
    one, other, _ = pair
    game = other.app.game
    one.power_cycle()
    one.run(3000)
    assert one.app.playing and other.app.playing and other.app.game is not game


@pytest.mark.parametrize("board", ["pybadge", "adafruit_macropad_rp2040"])
def test_a_board_wired_to_itself_says_so(switch_on, board):
    sim = switch_on(board)
    assert words(sim).startswith("Waiting for a rival")
    Cable(sim)
    sim.run(700)
    assert words(sim).startswith("This board is wired to itself")


def test_a_board_with_no_pins_says_so_and_goes_back(switch_on):
    sim = switch_on("tinycircuits_thumby_color")
    assert words(sim) == "This board has no free pins for a cable."
    choose(sim, "BACK")
    assert sim.app.screen.name == "mode"
