"""Zen and Trainer, which take pieces back."""

import pytest

from tests.core.helpers import do, picture, state, ticks
from tests.core.players import play_out, play_until
from tetris_core import events, moves, snapshot
from tetris_core.finesse import Finesse
from tetris_core.modes import new_game
from tetris_core.pieces import MASKS, WIDTHS

GLYPHS = {0x14: "left", 0x15: "right", 0x1A: "left*9", 0x1B: "right*9", 0x1C: "cw", 0x1D: "ccw"}


def position(game):
    """What an undo gives back."""
    seen = state(game)
    names = "board rows coming kind shape held can_hold score lines pieces streak danger falling"
    return [seen[name] for name in names.split()]


@pytest.mark.parametrize(("gravity", "y"), [(0, 18), (1, 9)])
def test_zen_has_gravity_or_none(gravity, y):
    assert do(new_game("zen", 1, gravity=gravity), "tick*600").y == y


def test_with_no_gravity_every_piece_is_seen_whole_and_a_soft_drop_works():
    game = do(new_game("zen", 1), "drop next")
    assert game.y == 18
    game.soft_drop()
    assert do(game, "tick*30").y == 8


@pytest.mark.parametrize("between_pieces", [False, True])
def test_zen_undoes_five_pieces_and_no_more(between_pieces):
    game, before = new_game("zen", 1), []
    for count in range(1, 13):
        before.append(position(game))
        play_until(game, lambda game, count=count: game.pieces == count)
        if count < 12 or not between_pieces:
            do(game, "next")
    assert game.lines
    for expected in reversed(before[-5:]):
        time, spawns = game.ticks, game.spawns
        game.take_events()
        assert game.play(moves.UNDO) and position(game) == expected
        assert (game.ticks, game.spawns) == (time, spawns + 1) and game.events & events.REDRAWN
    assert not game.play(moves.UNDO)


def test_after_an_undo_zen_deals_the_same_pieces_and_can_undo_the_new_ones():
    game, twin = new_game("zen", 1), new_game("zen", 1)
    assert not game.play(moves.UNDO)
    do(game, "hold drop next drop next")
    assert game.play(moves.UNDO) and game.play(moves.UNDO) and not game.play(moves.UNDO)
    do(game, "left*3 drop next " * 9).play(moves.UNDO)
    assert position(game) == position(do(twin, "left*3 drop next " * 8))


@pytest.mark.parametrize(
    "each", ["drop next", "cw drop next", "hold drop next", "left*3 drop next"]
)
def test_topping_out_empties_zens_well_and_play_goes_on(each):
    game, heights = new_game("zen", 1), []
    for _ in range(60):
        heights.append(do(game, each).board.height)
        assert game.falling
    assert max(heights) >= 19 and sum(height < 4 for height in heights) > 3


def test_an_emptied_well_can_be_had_back():
    game = new_game("zen", 1)
    while game.board.height or not game.pieces:
        before = position(game)
        do(game, "drop next")
    assert game.play(moves.UNDO) and position(game) == before


def test_zen_can_undo_what_was_placed_since_it_was_loaded():
    game = snapshot.load(snapshot.dump(do(new_game("zen", 1), "drop next")))
    before = position(game)
    assert not game.play(moves.UNDO)
    assert do(game, "drop").play(moves.UNDO) and position(game) == before


def press(game, finesse, presses):
    for word in presses.split():
        if word not in ("drop", "next", "hold"):
            finesse.press()
        do(game, word)
        finesse.tick()


def advice(game):
    _, first, second = game.rules.note
    return " ".join(GLYPHS[glyph] for glyph in bytes(first + second) if glyph in GLYPHS)


def trainer(kind="T", **controls):
    game = new_game("trainer", 1)
    game.spawn(" IJLOSTZ".index(kind))
    return game, Finesse(game, **controls)


def figures(game):
    return [figure.read(game) for figure in game.rules.counters]


def test_a_placement_with_extra_presses_is_taken_back_and_the_way_is_shown():
    game, finesse = trainer()
    before, rules = position(game), game.rules
    game.take_events()
    press(game, finesse, "left left left drop")
    assert position(game) == before and game.faults == 2
    assert rules.note == (b"TRY", b"   \x1a   ", b"       ")
    assert (rules.target_shape, rules.target_x, rules.target_y) == (24, 0, 0)
    wanted = events.MISTAKE | events.NOTE | events.REDRAWN
    assert game.take_events() & (wanted | events.LOCKED) == wanted
    loaded = snapshot.load(snapshot.dump(game))
    assert state(loaded) == state(game) and loaded.rules.note == rules.note
    press(game, finesse, "left*9 drop")
    assert picture(game.board) == [".#........", "###......."]
    assert not any(rules.note) and not rules.target_shape


def test_presses_that_came_to_nothing_are_told_to_just_drop():
    game, finesse = trainer()
    press(game, finesse, "left right drop")
    assert game.rules.note[1] == b" DROP  "


def test_the_advice_goes_with_a_hold():
    game, finesse = trainer("T")
    press(game, finesse, "left right drop hold")
    assert game.kind != 6 and not game.rules.target_shape and not any(game.rules.note)


@pytest.mark.parametrize("controls", range(4))
@pytest.mark.parametrize("kind", "IJLOSTZ")
def test_the_advice_reaches_every_place_in_the_fewest_presses_of_these_controls(kind, controls):
    game, finesse = trainer(kind, ccw=controls & 1, repeat=controls & 2)
    for turns in range(4):
        shape = game.kind * 4 + turns
        for x in range(11 - WIDTHS[shape]):
            do(game, f"cw*{turns} left*9 right*{x} drop")
            assert game.play(moves.FAULT + controls)
            way = advice(game)
            assert len(way.split()) == finesse.fewest(shape, x)
            assert ("ccw" not in way or controls & 1) and ("*" not in way or controls & 2)
            do(game, way + " drop")
            assert (MASKS[game.shape], game.x) == (MASKS[shape], x)
            game.play(moves.FAULT)


def test_a_fault_ends_the_run_and_the_longest_is_the_result():
    game, finesse = trainer()
    press(game, finesse, "drop next drop next drop next")
    assert figures(game) == [3, 3, 97]
    press(game, finesse, "left right drop")
    assert figures(game) == [0, 3, 97]
    press(game, finesse, "drop next")
    assert figures(game) == [1, 3, 96] and game.rules.recorded()[0].read(game) == 3


def test_a_fault_means_nothing_while_a_piece_is_in_play_nor_does_undo_ever():
    game, _ = trainer()
    assert not game.play(moves.FAULT)
    assert not do(game, "drop").play(moves.UNDO)
    assert not do(game, "next").play(moves.FAULT)


def test_the_trainer_is_won_with_the_hundredth_piece_that_stands():
    game = play_until(new_game("trainer", 1), lambda game: game.pieces == 100)
    assert game.play(moves.FAULT)
    ticks(game, 100)
    assert not game.over and play_out(game).won
    assert figures(game) == [1, 99, 0]
