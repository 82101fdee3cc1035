import json
import random
from pathlib import Path

import pytest

from tests.core.helpers import MOVES, draw, play, state
from tetris_core import Game, snapshot
from tetris_core.classic import Classic
from tetris_core.modes import MODES, new_game
from tetris_core.player import Player

SAMPLES = json.loads((Path(__file__).parents[1] / "data" / "snapshots.json").read_text())
MASHING = ["left", "right", "cw", "ccw", "down", "hold", "drop"] + ["tick"] * 20


def mash(game, roll):
    if isinstance(game, Classic):
        game.tick(roll % 32 if roll % 5 == 0 else (1, 2, 4, 4)[game.ticks // 40 % 4])
    elif roll % 50 == 0:
        game.soft_drop(roll % 3 * 20)
    else:
        MOVES[MASHING[roll % len(MASHING)]](game)


def reload(game):
    return snapshot.load(snapshot.dump(game))


def insides(game):
    """The private state too, so that an attribute left out of the format is noticed."""
    private = {key: value for key, value in vars(game).items() if key.startswith("_")}
    return state(game), private, game.dealer.random.words


@pytest.mark.parametrize("mode", MODES)
def test_a_game_reloaded_again_and_again_continues_exactly(mode):
    rolls = random.Random(1)
    level = {"marathon": 12, "classic": 15}.get(mode)
    game, twin = new_game(mode, -(10**40), level), new_game(mode, -(10**40), level)
    while not game.over:
        for roll in [rolls.randrange(10_000) for _ in range(3)]:
            mash(game, roll)
            mash(twin, roll)
        twin = reload(twin)
        assert insides(twin) == insides(game)


def test_combos_and_levels_survive():
    game = new_game("marathon", 2)
    player = Player(game)
    while game.lines < 25:
        if player.think():
            player.move()
        if game.tick():
            assert insides(reload(game)) == insides(game)


def test_the_loaded_seed_deals_the_same_game():
    assert state(Game(reload(Game(-(10**40))).seed)) == state(Game(-(10**40)))


def test_named_pieces_survive():
    game = reload(play("TTTTTTTIO"))
    assert [game.dealer.deal() for _ in range(8)] == [6] * 6 + [1, 4]


def test_the_tallest_board_fits():
    assert len(snapshot.dump(Game(board=draw("#......... " * 40)))) <= 300


def test_too_many_named_pieces_are_refused():
    with pytest.raises(ValueError, match="named pieces"):
        snapshot.dump(Game(pieces="T" * 500))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["mode"])
def test_a_stored_sample_still_loads_and_plays_on(sample):
    game = snapshot.load(bytes.fromhex(sample["snapshot"]))
    assert [game.mode, game.score, game.lines] == [sample[k] for k in ("mode", "score", "lines")]
    while not game.over:
        game.tick()
    assert [game.ticks, game.pieces, list(game.board.rows[:22])] == sample["left_alone"]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["mode"])
def test_a_cut_snapshot_is_refused(sample):
    data = bytes.fromhex(sample["snapshot"])
    for length in range(len(data)):
        with pytest.raises(ValueError, match="snapshot"):
            snapshot.load(data[:length])


def test_a_newer_version_is_refused():
    with pytest.raises(ValueError, match="version 3"):
        snapshot.load(b"\3" + snapshot.dump(Game())[1:])


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["mode"])
def test_a_damaged_snapshot_is_refused_or_can_be_played(sample):
    data = bytes.fromhex(sample["snapshot"])
    rolls = random.Random(2)
    refused = 0
    for at in range(len(data)):
        for flip in (1, 4, 16, 255):
            try:
                game = snapshot.load(data[:at] + bytes([data[at] ^ flip]) + data[at + 1 :])
            except ValueError:
                refused += 1
                continue
            for _ in range(60):
                mash(game, rolls.randrange(10_000))
            assert all(0 <= x < 10 and 0 <= y < 40 for x, y in game.cells())
    assert refused
