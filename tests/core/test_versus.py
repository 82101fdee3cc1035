import random

import pytest

from tests.core.helpers import draw, picture, ticks
from tetris_core import events, moves, snapshot
from tetris_core.modes import new_game
from tetris_core.opponent import Opponent
from tetris_core.rounds import BREAK_TICKS, LEVEL_TICKS


def top_out(side):
    side.rise(30)
    side.spawn(side.kind)


def coming(side):
    return [side.kind] + [side.preview(i) for i in range(5)]


def test_a_clear_sends_rows_to_the_computer():
    game = new_game("versus", 1)
    game.board = draw("#########.\n" * 4 + ".#########")
    game.spawn(1)
    for move in [moves.CW] + [moves.RIGHT] * 5 + [moves.DROP]:
        game.play(move)
    ticks(game, 2)
    assert game.rules.opponent.incoming == 4


def test_every_row_that_the_computer_sends_arrives():
    game = new_game("versus", 1, 5)
    game.gravity = 0
    ticks(game, 900)
    assert game.incoming == game.rules.opponent.sent > 0
    assert game.events & events.INCOMING


def test_each_round_starts_both_sides_afresh_with_the_same_new_pieces():
    game = new_game("versus", 1, 5, 3)
    rival = game.rules.opponent
    seen = [coming(game)]
    assert coming(rival) == seen[0]
    for loser in game, rival:
        ticks(game, 200)
        game.play(moves.HOLD)
        game.receive(3)
        top_out(loser)
        ticks(game, BREAK_TICKS + 3)
        assert coming(game) == coming(rival) and coming(game) not in seen
        assert len(set(coming(game))) == 6
        assert game.holes.words == rival.holes.words
        for side in game, rival:
            assert side.falling and not (side.board.height or side.held or side.incoming)
            assert not side.danger
        seen.append(coming(game))
    assert (game.rules.wins, game.rules.losses) == (1, 1)


@pytest.mark.parametrize("length", [1, 2, 3])
@pytest.mark.parametrize("won", [True, False])
def test_the_match_goes_to_the_first_to_win_enough_rounds(length, won):
    game = new_game("versus", 1, 2, length)
    for _ in range(length):
        assert not game.over
        top_out(game.rules.opponent if won else game)
        game.tick()
        assert game.take_events() & (events.TRIUMPH if won else events.MISTAKE)
        ticks(game, BREAK_TICKS + 2)
    assert game.over and game.won == game.rules.earned(game) == won
    rounds = game.rules.counters[0]
    assert rounds.text(rounds.read(game)) == (f"{length}-0" if won else f"0-{length}")


def test_topping_out_together_is_a_draw_and_the_round_is_played_again():
    game = new_game("versus", 1, 1, 1)
    top_out(game)
    top_out(game.rules.opponent)
    game.tick()
    assert game.rules.note[0] == b"DRAW"
    ticks(game, BREAK_TICKS + 2)
    assert game.falling and (game.rules.wins, game.rules.losses) == (0, 0)


def test_gravity_rises_with_time_on_both_sides_and_starts_again_each_round():
    game = new_game("versus", 1, 3)
    player = Opponent(game, 3, 5)
    for _ in range(LEVEL_TICKS):
        assert game.level == 1
        player.tick()
    assert game.level == game.rules.opponent.level == 2
    top_out(game)
    ticks(game, BREAK_TICKS + 2)
    assert game.level == game.rules.opponent.level == 1


def test_a_higher_level_beaten_ranks_above_a_faster_win():
    rules = new_game("versus", 1).rules
    assert sorted([(2, 900, 8), (3, 9000, 8), (3, 5000, 9)], key=rules.sort_key) == [
        (3, 5000, 9),
        (3, 9000, 8),
        (2, 900, 8),
    ]


def test_the_results_leave_the_breaks_out_of_their_rates():
    game = new_game("versus", 1, 1)
    ticks(game, 60)
    top_out(game)
    ticks(game, BREAK_TICKS)
    game.attack, game.pieces, game.rules.opponent.attack, game.rules.opponent.pieces = 1, 2, 3, 4
    shown = [figure.text(figure.read(game)) for figure in game.rules.results]
    assert shown == ["0-1", "60", "180", "2.00", "4.00"]


@pytest.mark.parametrize("level", [1, 4, 5])
def test_neither_early_thinking_nor_suspending_changes_a_match(level):
    chance = random.Random(level)
    plain, other = new_game("versus", -5, level, 3), new_game("versus", -5, level, 3)
    for tick in range(1500):
        for _ in range(chance.randrange(9)):
            other.rules.work(other)
        if tick % 7 == 0:
            assert snapshot.dump(other) == snapshot.dump(plain)
            other = snapshot.load(snapshot.dump(other)) if tick % 5 else other.copy()
        for game in plain, other:
            if tick % 50 == 0:
                game.play(moves.DROP)
            if tick % 170 == 0:
                game.rules.opponent.receive(3)
            game.tick()
    assert plain.rules.rounds and plain.rules.opponent.pieces > 5
    assert picture(other.rules.opponent.board) == picture(plain.rules.opponent.board)


def test_a_tick_offers_only_a_few_slices_early():
    game = new_game("versus", 1, 5)
    assert [game.rules.work(game) for _ in range(8)] == [True] * 6 + [False] * 2
