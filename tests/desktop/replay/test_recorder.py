"""Recording: a replay makes the very same game again."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.desktop.replay.games import drops, record
from tetris_core import Game, modes, snapshot
from tetris_desktop.replay import format
from tetris_desktop.replay.format import CALLS, pack, unpack
from tetris_desktop.replay.playback import Playback, outcome
from tetris_desktop.replay.recorder import Recorder, recording

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
SOFT_DROPS = [("soft_drop",), ("soft_drop", 0), ("soft_drop", 5), ("soft_drop", 10**9)]


def played_again(replay):
    playback = Playback(unpack(pack(replay)))
    while not playback.done:
        playback.frame()
    return snapshot.dump(playback.game)


@seeded
@given(
    st.sampled_from([("marathon", 15, 0), ("sprint", 1, 40), ("ultra", 1, 120), ("dig", 1, 18)]),
    st.lists(st.tuples(st.sampled_from([*CALLS, *SOFT_DROPS]), st.integers(0, 40)), min_size=20),
)
def test_a_modern_game_comes_back_in_every_detail(rules, moves):
    calls = [call for move, wait in moves for call in [move, *[("tick",)] * wait]]
    game, replay = record(calls, rules[0], 3, *rules[1:])
    if game.over:  # The recording ends with the game, and a later soft drop is no part of it.
        assert outcome(replay) == format.result_of(game)
    else:
        assert played_again(replay) == snapshot.dump(game)


@seeded
@given(st.integers(0, 19), st.lists(st.tuples(st.integers(0, 31), st.integers(1, 60)), min_size=10))
def test_a_classic_game_comes_back_in_every_detail(level, holds):
    calls = [("tick", buttons) for buttons, ticks in holds for _ in range(ticks)]
    game, replay = record(calls, "classic", 3, level)
    assert played_again(replay) == snapshot.dump(game)


def test_moves_that_do_nothing_take_no_room():
    _, replay = record([("shift", -1)] * 50 + [("soft_drop", 0)] * 50, seed=2)
    assert len(replay.moves) == 3


def test_a_move_that_uses_another_is_recorded_once():
    class Stepping(Game):
        def hard_drop(self):
            while self.step_down():
                pass
            return super().hard_drop()

    game, kept = Stepping(), []
    recorder = Recorder(game, kept.append)
    game.hard_drop()
    recorder.stop()
    assert [CALLS[move.number] for move in kept[0].moves] == [("hard_drop",)]


def test_resumed_and_demo_games_have_no_replay():
    suspended, kept = snapshot.dump(modes.new_game("dig", 1)), []
    with recording(kept.append):
        snapshot.load(suspended).hard_drop()
        Game(1).hard_drop()
    assert kept == []


def test_a_game_is_handed_over_as_soon_as_it_ends():
    kept = []
    with recording(kept.append):
        game = modes.new_game("dig", 1, None, 18)
        while not game.over:
            game.hard_drop(), game.tick()
        assert len(kept) == 1
    assert len(kept) == 1


def test_ctrl_c_in_the_middle_of_a_move_leaves_a_good_replay():
    def interrupt(*_):
        raise KeyboardInterrupt

    kept = []
    with pytest.raises(KeyboardInterrupt), recording(kept.append):
        game = modes.new_game("sprint", 1)
        game.board.place = interrupt
        game.hard_drop()
    assert game.pieces == 1 and kept[0].result.pieces == 0
    assert outcome(kept[0]) == kept[0].result


@pytest.mark.parametrize(("limit", "most"), [("MAX_TICKS", 25), ("MAX_MOVES", 3)])
def test_a_game_past_a_limit_is_kept_up_to_it(monkeypatch, limit, most):
    monkeypatch.setattr(format, limit, most)
    game, replay = record(drops(5))
    assert (game.pieces, replay.result.pieces) == (5, 3)
    assert outcome(unpack(pack(replay))) == replay.result
