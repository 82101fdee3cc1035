"""What every mode must do, whatever its rules."""

import random
import textwrap
from itertools import product

import pytest

from tests.core.helpers import state
from tests.core.players import mash
from tetris_core import modes, moves, snapshot
from tetris_core.modes import CATALOGUE, MODES, new_game
from tetris_desktop.replay.format import pack, unpack
from tetris_desktop.replay.playback import Playback
from tetris_desktop.replay.recorder import recording

# Saves store these, so they never change.
NUMBERS = "marathon sprint ultra dig classic blitz survival master combo zen trainer puzzle"
NUMBERS += " versus link"
TABLES = {
    "marathon": {0, 5},
    "sprint": {1, 7, 8, 9, 10, 11},
    "ultra": {2},
    "dig": {3, 6},
    "classic": {4, 12},
    "blitz": {13},
    "survival": {14, 15, 16},
    "master": {17, 18},
    "combo": {19},
    "trainer": {20},
    "versus": {21, 22, 23},
}
# A record's figures, and records from the best to the worst.
SCORES = [(900, 1, 1), (800, 9, 99)]
TIMES = [(800, 100, 999), (900, 300, 100)]
RANKINGS = {
    "marathon": (["SCORE", "LEVEL", "LINES"], SCORES),
    "sprint": (["TIME", "PIECES/SEC", "PIECES"], TIMES),
    "ultra": (["SCORE", "LINES", "PIECES/SEC"], SCORES),
    "dig": (["TIME", "PIECES/SEC", "PIECES"], TIMES),
    "classic": (["SCORE", "LEVEL", "LINES"], SCORES),
    "blitz": (["SCORE", "LEVEL", "LINES"], SCORES),
    "survival": (["TIME", "LINES", "PIECES/SEC"], [(900, 1, 1), (800, 50, 300)]),
    "master": (["GRADE", "LEVEL", "TIME"], [(9, 300, 90), (8, 500, 80), (8, 500, 90), (8, 499, 9)]),
    "combo": (["COMBO", "LINES", "TIME"], [(9, 10, 900), (8, 20, 100)]),
    "trainer": (
        ["LONGEST RUN", "PIECES/SEC", "EXTRA PRESSES"],
        [(100, 90, 0), (100, 80, 0), (99, 300, 1)],
    ),
    "versus": (["RIVAL", "TIME", "WINS"], [(5, 900, 8), (4, 100, 8), (4, 200, 8)]),
}


def every_choice(mode):
    options = modes.load(mode).options
    for values in product(*[option.values for option in options]):
        yield dict(zip([option.key for option in options], values, strict=True))


def first_and_last(mode):
    choices = list(every_choice(mode))
    return choices[:1] + choices[1:][-1:]


GAMES = [
    pytest.param(mode, choices, id="-".join([mode, *map(str, choices.values())]))
    for mode in MODES
    for choices in first_and_last(mode)
]


def test_the_modes_keep_their_numbers_and_come_in_that_order():
    numbers = [(name, number) for name, number, _, _ in CATALOGUE]
    assert numbers == [(name, number) for number, name in enumerate(NUMBERS.split())]


def test_no_two_tables_share_a_number():
    numbers = [number for mode in MODES for number in modes.load(mode).tables.values()]
    assert len(numbers) == len(set(numbers))


@pytest.mark.parametrize("mode", MODES)
def test_every_choice_has_its_table_or_the_mode_has_none(mode):
    tables = {modes.choose(mode, choices).table() for choices in every_choice(mode)}
    assert tables == TABLES.get(mode, {-1})


@pytest.mark.parametrize("mode", [mode for mode in MODES if modes.load(mode).tables])
def test_the_better_result_ranks_first(mode):
    names, records = RANKINGS[mode]
    assert [figure.name for figure in modes.choose(mode, {}).recorded()] == names
    for choices in first_and_last(mode):
        rules = modes.choose(mode, choices)
        assert len(rules.recorded()) == 3
        assert sorted(reversed(records), key=rules.sort_key) == records


@pytest.mark.parametrize("mode", MODES)
def test_a_game_given_up_at_once_has_no_result(mode):
    game = new_game(mode, 1)
    assert not game.rules.earned(game)


@pytest.mark.parametrize(("mode", "number", "group", "hint"), CATALOGUE)
def test_every_text_fits_its_place(mode, number, group, hint):
    assert 0 < len(hint) <= 20
    options = modes.load(mode).options
    assert len(options) <= 4
    for option in options:
        assert 0 < len(option.hint) <= 20
        assert max(len(option.name + option.text(value)) for value in option.values) <= 17
    for choices in every_choice(mode):
        rules = modes.choose(mode, choices)
        for text in rules.about, rules.describe():
            assert 1 <= len(textwrap.wrap(text, 20, break_on_hyphens=False)) <= 2, text
        assert len(rules.counters) <= 3
        assert max(len(figure.name) for figure in rules.counters) <= 5
        assert max(len(figure.name) for figure in [*rules.results, *rules.recorded()]) <= 13
        assert max(map(len, rules.endings)) <= 10
        assert max(map(len, new_game(mode, 1, **choices).rules.note)) <= 7


@pytest.mark.parametrize(("mode", "choices"), GAMES)
def test_a_snapshot_a_copy_and_a_replay_each_give_the_same_game(mode, choices):
    kept = []
    with recording(kept.append) as recorder:
        game = new_game(mode, -(10**40), **choices)
        recorder.watch(game)
        loaded, copied = snapshot.load(snapshot.dump(game)), game.copy()
        while game.ticks < 600 and not game.over:
            for each in game, loaded, copied:
                mash(each, random.Random(each.ticks), [moves.WIN_ROUND] * (each.ticks == 99))
            if game.ticks % 23 == 0 or game.over:
                loaded, copied = snapshot.load(snapshot.dump(loaded)), copied.copy()
                assert state(loaded) == state(copied) == state(game)
    playback = Playback(unpack(pack(kept[0])))
    while not playback.done:
        playback.frame()
    assert state(playback.game) == state(game) and game.pieces
    for figure in [*game.rules.counters, *game.rules.results, *game.rules.recorded()]:
        assert figure.text(figure.read(game))


@pytest.mark.parametrize("mode", MODES)
def test_a_games_attributes_start_it_again(mode):
    game = new_game(mode, -12, **first_and_last(mode)[-1])
    assert state(new_game(game.mode, game.seed, **game.rules.choices)) == state(game)
