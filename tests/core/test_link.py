import random

import pytest

from bench.link import Port, Side, agreed, cable, play_match
from tetris_core import moves
from tetris_core.link import session as link
from tetris_core.link import wire
from tetris_core.modes import new_game
from tetris_core.rounds import BREAK_TICKS


def run(sides, count):
    for _ in range(count):
        for side in sides:
            side.tick()


def statuses(sides):
    return [side.session.status for side in sides]


def pair(length=1, levels=(0, 0)):
    sides = [Side(port, 1 + i, levels[i]) for i, port in enumerate(cable())]
    for side in sides:
        side.session.seek(7, length)
    run(sides, 30)
    assert statuses(sides) == [link.PLAYING] * 2
    return sides


def plug(sides, plugged):
    for side in sides:
        side.port.plugged = plugged


def top_out(side):
    side.game.rise(30)
    side.game.spawn(side.game.kind)


def cells(board):
    return [board.kind_at(x, y) for y in range(20) for x in range(10)]


@pytest.mark.parametrize("head_start", [0, 1, 5, 400])
def test_two_sides_agree_on_the_seed_and_the_shorter_match(head_start):
    first, second = sides = [Side(port, 9 + i) for i, port in enumerate(cable())]
    first.session.seek(-(10**30), 3)
    run([first], head_start)
    second.session.seek(5, 2)
    run(sides, 60)
    assert statuses(sides) == [link.PLAYING] * 2
    assert first.game.seed == second.game.seed
    assert first.game.length == second.game.length == 2


@pytest.mark.parametrize("head_start", range(1, 14))
def test_twins_with_one_seed_and_one_token_are_not_taken_for_a_loop(head_start):
    sides = [Side(port, 1) for port in cable()]
    for side in sides:
        side.session.seek(7, 1)
    run(sides[:1], head_start)
    for _ in range(90):
        run(sides, 1)
        assert link.WIRED_TO_ITSELF not in statuses(sides)
    assert [side.game.seed for side in sides] == [7, 7]


def test_a_board_wired_to_itself_says_so_until_it_is_not():
    side = Side(Port(), 1)
    side.session.seek(7, 1)
    run([side], 300)
    assert side.session.status == link.WIRED_TO_ITSELF and not side.game
    side.port.plugged = False
    run([side], 60)
    assert side.session.status == link.SEEKING


def test_another_version_is_named_on_both_sides(monkeypatch):
    sides = [Side(port, 1 + i) for i, port in enumerate(cable())]
    for side in sides:
        side.session.seek(7, 1)
    for _ in range(60):
        for version, side in enumerate(sides, 1):
            monkeypatch.setattr(wire, "VERSION", version)
            monkeypatch.setattr(link, "VERSION", version)
            side.tick()
    assert statuses(sides) == [link.OTHER_VERSION] * 2


def test_a_hello_is_the_same_bytes_in_every_release():
    port = Port()
    session = link.Session(port, 1)
    session.seek(7, 2)
    port.other = Port()
    for _ in range(6):
        session.tick()
    assert port.other.arrived.hex(" ") == "88 08 02 00 00 00 00 07 00 00 00 02 73 30 14"


def test_each_side_shows_the_others_well_piece_and_totals():
    sides = pair(levels=(5, 4))
    for side in sides:
        side.port.noise = 0.05
    run(sides, 700)
    sides[0].session.paused = True
    run(sides, 600)
    for side, other in sides, sides[::-1]:
        shown, real = side.game.rules.opponent, other.game
        assert cells(shown.board) == cells(real.board) and real.lines
        for name in "falling", "incoming", "attack", "pieces", "sent":
            assert getattr(shown, name) == getattr(real, name)
        assert not real.falling or shown.cells() == real.cells()
        assert shown.board.height == real.board.height


def test_a_pause_pauses_both():
    first, second = sides = pair()
    first.session.paused = True
    run(sides, 2)
    before = second.game.ticks
    run(sides, 100)
    assert second.session.status == link.OTHER_PAUSED and second.game.ticks == before
    first.session.paused = False
    run(sides, 2)
    assert second.game.ticks > before


@pytest.mark.parametrize("cut", [slice(0, 1), slice(0, 2)], ids=["one wire", "both"])
def test_a_pulled_cable_pauses_both_within_a_second_and_loses_no_rows(cut):
    sides = pair()
    plug(sides[cut], False)
    sides[0].game.sent += 60
    run(sides, 50)
    assert statuses(sides) == [link.CABLE_LOST] * 2
    run(sides, 500)
    plug(sides, True)
    run(sides, 10)
    assert statuses(sides) == [link.PLAYING] * 2
    assert sides[1].game.incoming == 60


