"""What the panel shows in play, and how many pixels that takes."""

from importlib import import_module

import pytest

from tests.app.helpers import PICO, SIZES, booted, hard_drop, lose, playing, show, taps, words
from tests.app.picture import assert_panel_matches_game, settle
from tetris_core import Board, Game

QUAD = "JJJJ.LLLLL " * 4
TALL = "SZSZ.ZSZSZ ZSZS.SZSZ. " * 6 + QUAD


def check(sim):
    settle(sim)
    sim.run(2)
    assert_panel_matches_game(sim)


@pytest.mark.parametrize("theme", range(3))
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_panel_follows_a_clear_on_every_size_in_every_theme(size, theme):
    board, toml = SIZES[size]
    with playing("ITO", TALL, board, toml, theme=theme) as sim:
        check(sim)
        taps(sim, "a left")
        hard_drop(sim)
        check(sim)
        assert sim.app.game.lines == 4
        assert "TETRIS" in words(sim)


@pytest.mark.parametrize("board", ["pygamer", "pybadge", PICO])
def test_a_whole_game_from_title_to_game_over(board):
    with booted(board) as sim:
        taps(sim, "a")
        moves = ["left left left", "a right right", "", "right right right right", "a a left"]
        while sim.app.playing:
            for button in moves[sim.app.game.pieces % 5].split():
                taps(sim, button)
                check(sim)
            hard_drop(sim)
        lose(sim)
        assert sim.app.game.pieces > 15
        assert str(sim.app.game.score) in words(sim)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_largest_score_fits(size):
    with booted(*SIZES[size]) as sim:
        game = Game(1)
        game.score, game.lines = 999_999_990, 99_999
        show(sim, game)
        hard_drop(sim)
        check(sim)
        assert game.score == 999_999_999
        assert sim.app.screen.stage.counters.all[0].columns == 9
        lose(sim)
        assert "999999999" in words(sim)


def test_without_ghost_and_with_two_previews():
    with playing(ghost=0, previews=2) as sim:
        taps(sim, "left select")
        check(sim)
        assert len(sim.app.screen.stage.previews.coming) == 2


@pytest.mark.parametrize(
    ("pieces", "rows", "moves", "call_outs"),
    [
        ("I", QUAD, "b up", ["TETRIS", "PERFECT", ""]),
        ("II", QUAD * 2 + "#.########", "b up wait b up", ["TETRIS", "B-TO-B", "COMBO 1"]),
        ("T", "####...... ###...#### ####.#####", "a sonic a up", ["T-SPIN", "DOUBLE", ""]),
        ("O", "", "up", ["", "", ""]),
    ],
)
def test_call_outs_name_the_clear_and_then_go(pieces, rows, moves, call_outs):
    with playing(pieces, rows) as sim:
        for move in moves.split():
            if move == "sonic":
                sim.tap("down", 1000, 20)
            elif move == "wait":
                settle(sim)
            else:
                taps(sim, move)
        assert words(sim)[-3:] == call_outs
        sim.run(2000)
        assert words(sim)[-3:] == ["", "", ""]


def test_a_stack_near_the_top_warns_and_hurries_the_music():
    with playing("OI", "#........# " * 4 + "#...##...# " * 14) as sim:
        assert ("DANGER!" in words(sim), sim.app.sound.hurry) == (True, True)
        check(sim)
        show(sim, Game(1, 1, Board.from_rows(["#........#"] * 15)))
        assert ("DANGER!" in words(sim), sim.app.sound.hurry) == (False, False)


@pytest.mark.parametrize(("flashes", "lights"), [(1, 1), (1, 0), (0, 1)])
def test_a_clear_flashes_and_pulses_the_lights_unless_told_not_to(flashes, lights):
    with playing("I", QUAD, flashes=flashes, lights=lights) as sim:
        taps(sim, "b")
        sim.tap("up", 20, 0)
        white, glow = 0, 0
        for _ in range(50):
            sim.run(10)
            white += sim.image().getpixel((64, 123)) == (255, 255, 255)
            glow = max(glow, *sim.neopixels[0])
        assert (white > 0, glow > 0) == (flashes, flashes and lights)
        assert glow < 32
        assert sim.neopixels[0] == (0, 0, 0)


def test_the_pattern_theme_tells_pieces_apart_without_colour():
    with booted():
        art, theme = import_module("tetris_app.art"), import_module("tetris_app.theme").Theme(1)
        sheet = art.well_sheet(theme, 6)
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


def test_a_quiet_frame_sends_nothing():
    with playing() as sim:
        before = sim.panel.pixels
        sim.run(800)
        assert sim.panel.pixels == before


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_painting_between_two_button_reads_is_one_short_slice(size):
    board, toml = SIZES[size]
    with playing("ITO", TALL, board, toml) as sim:
        sim.most_pixels_between_reads = 0
        taps(sim, "a left")
        hard_drop(sim)
        sim.run(900)
        assert sim.app.game.lines >= 4
        assert 0 < sim.most_pixels_between_reads <= (650 if min(size) < 240 else 1000)


def test_the_clock_keeps_60_hz_across_the_wrap_of_ticks_ms():
    with booted(toml={"TETRIS_MODE": "sprint"}, ticks_ms=(1 << 29) - 3000) as sim:
        ticks, x = sim.app.game.ticks, sim.app.game.x
        for _ in range(50):
            sim.tap("left", 40, 60)
            sim.tap("right", 40, 60)
        assert (sim.app.game.ticks - ticks, sim.app.game.x) == (pytest.approx(600, abs=1), x)
