"""The words and figures beside the well, the pixels that play takes, and its clock."""

from importlib import import_module

import pytest

from tests.app.helpers import (
    PICO,
    SIZES,
    booted,
    hard_drop,
    lose,
    marathon,
    playing,
    restart,
    settle,
    show,
    start,
    taps,
)
from tests.app.picture import assert_well_shows, grids, well
from tests.app.reading import counter, lines, words

QUAD = "JJJJ.LLLLL " * 4
TALL = "SZSZ.ZSZSZ ZSZS.SZSZ. " * 6 + QUAD
DAY_MS = 24 * 60 * 60 * 1000


@pytest.mark.parametrize("board", ["pygamer", "pybadge", PICO])
def test_a_whole_game_from_title_to_game_over(board):
    with booted(board) as sim:
        taps(sim, "a")
        moves = ["left left left", "a right right", "", "right right right right", "a a left"]
        while sim.app.playing:
            for button in moves[sim.app.game.pieces % 5].split():
                taps(sim, button)
                settle(sim)
                assert_well_shows(sim, sim.app.game)
            hard_drop(sim)
        lose(sim)
        assert sim.app.game.pieces > 15
        assert f"SCORE {sim.app.game.score}" in lines(sim)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_largest_score_fits_and_is_whole_in_the_results(size):
    with booted(*SIZES[size]) as sim:
        game = marathon()
        game.score, game.lines = 999_999_990, 99_999
        show(sim, game)
        hard_drop(sim)
        assert game.score == 999_999_999
        assert counter(sim, "SCORE") in ("999999999", "999999K", "999M")
        lose(sim)
        assert "SCORE 999999999" in lines(sim)


@pytest.mark.parametrize(
    ("score", "shown"), [(0, "0"), (9_999_999, "9999999"), (10_000_000, "10000K")]
)
def test_a_score_loses_digits_only_when_it_must(score, shown):
    with playing() as sim:
        sim.app.game.score = score
        sim.run(40)
        assert counter(sim, "SCORE") == shown


@pytest.mark.parametrize(("ticks", "shown"), [(3732, "1:02.2"), (45_276, "12:34.6")])
def test_the_clock_shows_minutes_seconds_and_tenths(ticks, shown):
    with booted(toml={"TETRIS_MODE": "sprint"}) as sim:
        sim.app.game.ticks = ticks
        sim.run(40)
        assert (counter(sim, "TIME"), counter(sim, "LEFT")) == (shown, "40")


@pytest.mark.parametrize(("wait_ms", "pace"), [(500, "-1.5"), (3000, "+1.0")])
def test_sprint_shows_the_best_time_and_the_pace_against_it(wait_ms, pace):
    with booted() as sim:
        sim.app.save.add_record(1, 0, "ABC", 80 * 60)  # a line every two seconds
        start(sim, "sprint")
        sim.run(wait_ms - 70)
        assert (counter(sim, "PACE"), counter(sim, "BEST")) == (pace, "1:20.0")


def test_the_best_score_is_beside_the_well_after_a_power_cycle():
    with booted(toml={"TETRIS_MODE": "marathon"}) as sim:
        assert counter(sim, "BEST") == "-"
        lose(sim)
        score = sim.app.game.score
        restart(sim)
        assert counter(sim, "BEST") == str(score)


def test_a_stack_near_the_top_warns_and_hurries_the_music():
    with playing("OI", "#........# " * 4 + "#...##...# " * 12) as sim:
        assert ("DANGER!" in words(sim), sim.app.sound.urgent) == (True, True)
        assert well(sim)[0] == "////OO////"
        show(sim, marathon("O", "#........# " * 15))
        assert ("DANGER!" in words(sim), sim.app.sound.urgent) == (False, False)
        assert well(sim)[0] == "....OO...."


