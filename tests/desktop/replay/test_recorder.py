"""Recording: a replay makes the very same game again."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.desktop.replay.games import TICK, drops, record
from tetris_core import modes, moves, snapshot
from tetris_core.game import SONIC
from tetris_desktop.replay import format
from tetris_desktop.replay.format import Move, pack, unpack
from tetris_desktop.replay.playback import Playback, outcome
from tetris_desktop.replay.recorder import recording

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)
HELD = moves.HELD
EVERY_KIND = [*range(14), moves.RECEIVE + 1, moves.RECEIVE + 47, HELD, HELD + 5, HELD + SONIC]


def played_again(replay):
    playback = Playback(unpack(pack(replay)))
    while not playback.done:
        playback.frame()
    return snapshot.dump(playback.game)


@seeded
@given(
    st.sampled_from(["marathon", "dig", "zen", "trainer", "link"]),
    st.lists(st.tuples(st.sampled_from(EVERY_KIND), st.integers(0, 40)), min_size=20),
)
def test_a_modern_game_comes_back_in_every_detail(mode, made):
    game, replay = record([step for move, wait in made for step in [move, *[TICK] * wait]], mode)
    assert played_again(replay) == snapshot.dump(game)


@seeded
@given(st.integers(0, 19), st.lists(st.tuples(st.integers(0, 31), st.integers(1, 60)), min_size=10))
def test_a_classic_game_comes_back_in_every_detail(level, holds):
    steps = [step for buttons, ticks in holds for step in [HELD + buttons, *[TICK] * ticks]]
    game, replay = record(steps, "classic", level=level, length=25, height=level % 6)
    assert played_again(replay) == snapshot.dump(game)


@pytest.mark.parametrize("mode", ["versus", "zen", "trainer"])
def test_an_excerpt_from_any_frame_ends_on_the_same_game(mode):
    steps = [*drops(2), moves.UNDO, moves.LEFT, *[TICK] * 90] * 3 + [moves.CW]
    game, replay = record(steps, mode)
    for first in 0, 10, 11, 150, replay.result.ticks:
        whole = Playback(replay)
        whole.skip_to(first)
        excerpt = whole.excerpt(replay.result.ticks)
        assert whole.finish() == replay.result and excerpt.game.ticks == first
        while not excerpt.done:
            excerpt.frame()
        assert snapshot.dump(excerpt.game) == snapshot.dump(game)


def test_moves_that_do_nothing_take_no_room():
    _, replay = record([TICK] + [moves.LEFT, HELD, moves.UNDO] * 50, seed=2)
    assert replay.moves == [Move(1, moves.LEFT)] * 3


def test_recording_changes_nothing_but_the_listener():
    with recording(list().append) as recorder:
        game = modes.new_game("sprint", 1)
        before = dict(vars(game))
        recorder.watch(game)
        assert [name for name, value in vars(game).items() if value is not before[name]] == [
            "listener"
        ]
    assert vars(game) == before


def test_a_game_is_handed_over_once_at_the_first_poll_after_its_end():
    kept = []
    with recording(kept.append) as recorder:
        game = modes.new_game("marathon", 1, level=20)
        recorder.watch(game)
        while not game.over:
            recorder.poll()
            assert not kept
            game.tick()
        recorder.poll()
        assert len(kept) == 1
    assert [replay.result.ending for replay in kept] == [1]


def test_the_next_game_hands_over_the_last_which_is_then_not_heard():
    kept = []
    with recording(kept.append) as recorder:
        first = modes.new_game("dig", 1)
        recorder.watch(first)
        first.play(moves.DROP)
        recorder.watch(modes.new_game("zen", 1))
        first.play(HELD + 1)
    assert [(replay.mode, replay.moves) for replay in kept] == [("dig", [(0, 6)]), ("zen", [])]


def test_ctrl_c_in_the_middle_of_a_move_leaves_a_good_replay():
    def interrupt(*_):
        raise KeyboardInterrupt

    kept = []
    with pytest.raises(KeyboardInterrupt), recording(kept.append) as recorder:
        game = modes.new_game("sprint", 1)
        recorder.watch(game)
        game.board.place = interrupt
        game.play(moves.DROP)
    assert game.pieces == 1 and kept[0].result.pieces == 0
    assert outcome(kept[0]) == kept[0].result


@pytest.mark.parametrize(("limit", "most"), [("MAX_TICKS", 25), ("MAX_MOVES", 3)])
def test_a_game_past_a_limit_is_kept_up_to_it(monkeypatch, limit, most):
    monkeypatch.setattr(format, limit, most)
    game, replay = record(drops(5))
    assert (game.pieces, replay.result.pieces) == (5, 3)
    assert outcome(unpack(pack(replay))) == replay.result
