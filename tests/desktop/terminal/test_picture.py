"""The game's screens as text."""

from textwrap import dedent

import pytest

from tests.app import reading
from tests.app.helpers import OLED, PICO, SOLO_MODES, booted, choose, lose, open_mode, playing, taps
from tetris_desktop.hands import Hands
from tetris_desktop.session import Session
from tetris_desktop.terminal import canvas, picture


def shown(sim, width=canvas.WIDTH):
    drawn = picture.draw(Session(sim, Hands(sim), sim.run))
    rows = range(canvas.HEIGHT)
    return ["".join(drawn.get((x, y), " ")[0] for x in range(width)).rstrip() for y in rows]


def assert_says_all_that_the_panel_does(sim):
    text = "\n".join(shown(sim))
    for words in reading.words(sim) + reading.headings(sim):
        drawn = {}
        canvas.put(drawn, 0, 0, words.strip())
        assert "".join(character for character, _ in drawn.values()) in text, text


def test_a_game_with_its_hold_previews_ghost_counters_and_call_out():
    with playing("ITSJOLZI", "###....###") as sim:
        sim.tap("up", then_ms=500)
        sim.tap("select")
        assert "\n".join(shown(sim)) + "\n" == dedent("""\
                               [][]
        HOLD          | . . .[][] . . . . .|  NEXT       Left
                      | . . . . . . . . . .|               Left, A
          ::          | . . . . . . . . . .|  []         Right
        ::::::        | . . . . . . . . . .|  [][][]       Right, D
                      | . . . . . . . . . .|             Soft drop
                      | . . . . . . . . . .|  [][]         Down, S
        SCORE         | . . . . . . . . . .|  [][]       Hard drop
                938   | . . . . . . . . . .|               Space
        LEVEL         | . . . . . . . . . .|      []     Turn
                  1   | . . . . . . . . . .|  [][][]       Up, X, W
        LINES         | . . . . . . . . . .|             Turn back
                  1   | . . . . . . . . . .|  [][]         Z
        BEST          | . . . . . . . . . .|    [][]     Hold
                  -   | . . . . . . . . . .|               C
                      | . . . . . . . . . .|  [][][][]   Pause
                      | . . . . . . . . . .|               Esc, P
                      | . . . . . . . . . .|             Quit
          PERFECT     | . . . . . . . . . .|               Q
                      | . . . .:::: . . . .|
                      | . . .:::: . . . . .|
                      +----- MARATHON -----+
        """)


@pytest.mark.parametrize("mode", SOLO_MODES)
def test_every_mode_shows_its_piece_and_the_boards_own_counters(mode):
    with booted("pygamer", {"TETRIS_MODE": mode}) as sim:
        lines, game = shown(sim), sim.app.game
        assert f"- {mode.upper()} -" in lines[-1]
        assert {lines[20 - y][15 + 2 * x :][:2] for x, y in game.cells()} == {"[]"}
        names = [line[:14].strip() for line in lines]
        assert all(figure.name in names for figure in game.rules.counters[:2])


def test_versus_shows_the_rivals_well_and_the_rows_on_their_way():
    with booted("pygamer", {"TETRIS_MODE": "versus"}) as sim:
        sim.app.game.rules.opponent.rise(2)
        sim.app.game.receive(3)
        sim.run(100)
        lines = shown(sim)
        assert [line[14] for line in lines[17:21]] == [*"|!!!"]
        assert [line[49:].count("#") for line in lines[19:21]] == [9, 9] and "RIVAL" in lines[21]


@pytest.mark.parametrize("board, toml", [("pygamer", {}), ("ugame22", {}), (PICO, OLED)])
def test_every_word_of_a_page_is_shown_whole(board, toml):
    with booted(board, toml) as sim:
        steps = [lambda name=name: choose(sim, name) for name in ("SETTINGS", "HANDLING")]
        steps += [lambda: choose(sim, "BACK", "BACK"), lambda: open_mode(sim, "marathon")]
        steps += [lambda: (choose(sim, "PLAY"), lose(sim)), lambda: choose(sim, "MENU", "RECORDS")]
        for step in [lambda: None, *steps]:
            step()
            assert_says_all_that_the_panel_does(sim)


def test_a_pause_hides_the_well_and_the_keys_are_those_of_a_menu():
    with playing() as sim:
        taps(sim, "start")
        text = "\n".join(shown(sim))
        assert ">CONTINUE" in text and "Choose" in text and "[]" not in text
