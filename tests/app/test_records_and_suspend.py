"""What the player keeps across power cuts, through the screens."""

import pytest

from tests.app.helpers import (
    PICO,
    booted,
    choose,
    hard_drop,
    headings,
    lose,
    pause,
    point_at,
    setting,
    taps,
    words,
)
from tests.app.picture import assert_panel_matches_game, settle
from tests.store.boards import frame
from tetris_core import snapshot


def restart(sim):
    sim.power_cycle()
    sim.start()
    sim.run(60)


def test_a_record_is_saved_at_once_and_can_then_be_signed():
    with booted(PICO) as sim:
        taps(sim, "rotate")
        lose(sim)
        score = sim.app.game.score
        assert (headings(sim), sim.nvm_writes) == (["NEW BEST"], 1)
        choose(sim, "NAME", "FIRST")
        point_at(sim, "THIRD")
        taps(sim, "left left")
        choose(sim, "DONE")
        restart(sim)
        choose(sim, "MARATHON")
        rows = [line.split() for line in words(sim) if line[:2] in ("1 ", "2 ")]
        assert rows == [["1", "BA9", str(score)], ["2", "...", "-"]]


def test_a_lost_race_is_no_record():
    with booted(toml={"TETRIS_MODE": "sprint"}) as sim:
        lose(sim)
        assert (headings(sim), sim.nvm_writes) == (["GAME OVER"], 0)


def test_a_game_outside_the_top_five_writes_nothing():
    with booted(toml={"TETRIS_MODE": "marathon"}) as sim:
        for _ in range(7):
            lose(sim)
            taps(sim, "a")
        assert (len(sim.app.save.records(0)), sim.nvm_writes) == (5, 5)


@pytest.mark.parametrize("board", ["pygamer", PICO, "deshipu_ugame_s3"])
@pytest.mark.parametrize("mode", ["MARATHON", "DIG", "CLASSIC"])
def test_a_suspended_game_continues_exactly_after_power_off(board, mode):
    with booted(board) as sim:
        choose(sim, mode, "PLAY")
        taps(sim, "left a")
        hard_drop(sim)
        sim.run(2500)
        pause(sim)
        state = snapshot.dump(sim.app.game)
        choose(sim, "SUSPEND")
        assert "Safe to switch off" in words(sim)
        restart(sim)
        taps(sim, "a")
        assert snapshot.dump(sim.app.game) == state
        settle(sim)
        sim.run(5)
        assert_panel_matches_game(sim)


def test_a_suspended_game_is_kept_until_it_ends():
    with booted() as sim:
        taps(sim, "a start")
        choose(sim, "SUSPEND", "SPRINT", "PLAY")
        lose(sim)
        for _ in range(2):  # the first time, the power goes in the middle of it
            restart(sim)
            assert "A: CONTINUE" in words(sim)
            taps(sim, "a")
            settle(sim)
        lose(sim)
        restart(sim)
        assert "A: SPRINT" in words(sim)


def newer_nvm():
    return bytearray((b"\xff" * 512 + frame(2, 9, b"anything")).ljust(4096, b"\xff"))


def saved_nvm():
    with booted(PICO) as sim:
        choose(sim, "SETTINGS", "SOUND", "MUSIC", "BACK", "SOUND", "MUSIC", "BACK")
        return sim.nvm


def test_a_damaged_save_falls_back_and_says_so_once():
    nvm = saved_nvm()
    nvm[len(nvm.rstrip(b"\xff")) - 6] ^= 1
    with booted(PICO, nvm=nvm) as sim:
        assert "damaged" in " ".join(headings(sim))
        assert setting(sim, "music") == 4
        choose(sim, "OK")
        restart(sim)
        assert (sim.app.screen.name, setting(sim, "music")) == ("title", 4)


@pytest.mark.parametrize(("answer", "kept"), [("KEEP IT", True), ("ERASE IT", False)])
def test_a_newer_save_is_overwritten_only_if_the_player_agrees(answer, kept):
    with booted(PICO, nvm=newer_nvm()) as sim:
        choose(sim, answer)
        taps(sim, "a")
        lose(sim)
        assert (sim.nvm == newer_nvm()) == kept
        assert ("Saving is off" in words(sim)) == kept


def test_a_board_without_nvm_plays_and_says_that_it_cannot_save():
    with booted(PICO, nvm=bytearray()) as sim:
        assert "Board cannot save" in words(sim)
        taps(sim, "a")
        lose(sim)
        assert "Board cannot save" in words(sim)
