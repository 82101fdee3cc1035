"""What the player keeps across power cuts, through the screens."""

import pytest

from tests.app.helpers import (
    PICO,
    booted,
    choose,
    hard_drop,
    lose,
    open_mode,
    pause,
    restart,
    screen,
    setting,
    settle,
    start,
    taps,
    top_out,
    unpainted,
    wait_until,
)
from tests.app.picture import assert_well_shows
from tests.app.reading import headings, lines, words
from tests.board_files import ROOT
from tests.store.boards import fill_tables, frame
from tetris_core import snapshot


@pytest.mark.parametrize("board", ["pygamer", PICO])
def test_a_record_outlasts_a_power_cut_as_the_game_ends(board):
    with unpainted(board, {"TETRIS_MODE": "marathon"}) as sim:
        game = sim.app.game
        while game.board.height < 17:
            hard_drop(sim)
        sim.down("down")
        wait_until(sim, lambda: game.over, 20_000, 5)
        sim.up("down")
        restart(sim)
        assert sim.app.save.records(0) == [("AAA", game.score, 1, 0)]


def test_a_record_leads_straight_to_initials_which_the_next_one_starts_from():
    with unpainted(PICO) as sim:
        taps(sim, "rotate")
        top_out(sim)
        sim.run(1500)
        score = sim.app.game.score
        assert (headings(sim), sim.nvm_writes) == (["NEW BEST", f"No. 1: {score}"], 1)
        taps(sim, "right a a left left")
        assert words(sim)[0] == "B A 9"
        taps(sim, "a")
        assert screen(sim) == "results"
        restart(sim)
        taps(sim, "rotate")
        top_out(sim)
        sim.run(1500)
        assert (headings(sim), words(sim)[0]) == (["RECORD", f"No. 2: {score}"], "B A 9")
        restart(sim)  # without signing
        choose(sim, "MARATHON")
        assert f"RECORDS {score}" in lines(sim)
        choose(sim, "RECORDS")
        beside = "LEVEL 1 LINES 0"
        assert lines(sim) == [f"1 BA9 {score}", beside, f"2 BA9 {score}", beside, "MARATHON 150"]


def test_initials_go_to_the_new_record_alone_and_b_goes_back_a_letter():
    with unpainted() as sim:
        sim.app.save.add_record(0, 0, "TOP", 9999)
        sim.app.save.add_record(0, 1, "LOW", 1)
        taps(sim, "a")
        top_out(sim)
        sim.run(1500)
        taps(sim, "a down b up up a a")
        sim.tap("right", 560, 500)  # held, it runs on
        taps(sim, "start")
        restart(sim)
        assert [record[0] for record in sim.app.save.records(0)] == ["TOP", "9BF", "LOW"]


def test_a_lost_race_is_no_record():
    with unpainted(toml={"TETRIS_MODE": "sprint"}) as sim:
        lose(sim)
        assert (headings(sim), sim.nvm_writes) == (["GAME OVER"], 0)


def test_a_game_outside_the_top_five_writes_nothing():
    with unpainted(PICO, {"TETRIS_MODE": "marathon"}, stride_ms=16) as sim:
        for _ in range(7):
            lose(sim)
            taps(sim, "a")
        assert (len(sim.app.save.records(0)), sim.nvm_writes) == (5, 5)


def test_a_table_of_times_shows_pieces_a_second():
    with unpainted() as sim:
        sim.app.save.add_record(7, 0, "ABC", 3750, 163, 102)
        choose(sim, "SPRINT", "RECORDS")
        assert lines(sim)[0] == "None yet"
        taps(sim, "a")
        choose(sim, "LINES", "RECORDS")
        assert lines(sim) == ["1 ABC 1:02.50", "PPS 1.63 PCS 102", "SPRINT 20 ON"]


def test_the_first_releases_save_opens_with_its_records_and_its_game():
    with unpainted(PICO, nvm=bytearray((ROOT / "tests/data/save-v1.nvm").read_bytes())) as sim:
        name, score = sim.app.save.records(0)[0][:2]
        choose(sim, "MARATHON")
        if "LINES ENDLESS" in lines(sim):
            choose(sim, "LINES")
        choose(sim, "RECORDS")
        assert lines(sim)[0] == f"1 {name} {score}" and "LEVEL 0 LINES 0" not in lines(sim)


