from tests.core.helpers import do, picture, play
from tetris_core import Game
from tetris_core.player import Player


def place(game):
    player = Player(game)
    while not player.think():
        pass
    while player.move():
        pass
    return game


def test_it_fills_a_well():
    assert place(play("I", board="#########. " * 4)).lines == 4


def test_it_leaves_no_hole_where_it_need_not():
    game = place(play("T", board="#.#####..# #.######.."))
    columns = ["".join(column).lstrip(".") for column in zip(*picture(game.board), strict=True)]
    assert "".join(columns[:9]).count(".") == 0


def test_one_slice_and_one_move_a_frame_play_over_two_pieces_a_second_under_gravity():
    game = Game(4)
    player = Player(game)
    while game.lines < 100 and not game.over:
        if player.think():
            player.move()
        game.tick()
    assert not game.over and game.pieces * 60 > 2 * game.ticks


def test_it_has_no_move_before_it_has_thought_about_this_piece():
    game = play("TI")
    player = Player(game)
    assert not player.move()
    while not player.think():
        pass
    game.hold()
    assert not player.move() and not player.think()


def test_it_drops_a_piece_whose_way_is_blocked():
    game = play("I", board="..#....#.. " * 21)
    assert place(game).pieces == 1


def test_it_thinks_ahead_between_pieces():
    game = play("TI", "drop")
    player = Player(game)
    assert not any(player.think() for _ in range(20))
    do(game, "next")
    assert player.think()
