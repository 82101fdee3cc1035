import pytest

from tests.core.helpers import do, name, play
from tetris_core.handling import Handling


def handle(moves):
    game = play("OTI")
    return do(game, moves), Handling(game, 10)


def next_piece(handling):
    while not handling.game.falling:
        handling.tick()


@pytest.mark.parametrize(
    ("turns", "state"), [([1], 1), ([-1], 3), ([1, 1], 2), ([1, -1], 0), ([1, 1, 1], 3)]
)
def test_turns_between_pieces_apply_to_the_next_piece_only(turns, state):
    game, handling = handle("drop")
    assert not any(handling.turn(turn) for turn in turns)
    next_piece(handling)
    assert game.shape % 4 == state
    game.hard_drop()
    next_piece(handling)
    assert game.shape % 4 == 0


def test_shifts_between_pieces_apply_to_the_next_piece_and_slides_do_not():
    game, handling = handle("drop")
    assert not any([handling.shift(-1), handling.shift(-1), handling.slide(5)])
    next_piece(handling)
    assert game.x == 1
    assert handling.slide(9)
    assert game.x == 7


def test_a_kept_hold_comes_before_a_kept_turn():
    game, handling = handle("drop")
    handling.turn(1)
    handling.hold()
    next_piece(handling)
    assert (name(game.held), name(game.kind), game.shape % 4) == ("T", "I", 1)


def test_a_refused_hold_is_not_kept():
    game, handling = handle("")
    assert handling.hold() and not handling.hold()
    handling.drop()
    next_piece(handling)
    assert game.can_hold


def test_forget_drops_the_kept_presses():
    game, handling = handle("drop")
    handling.turn(1)
    handling.hold()
    assert handling.forget()
    next_piece(handling)
    assert (name(game.kind), game.shape % 4) == ("T", 0)


@pytest.mark.parametrize("self_lock", ["sonic tick*30", "sonic cw*15"])
def test_a_drop_just_after_a_piece_locked_by_itself_is_refused(self_lock):
    game, handling = handle("")
    do(game, self_lock)
    assert not handling.drop()
    next_piece(handling)
    for _ in range(10):
        assert not handling.drop()
        handling.tick()
    assert handling.drop() and game.pieces == 2


def test_deliberate_drops_are_never_slowed():
    game, handling = handle("")
    for _ in range(5):
        assert handling.drop()
        next_piece(handling)
    assert game.ticks == 5 * 6
