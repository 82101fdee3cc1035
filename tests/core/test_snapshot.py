import json
import random
from pathlib import Path

import pytest

from tests.core.helpers import do, play, state, ticks
from tests.core.players import mash, play_until
from tetris_core import Board, Game, moves, snapshot
from tetris_core.classic import Classic
from tetris_core.modes import MODES, new_game

SAMPLES = json.loads((Path(__file__).parents[1] / "data" / "snapshots.json").read_text())
each_sample = pytest.mark.parametrize(
    "sample", SAMPLES, ids=lambda sample: f"{sample['mode']}-v{sample['snapshot'][1]}"
)


def reload(game):
    return snapshot.load(snapshot.dump(game))


def insides(game):
    """The private state too, so that an attribute left out of the format is noticed."""
    private = {key: value for key, value in vars(game).items() if key.startswith("_")}
    return state(game), private, game.dealer.random.words


@pytest.mark.parametrize(
    ("mode", "choices"),
    [("marathon", {"level": 12}), ("classic", {"level": 19}), ("master", {"death": 1})],
)
def test_a_game_reloaded_again_and_again_continues_exactly(mode, choices):
    game, twin = new_game(mode, -(10**40), **choices), new_game(mode, -(10**40), **choices)
    while not game.over:
        mash(game, random.Random(game.ticks))
        mash(twin, random.Random(twin.ticks))
        twin = reload(twin)
        assert insides(twin) == insides(game)


@pytest.mark.parametrize("mode", ["marathon", "master"])
def test_combos_levels_and_attack_survive(mode):
    def check(game):
        if game.take_events():
            assert insides(reload(game)) == insides(game)
        return game.lines >= 25

    assert play_until(new_game(mode, 2), check).attack


@pytest.mark.parametrize(
    ("game", "choices"),
    [
        (play("JL", "drop next hold", "#.########", level=7), {"level": 7, "length": 0}),
        (Classic(5, 9), {"level": 9, "length": 0, "height": 0}),
    ],
)
def test_a_plain_game_comes_back_with_a_mode_that_adds_nothing_and_with_no_events(game, choices):
    loaded = reload(game)
    assert loaded.rules.choices == choices and not loaded.take_events()
    loaded.rules = None
    assert insides(loaded) == insides(game)


def test_the_loaded_seed_deals_the_same_game():
    assert state(Game(reload(Game(-(10**40))).seed)) == state(Game(-(10**40)))


def test_named_pieces_survive():
    game = reload(play("TTTTTTTIO"))
    assert [game.dealer.deal() for _ in range(8)] == [6] * 6 + [1, 4]


def test_too_many_named_pieces_are_refused():
    with pytest.raises(ValueError, match="named pieces"):
        snapshot.dump(Game(pieces="T" * 500))


def test_a_board_of_forty_coloured_rows_fits():
    game = Game(board=Board.from_rows(["IJLOSTZIJL"] * 40))
    assert state(reload(game))["board"] == state(game)["board"]


@pytest.mark.parametrize("mode", MODES)
def test_the_fullest_wells_that_play_can_make_fit_with_the_highest_counts(mode):
    game = new_game(mode, 1)
    wells = [game, game.rules.opponent] if game.rules.opponent else [game]
    for well in wells:
        well.board = Board.from_rows(["IJLOSTZIJ."] * 23 + ["#########."] * 17)
        fields = snapshot._MODERN if isinstance(well, Game) else snapshot._CLASSIC
        for name, _, high in fields:
            setattr(well, name, high)
    for name, _, high in game.rules.kept:
        setattr(game.rules, name, high)
    assert len(snapshot.dump(game)) <= 300 * len(wells)


@each_sample
def test_a_stored_sample_still_loads_and_plays_on(sample):
    game = snapshot.load(bytes.fromhex(sample["snapshot"]))
    assert [game.mode, game.score, game.lines] == [sample[k] for k in ("mode", "score", "lines")]
    assert game.rules.choices == sample.get("choices", game.rules.choices)
    assert insides(reload(game)) == insides(game)
    ticks(game, 5000)
    assert [game.ticks, game.pieces, list(game.board.rows[:22])] == sample["left_alone"]


@each_sample
def test_a_cut_snapshot_is_refused(sample):
    data = bytes.fromhex(sample["snapshot"])
    for length in range(0, len(data), 1 if data[0] == 1 else 3):
        with pytest.raises(ValueError, match="snapshot"):
            snapshot.load(data[:length])


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda data: b"\3" + data[1:], "version 3"),
        (lambda data: b"\2\x63" + data[2:], "number 99"),
        (lambda data: data + b"\0", "after its end"),
        (lambda data: data + bytes(600), "600 bytes"),
        (lambda data: data[:10] + b"\xff" * 99, "length"),
        (lambda data: data.hex(), "bytes"),
    ],
)
def test_a_refusal_gives_its_reason(change, reason):
    with pytest.raises(ValueError, match=reason):
        snapshot.load(change(snapshot.dump(Game())))


def plays(data, rolls):
    """False if `load` refuses the data. If it does not, the game must work."""
    try:
        game = snapshot.load(bytes(data))
    except ValueError:
        return False
    for _ in range(40):
        mash(game, rolls, [moves.UNDO, moves.FAULT])
    assert all(0 <= x < 10 and 0 <= y < 40 for x, y in game.cells())
    for figure in [*game.rules.counters, *game.rules.results, *game.rules.recorded()]:
        figure.text(figure.read(game))
    snapshot.dump(game)
    return True


@each_sample
def test_a_damaged_snapshot_is_refused_or_can_be_played(sample):
    rolls, played = random.Random(2), 0
    for _ in range(150):
        data = bytearray.fromhex(sample["snapshot"])
        data[rolls.randrange(len(data))] ^= 1 << rolls.randrange(8)
        played += plays(data, rolls)
    assert 0 < played < 150


@pytest.mark.parametrize("mode", MODES)
def test_any_value_in_any_field_is_refused_or_can_be_played(mode):
    rolls, start = random.Random(3), new_game(mode, 1)
    fields = snapshot._MODERN if isinstance(start, Game) else snapshot._CLASSIC
    if isinstance(start, Game):
        do(start, "drop next")
    cases = [(False, field) for field in fields] + [(True, field) for field in start.rules.kept]
    played = 0
    for of_the_mode, (name, low, high) in cases:
        owner = start.rules if of_the_mode else start
        right = getattr(owner, name)
        for value in low, high:
            setattr(owner, name, value)
            played += plays(snapshot.dump(start), rolls)
        setattr(owner, name, right)
    assert len(cases) < played < 2 * len(cases)