def test_a_suspended_game_continues_exactly_after_power_off_on_an_esp32():
    with booted("deshipu_ugame_s3") as sim:
        start(sim, "dig")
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
        assert_well_shows(sim, sim.app.game)


def test_a_suspended_game_is_kept_until_it_ends():
    with unpainted() as sim:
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
        assert "A: CONTINUE" not in words(sim)


def test_a_game_is_suspended_beside_thirty_full_tables():
    with unpainted("pygamer") as sim:
        fill_tables(sim.app.save)
        start(sim, "versus")
        while sim.app.game.board.height < 16:
            hard_drop(sim)
        pause(sim)
        state = snapshot.dump(sim.app.game)
        choose(sim, "SUSPEND")
        assert "Safe to switch off" in words(sim)
        restart(sim)
        taps(sim, "a")
        assert (snapshot.dump(sim.app.game), len(sim.app.save.records(29))) == (state, 5)


def test_a_save_that_cannot_fit_is_reported_and_play_goes_on():
    with unpainted() as sim:
        for record in range(5 * 200):
            sim.app.save.add_record(30 + record // 5, 0, "AAA", 999_999_999, 999_999, 999_999)
        taps(sim, "a up start")
        choose(sim, "SUSPEND")
        assert "Save is full" in words(sim)
        taps(sim, "a")
        settle(sim)
        assert sim.app.game.pieces == 1
        top_out(sim)
        sim.run(1500)
        assert "Save is full" in words(sim)


def test_a_damaged_suspended_game_is_named_and_dropped():
    with unpainted() as sim:
        sim.app.save.keep_game(0, b"\x02 not a game")
        sim.app.store()
        restart(sim)
        taps(sim, "a")
        assert {"That game is damaged", "A: MARATHON"} <= set(words(sim))


def newer_nvm():
    return bytearray((b"\xff" * 512 + frame(9, 9, b"anything")).ljust(4096, b"\xff"))


def saved_nvm():
    with unpainted(PICO) as sim:
        choose(sim, "SETTINGS", "SOUND", "MUSIC", "BACK", "SOUND", "MUSIC", "BACK")
        return sim.nvm


def test_a_damaged_save_falls_back_and_says_so_once():
    nvm = saved_nvm()
    nvm[len(nvm.rstrip(b"\xff")) - 6] ^= 1
    with unpainted(PICO, nvm=nvm) as sim:
        assert "damaged" in " ".join(headings(sim))
        assert setting(sim, "music") == 4
        choose(sim, "OK")
        restart(sim)
        assert (screen(sim), setting(sim, "music")) == ("title", 4)


def said_after_a_record(sim):
    """The words on the initials and results screens."""
    taps(sim, "a")
    top_out(sim)
    sim.run(1500)
    said = words(sim)
    taps(sim, "a a a")
    return said + words(sim)


@pytest.mark.parametrize(("answer", "kept"), [("KEEP IT", True), ("ERASE IT", False)])
def test_a_newer_save_is_overwritten_only_if_the_player_agrees(answer, kept):
    with unpainted(PICO, nvm=newer_nvm()) as sim:
        choose(sim, answer)
        said = said_after_a_record(sim)
        assert (sim.nvm == newer_nvm()) == kept
        assert ("Save is too new" in said) == kept


def test_a_board_without_nvm_plays_and_says_that_it_cannot_save():
    with unpainted(PICO, nvm=bytearray()) as sim:
        assert "No memory for saves" in words(sim)
        taps(sim, "a")
        pause(sim)
        choose(sim, "SUSPEND")
        assert {"ROTATE: CONTINUE", "No memory for saves"} <= set(words(sim))


def test_zens_page_offers_no_records():
    with unpainted() as sim:
        open_mode(sim, "zen")
        assert lines(sim)[:-1] == ["PLAY", "GRAVITY OFF", "BACK"]
