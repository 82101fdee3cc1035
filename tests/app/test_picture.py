"""The check of the panel against the game passes on a true picture and fails on each false one."""

import pytest

from tests.app.picture import assert_panel_matches_game, settle
from tetris_desktop.sim import Simulator


@pytest.fixture
def sim():
    with Simulator("pybadge", {"TETRIS_MODE": "marathon", "TETRIS_SEED": 1}) as sim:
        sim.start()
        for button in "select", "left", "up":
            settle(sim)
            sim.tap(button)
        settle(sim)
        assert_panel_matches_game(sim)
        yield sim


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda game: game.shift(1), "the well differs"),
        (lambda game: game.board.fill(9, 0), "the well differs"),
        (lambda game: setattr(game, "held", game.held % 7 + 1), "the hold box"),
        (lambda game: setattr(game, "can_hold", False), "the hold box"),
        (lambda game: game.dealer.deal(), "preview 0"),
        (lambda game: setattr(game, "score", game.score + 1), "the score counter"),
    ],
)
def test_a_change_that_was_not_drawn_is_noticed(sim, change, complaint):
    change(sim.app.game)
    with pytest.raises(AssertionError, match=complaint):
        assert_panel_matches_game(sim)


def test_one_wrong_pixel_in_the_well_is_noticed(sim):
    for command, data in (0x2A, [0, 80, 0, 80]), (0x2B, [0, 64, 0, 64]), (0x2C, [255, 255]):
        sim.panel.write(bytes([command]), False)
        sim.panel.write(bytes(data), True)
    with pytest.raises(AssertionError, match=r"(?s)the well differs.*\?"):
        assert_panel_matches_game(sim)