def test_the_warning_comes_and_goes_with_the_stack():
    with playing("OIO", "...#...... " * 10 + "...#..#... " + "#####.#### " * 4) as sim:
        taps(sim, "left")
        hard_drop(sim)
        assert ("DANGER!" in words(sim), sim.app.sound.urgent) == (True, True)
        taps(sim, "a")
        hard_drop(sim)
        sim.run(2000)
        assert sim.app.game.lines == 4
        assert ("DANGER!" in words(sim), sim.app.sound.urgent) == (False, False)
        assert "/" not in well(sim)[0]


def test_the_pattern_theme_tells_pieces_apart_without_colour():
    with booted():
        theme = import_module("tetris_app.ui.theme").Theme(1)
        art = import_module("tetris_app.play.art")
        sheet = art.draw_well_sheet(theme, theme.blank_well_sheet(6))
        shapes = {
            tuple(sheet[x, 6 * kind + y] % 4 for x in range(6) for y in range(6))
            for kind in range(1, 9)
        }
        faces = [theme.palette[8 + 4 * kind] for kind in range(1, 8)]
        greys = sorted(0.3 * (c >> 16) + 0.59 * (c >> 8 & 255) + 0.11 * (c & 255) for c in faces)
        assert len(shapes) == 8
        assert min(b - a for a, b in zip(greys, greys[1:], strict=False)) > 12


@pytest.mark.parametrize(
    ("piece", "button", "cells"), [("T", "left", 8), ("I", "left", 4), ("T", "a", 6), ("O", "a", 0)]
)
def test_an_action_sends_only_the_cells_of_the_piece_and_ghost_that_changed(piece, button, cells):
    with playing(piece) as sim:
        before = sim.panel.pixels
        taps(sim, button)
        assert sim.panel.pixels - before == 36 * cells


def test_a_move_is_on_the_panel_without_waiting_for_a_frame():
    with playing("O") as sim:
        for x in 3, 2, 1, 0:
            sim.tap("left", 3, 0)
            assert well(sim)[1].index("O") == x
            sim.run(41)


def test_the_ghost_follows_a_move_before_a_frame_that_is_due():
    with playing("O") as sim:
        screen, ghosts = sim.app.screen, []
        press, tick = screen.press, screen.tick

        def slow_press(button):
            press(button)
            sim._machine.clock._first_ticks += 20
            sim.app.buttons.when += 20
            screen.tick = watched_tick

        def watched_tick():
            ghosts.append(well(sim)[-1])
            tick()

        screen.press = slow_press
        taps(sim, "left")
        assert ghosts[0] == "...::....."


def test_a_quiet_frame_sends_nothing():
    with playing() as sim:
        before = sim.panel.pixels
        sim.run(800)
        assert sim.panel.pixels == before


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_painting_between_two_button_reads_is_one_short_slice(size):
    with playing("ITO", TALL, *SIZES[size]) as sim:
        sim.most_pixels_between_reads = 0
        taps(sim, "a left")
        hard_drop(sim)
        sim.run(900)
        assert sim.app.game.lines >= 4
        cell = grids(sim, 10, 21)[0].width // 10  # a move paints its eight cells in one go
        assert 0 < sim.most_pixels_between_reads <= max(650, 8 * cell * cell)


def test_the_clock_keeps_60_hz_across_the_wrap_of_ticks_ms():
    with booted(toml={"TETRIS_MODE": "sprint"}, ticks_ms=(1 << 29) - 3000) as sim:
        ticks, x = sim.app.game.ticks, sim.app.game.x
        for _ in range(50):
            sim.tap("left", 40, 60)
            sim.tap("right", 40, 60)
        assert (sim.app.game.ticks - ticks, sim.app.game.x) == (pytest.approx(600, abs=1), x)


@pytest.mark.parametrize("jump_ms", [2000, 3 * DAY_MS, 5 * DAY_MS, -2000])
def test_after_a_stall_or_a_jump_of_the_clock_only_a_few_frames_are_made_up(jump_ms):
    with playing("O") as sim:
        game = sim.app.game
        ticks = game.ticks
        sim._machine.clock._first_ticks += jump_ms
        sim.run(500)
        assert 29 <= game.ticks - ticks <= 36
        sim.tap("left", 400)
        assert game.x == 0