def test_a_stall_for_a_save_is_not_a_lost_cable():
    sides = pair()
    run(sides[:1], 20)
    assert sides[0].session.status == link.PLAYING


@pytest.mark.parametrize("told_first", [0, 1])
def test_topping_out_together_is_a_draw_whoever_hears_first(told_first):
    sides = pair()
    plug([sides[told_first]], False)
    for side in sides:
        top_out(side)
    run(sides, 20)
    plug(sides, True)
    run(sides, BREAK_TICKS + 10)
    for side in sides:
        rules = side.game.rules
        assert (rules.rounds, rules.wins, rules.losses, side.game.falling) == (1, 0, 0, True)


def test_the_loser_learns_of_the_loss_though_the_winner_has_gone_on_to_a_rematch():
    winner, loser = sides = pair()
    games = [side.game for side in sides]
    winner.port.plugged = False
    top_out(loser)
    run(sides, 5)
    assert winner.game.won and not loser.game.over
    winner.session.seek(8, 1)
    run(sides, 200)
    winner.port.plugged = True
    run(sides, 30)
    assert agreed(*sides)
    loser.session.seek(9, 1)
    run(sides, 40)
    assert statuses(sides) == [link.PLAYING] * 2
    assert [side.game.seed for side in sides] == [9, 9] and winner.game not in games


def test_when_one_side_quits_the_other_is_told_and_nobody_wins():
    sides = pair()
    sides[0].session.leave()
    run(sides, 5)
    assert statuses(sides) == [link.IDLE, link.OTHER_LEFT]
    assert not sides[1].game.over


@pytest.mark.parametrize("token", [1, 99], ids=["its old token", "a new one"])
def test_a_side_that_restarts_ends_the_match_and_can_play_another(token):
    sides = pair()
    sides[0] = Side(sides[0].port, token)
    sides[0].session.seek(7, 1)
    run(sides, 60)
    assert statuses(sides) == [link.SEEKING, link.OTHER_LEFT]
    sides[1].session.seek(7, 1)
    run(sides, 40)
    assert statuses(sides) == [link.PLAYING] * 2


@pytest.mark.parametrize("seed", range(3))
def test_a_match_over_a_bad_wire_is_agreed_and_replays(seed):
    sides, _ = play_match(seed, 0.05)
    assert agreed(*sides)
    played = sides[0].game
    game = new_game("link", played.seed, length=played.length)
    for tick, move in sides[0].moves:
        while game.ticks < tick:
            game.tick()
        assert game.play(move)
    assert (game.over, game.won, game.score) == (True, played.won, played.score)
    assert cells(game.board) == cells(played.board)


def test_noise_is_never_taken_for_a_message():
    side, _ = pair()
    side.port.other = Port()
    chance = random.Random(1)
    for _ in range(5000):
        first = chance.choice((136, 137, 138, chance.randrange(256)))
        side.port.arrived[:] = [first] + [chance.randrange(132) for _ in range(23)]
        side.tick()
    assert side.session.status == link.CABLE_LOST
    assert not side.moves and not side.game.rules.opponent.board.height


def test_nonsense_with_a_right_check_leaves_a_well_that_can_be_drawn():
    chance = random.Random(2)
    for _ in range(10):
        side, other = pair(3)
        for _ in range(100):
            sender = other.session.wire
            sender.outgoing[:] = [chance.randrange(chance.choice((4, 32, 128))) for _ in range(16)]
            sender.send(chance.choice((wire.STATE, wire.ROW)), other.session._my_key)
            side.tick()
            shown = side.game.rules.opponent
            assert max(cells(shown.board)) <= 8
            assert all(0 <= x < 10 and y < 40 for x, y in shown.cells())
            assert max(side.game.rules.wins, side.game.rules.losses) <= 3


def test_no_two_damaged_bytes_make_up_for_each_other():
    weights = [pow(263, power, wire.PRIME) for power in range(1, 13)]
    changes = [weight * change % wire.PRIME for weight in weights for change in range(1, 128)]
    assert len({*changes, *(wire.PRIME - change for change in changes)}) == 2 * len(changes)


def test_a_verdict_between_rounds_is_refused():
    game = new_game("link", 1)
    assert game.play(moves.WIN_ROUND) and not game.play(moves.WIN_ROUND)
