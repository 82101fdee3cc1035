import pytest

from bench.versus import beginner_plays, duel
from tests.core.helpers import draw, picture
from tetris_core import Game, moves
from tetris_core.opponent import LEVELS, Opponent


def place(pieces, board, level=5, count=1):
    game = Game(board=draw(board), pieces=pieces)
    opponent = Opponent(game, level, 0)
    while game.pieces < count:
        opponent.tick()
    return game


def test_it_holds_for_the_i_that_clears_four_rows():
    game = place("SIZZZ", "#########.\n" * 4 + ".#########")
    assert (game.last_lines, game.held) == (4, 5)


def test_it_keeps_its_well_open_where_a_weaker_level_takes_a_single():
    board = """
        #######...
        #########.
    """
    assert place("JJJJ", board).lines == 0
    assert place("JJJJ", board, level=3).lines > 0


@pytest.mark.parametrize("flip", [1, -1])
def test_it_turns_a_t_into_a_slot_on_either_side(flip):
    rows = ["####......", "###...####", "####.#####"]
    game = place("TOOO", " ".join(row[::flip] for row in rows))
    assert (game.last_spin, game.last_lines, game.last_attack) == (2, 2, 4)
    assert picture(game.board) == ["####......"[::flip]]


def test_it_digs_out_of_danger():
    game = Game(1)
    for _ in range(5):
        game.rise(3)
    opponent = Opponent(game, 5, 0)
    while game.pieces < 70 and not game.over:
        opponent.tick()
    assert not game.over and game.board.height < 11


def test_level_5_builds_its_own_back_to_back_clears_and_t_spins():
    game = Game(2)
    game.top_level = 1
    opponent = Opponent(game, 5, 0)
    chained = set()
    while game.pieces < 250 and not game.over:
        opponent.tick()
        if game.last_b2b:
            chained.add(game.pieces)
    assert game.quads >= 8 and game.spins >= 2 and len(chained) >= 5
    assert game.attack * 3600 / game.ticks >= 45
    assert game.pieces * 60 / game.ticks <= 2.5


@pytest.mark.parametrize("level", range(1, len(LEVELS) + 1))
def test_every_move_goes_by_the_players_door_one_to_a_tick(level):
    game, again = Game(level), Game(level)
    made = []
    game.listener = lambda tick, move: made.append((tick, move))
    opponent = Opponent(game, level, 7)
    while game.pieces < 20:
        opponent.tick()
    assert len(dict(made)) == len(made) and max(dict(made).values()) == moves.DROP
    for tick, move in made:
        while again.ticks < tick:
            again.tick()
        again.play(move)
    assert picture(again.board) == picture(game.board)


def test_a_stack_above_the_well_is_played_out_without_an_error():
    game = Game(board=draw("##......##\n" * 23))
    opponent = Opponent(game, 5, 0)
    for _ in range(3000):
        opponent.tick()
    assert game.over and game.pieces > 3


def test_level_1_loses_to_a_beginner_who_sends_nothing():
    assert beginner_plays(1).won


def test_a_level_beats_the_one_two_below_from_either_seat():
    assert duel(1, 5, 3).won
    assert not duel(1, 2, 4).won
