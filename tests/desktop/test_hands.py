"""Keys become presses of whatever buttons the simulated board has."""

from contextlib import contextmanager

import pytest

from tests.app.helpers import PICO, booted, choose
from tetris_desktop import keys, legend
from tetris_desktop.hands import Hands
from tetris_desktop.session import Session

PAD = {"TETRIS_PAD": "gamepad-qt", "TETRIS_SDA": "GP8", "TETRIS_SCL": "GP9"}


@contextmanager
def at(board="pygamer", mode="sprint", toml=None):
    with booted(board, (toml or {}) | ({"TETRIS_MODE": mode} if mode else {})) as sim:
        yield sim, Hands(sim)


def type_at_once(hands, *actions):
    for action in actions:
        hands.press(action, action)
        hands.release(action)


def legend_of(sim, hands):
    return [line[:3] for line in legend.lines(Session(sim, hands, sim.run), keys.LETTERS)]


@pytest.mark.parametrize(
    "board, toml", [("pygamer", {}), ("pybadge", {}), (PICO, {}), (PICO, PAD), ("ugame22", {})]
)
def test_every_board_can_move_drop_hold_and_pause_from_taps_within_one_frame(board, toml):
    with at(board, toml=toml) as (sim, hands):
        assert ("pad" in sim.wiring.row) == bool(toml)
        game = sim.app.game
        moved = {x - 2 for x, _ in game.cells()}
        type_at_once(hands, "left", "left", "up")
        sim.run(600)
        assert {x for x in range(10) for y in (0, 1) if game.board.kind_at(x, y)} == moved
        type_at_once(hands, "select")
        sim.run(600)
        assert game.held
        type_at_once(hands, "pause or choose")
        sim.run(50)
        assert sim.app.screen.name == "pause"


def test_space_drops_on_the_stick_while_a_direction_is_held():
    with at() as (sim, hands):
        hands.press("key", "left")
        sim.run(500)
        type_at_once(hands, "up")
        sim.run(500)
        assert (sim.app.game.pieces, sim.app.game.x) == (1, 0)


def test_two_keys_for_one_button_each_press_it_and_the_last_lets_it_go():
    with at() as (sim, hands):
        hands.press("arrow", "left")
        hands.press("letter", "left")
        hands.release("arrow")
        sim.run(20)
        assert sim.app.game.x == 1 and sim.app.buttons.held
        hands.release("letter")
        sim.run(500)
        assert sim.app.game.x == 1


def test_keys_typed_ahead_have_the_meaning_of_the_screen_that_they_reach():
    with at(mode=None) as (sim, hands):
        type_at_once(hands, "down", "down", "down", "turn or up", *["pause or choose"] * 2)
        type_at_once(hands, "turn or up", "pause or choose")
        sim.run(100)
        game = sim.app.game
        assert (game.mode, game.shape & 3, sim.app.screen.name) == ("sprint", 1, "pause")


@pytest.mark.parametrize("mode", ["zen", "classic"])
def test_a_tap_of_down_is_one_row(mode):
    with at(mode=mode) as (sim, hands):
        top = sim.app.game.y
        for _ in range(9):
            hands.tap("down")
            sim.run(120)
        assert top - sim.app.game.y == 9


def test_a_tap_leaves_the_wiring_check_which_wants_a_button_held():
    with at(mode=None) as (sim, hands):
        choose(sim, "SETTINGS", "CHECK")
        hands.tap("a")
        sim.run(2500)
        assert sim.app.screen.name == "options" and not sim.app.buttons.held


def test_a_tap_wakes_the_board_and_does_nothing_else():
    with booted("pygamer", {"TETRIS_MODE": "sprint"}, stride_ms=50) as sim:
        session = Session(sim, Hands(sim), sim.run)
        session.hands.look_away()
        sim.run(181_000)
        assert session.asleep and session.put_down()
        session.hands.tap("pause or choose")
        sim.run(1000)
        assert not session.asleep and sim.app.screen.name == "pause"


def test_the_legend_gives_the_gestures_of_a_board_with_four_buttons():
    with at(PICO) as (sim, hands):
        assert legend_of(sim, hands) == [
            ("Left, A", "Left", "LEFT"),
            ("Right, D", "Right", "RIGHT"),
            ("Down, S", "Soft drop", "DROP"),
            ("Space", "Hard drop", "DROP twice"),
            ("Up, X, W", "Turn", "ROTATE"),
            ("C", "Hold", "ROTATE held"),
            ("Esc, P", "Pause", ""),
        ]


def test_the_legend_follows_swapped_buttons_and_leaves_out_what_a_mode_lacks():
    with at(mode="classic") as (sim, hands):
        sim.app.settings.assign(4, 2)  # Turn goes to the hard drop's button
        meanings = {names: meaning for names, meaning, _ in legend_of(sim, hands)}
        assert meanings["Space"] == "Turn" and not {"Hold", "Hard drop"} & {*meanings.values()}
