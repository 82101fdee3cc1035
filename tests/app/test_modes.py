"""Every mode, from the menu to its end, on the buttons of the shipped game."""

from random import Random

import pytest

from bench.long_play.inspector import Inspector
from bench.long_play.pilot import place_piece
from tests.app.helpers import booted, choose, headings, lose, taps, words


def play(sim, until=lambda game: False):
    """Let the computer player press the buttons, checking the panel as it goes."""
    inspector, random = Inspector(), Random(1)
    while inspector.wait_for_piece(sim) and not until(sim.app.game):
        place_piece(sim, random)
    assert inspector.tally["pictures"]
    return sim.app.game


@pytest.mark.parametrize(
    ("mode", "reached"),
    [
        ("MARATHON", lambda game: 150 <= game.lines < 154),
        ("SPRINT", lambda game: 40 <= game.lines < 44),
        ("ULTRA", lambda game: game.ticks == 2 * 60 * 60),
        ("DIG", lambda game: game.lines >= 10 and game.remaining() == 0),
    ],
    ids=["marathon", "sprint", "ultra", "dig"],
)
def test_a_mode_is_won_at_its_goal_and_retried_with_one_press(mode, reached):
    with booted(stride_ms=16) as sim:
        choose(sim, mode, "PLAY")
        game = play(sim)
        assert game.won and reached(game)
        assert (sim.app.screen.name, headings(sim)) == ("results", ["NEW BEST"])
        assert {str(game.lines), str(game.pieces)} <= set(words(sim))
        taps(sim, "a")
        assert (sim.app.playing, sim.app.game.mode, sim.app.game.pieces) == (True, game.mode, 0)


def test_classic_levels_up_and_ends_only_at_the_top():
    with booted(stride_ms=16) as sim:
        choose(sim, "CLASSIC", "PLAY")
        game = play(sim, until=lambda game: game.lines >= 10)
        assert game.level == 1
        lose(sim)
        assert not game.won and str(game.score) in words(sim)
