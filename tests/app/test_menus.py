"""Menus and settings, worked with down and A alone, as on four buttons."""

import pytest

from tests.app.helpers import (
    OLED,
    PICO,
    SOLO_MODES,
    booted,
    choose,
    lose,
    open_mode,
    overhear,
    pause,
    playing,
    point_at,
    restart,
    screen,
    setting,
    settle,
    start,
    taps,
    unpainted,
    wait_until,
)
from tests.app.picture import assert_well_shows, drawn, previews, well
from tests.app.reading import cursor, headings, lines, words
from tetris_core import modes


def test_the_main_menu_lists_two_modes_and_groups_the_rest():
    with unpainted() as sim:
        taps(sim, "b")
        assert [line.strip() for line in lines(sim)] == [
            *"MARATHON SPRINT ARCADE CHALLENGE PRACTICE BATTLE SETTINGS BACK".split(),
            "Faster each 10 lines",
        ]
        taps(sim, "up")
        assert (cursor(sim), lines(sim)[-1]) == ("BACK", "Title and controls")
        taps(sim, "down")
        assert cursor(sim) == "MARATHON"


def test_every_mode_has_a_page_that_explains_it_and_leads_back_to_its_row():
    with unpainted(PICO) as sim:
        for mode in modes.MODES:
            open_mode(sim, mode)
            heading, *prose = headings(sim)
            assert (heading, cursor(sim)) == (mode.upper(), "PLAY")
            assert " ".join(prose) == modes.choose(mode, {}).describe()
            choose(sim, "BACK")
            assert cursor(sim) == mode.upper()
            if headings(sim) != ["MENU"]:
                choose(sim, "BACK")


def test_a_menu_that_is_too_long_scrolls_and_says_that_there_is_more():
    with unpainted(PICO, OLED) as sim:
        taps(sim, "down")
        assert words(sim)[0] == "MARATHON" and "\x13PRACTICE" in words(sim)
        point_at(sim, "BACK")
        assert words(sim)[0] == "\x12CHALLENGE" and words(sim)[-2] == "BACK"


def test_a_held_direction_repeats_in_a_menu_until_it_is_let_go():
    with unpainted() as sim:
        choose(sim, "MARATHON")
        point_at(sim, "LEVEL")
        sim.tap("right", 700, 1000)
        assert "LEVEL 5" in lines(sim)


def test_the_cursor_and_a_choice_each_click():
    with unpainted() as sim:
        taps(sim, "b")
        heard = overhear(sim)
        taps(sim, "down left a")
        assert heard == ["CURSOR", "SELECT"]


def test_choosing_a_mode_writes_nothing_and_goes_along_with_the_next_save():
    with unpainted(PICO) as sim:
        start(sim, "dig", "ROWS")
        assert sim.nvm_writes == 0
        pause(sim)
        choose(sim, "SETTINGS", "SOUND", "MUSIC", "BACK")
        restart(sim)
        assert "ROTATE: DIG" in words(sim)
        taps(sim, "rotate")
        assert (sim.app.playing, sim.app.game.mode, sim.app.game.board.height) == (True, "dig", 18)


def test_looking_at_every_option_of_every_mode_writes_nothing():
    with unpainted("pygamer") as sim:
        for mode in "sprint", "classic":
            open_mode(sim, mode)
            taps(sim, "down right down right b")
        sim.run(31_000)
        assert sim.nvm_writes == 0


def test_start_levels_and_endless_reach_the_game():
    with unpainted() as sim:
        choose(sim, "MARATHON", "LINES")
        point_at(sim, "LEVEL")
        taps(sim, "left")
        choose(sim, "PLAY")
        assert (sim.app.game.level, sim.app.game.remaining()) == (20, -1)


def test_each_mode_keeps_its_own_choices():
    with unpainted() as sim:
        choose(sim, "MARATHON", "LEVEL", "LEVEL", "BACK", "SPRINT", "DELAYS", "BACK", "MARATHON")
        assert lines(sim)[1:3] == ["LEVEL 3", "LINES 150"]
        choose(sim, "BACK", "SPRINT")
        assert lines(sim)[1:3] == ["LINES 40", "DELAYS OFF"]


def test_a_modes_words_follow_its_options():
    with unpainted() as sim:
        open_mode(sim, "puzzle")
        point_at(sim, "PUZZLE")
        taps(sim, "right right right right")
        assert " ".join(headings(sim)) == "PUZZLE 4 lines at once. Stand it up."


def test_settings_are_written_once_on_leaving_their_screen_and_only_if_changed():
    with unpainted(PICO) as sim:
        choose(sim, "SETTINGS", "HANDLING", "HARD DROP", "HARD DROP", "BACK")
        assert sim.nvm_writes == 0
        choose(sim, "HANDLING", "DELAY", "DELAY")
        assert sim.nvm_writes == 0
        choose(sim, "BACK")
        assert sim.nvm_writes == 1
        choose(sim, "BACK")
        restart(sim)
        assert (sim.nvm_writes, setting(sim, "delay")) == (1, 250)


@pytest.mark.parametrize(
    ("board", "page", "rows"),
    [
        (PICO, "HANDLING", "DELAY 167ms,REPEAT 33ms,SOFT DROP x20,HARD DROP ON,GUARD 150ms"),
        (PICO, "SOUND", "MUSIC ###..,EFFECTS ###..,TUNE AUTO"),
        (PICO, "DISPLAY", "THEME COLOUR,GHOST ON,PREVIEWS 5,FLASHES ON"),
        ("pygamer", "DISPLAY", "THEME COLOUR,GHOST ON,PREVIEWS 5,BACKLIGHT #####,FLASHES ON,"
                               "LIGHTS ON"),
        (PICO, "BUTTONS", "LEFT LEFT,RIGHT RIGHT,TURN ROTATE,SOFT DROP DROP"),
    ],
)  # fmt: skip
def test_a_page_shows_the_defaults_of_the_parts_that_the_board_has(board, page, rows):
    with unpainted(board) as sim:
        choose(sim, "SETTINGS", page)
        shown = ",".join(lines(sim)[:-1]).replace("\x16", "#").replace("\x17", ".")
        assert shown == rows + ",BACK"


def test_reset_asks_first_and_restores_the_defaults_but_keeps_the_records():
    with unpainted() as sim:
        start(sim, "ultra")
        lose(sim)
        choose(sim, "MENU", "BACK", "BACK")
        choose(sim, "SETTINGS", "DISPLAY", "THEME", "GHOST", "BACK", "RESET", "KEEP MINE")
        assert (setting(sim, "theme"), setting(sim, "ghost")) == (1, 0)
        choose(sim, "RESET", "RESET ALL")
        assert (sim.app.theme.number, setting(sim, "ghost")) == (0, 1)
        restart(sim)
        assert (setting(sim, "ghost"), len(sim.app.save.records(2))) == (1, 1)
        assert "A: ULTRA" in words(sim)


@pytest.mark.parametrize("mode", ["sprint", "classic"])
def test_remapping_swaps_two_jobs_in_play_and_leaves_the_menus_alone(mode):
    with unpainted(PICO) as sim:
        choose(sim, "SETTINGS", "BUTTONS", "TURN")
        taps(sim, "left")
        choose(sim, "BACK", "BACK")
        start(sim, mode)
        game = sim.app.game
        x, shape = game.x, game.shape
        taps(sim, "rotate")
        assert (game.x, game.shape) == (x - 1, shape)
        taps(sim, "left")
        assert game.shape != shape
        pause(sim)


def test_a_stored_mapping_that_does_not_fit_the_board_is_ignored():
    with unpainted(PICO) as sim:
        sim.app.settings.stored.update({32: 7, 33: 0})
        assert list(sim.app.settings.actions()) == list(range(9))


def test_settings_changed_from_the_pause_screen_apply_to_the_same_game_and_are_saved():
    with playing("OTILJSZ") as sim:
        game = sim.app.game
        pause(sim)
        choose(sim, "SETTINGS", "HANDLING", "HARD DROP", "BACK", "DISPLAY", "GHOST")
        point_at(sim, "PREVIEWS")
        taps(sim, "left left start a up")
        assert (sim.app.game is game, sim.app.playing, game.pieces) == (True, True, 0)
        assert (well(sim), previews(sim)) == (drawn("....OO.... ....OO.... ~"), [" ", "TIL"])
        restart(sim)
        assert setting(sim, "previews") == 3


def test_on_four_buttons_the_settings_lead_back_to_the_paused_game():
    with playing(board=PICO, paint=False) as sim:
        game = sim.app.game
        pause(sim)
        choose(sim, "SETTINGS", "DISPLAY", "THEME", "BACK", "BACK", "CONTINUE")
        settle(sim)
        assert (sim.app.game is game, sim.app.theme.number) == (True, 1)


def test_each_mode_picks_a_tune_unless_the_player_has():
    def tunes(*presses):
        with unpainted() as sim:
            chosen = []
            choose(sim, "SETTINGS", "SOUND", *presses, "BACK", "BACK")
            sim.app.sound.choose_tune = chosen.append
            for mode in "marathon", "sprint":
                start(sim, mode)
                pause(sim)
                choose(sim, "QUIT", "QUIT")
            return chosen

    assert (tunes(), tunes("TUNE", "TUNE", "TUNE")) == ([0, 1], [2, 2])


def test_the_backlight_follows_its_setting_and_dims_only_in_idle_menus():
    with unpainted(stride_ms=16) as sim:
        choose(sim, "SETTINGS", "DISPLAY")
        point_at(sim, "BACKLIGHT")
        taps(sim, "left")
        assert sim.display.brightness == pytest.approx(0.7, abs=0.01)
        sim.run(31_000)
        assert sim.display.brightness < 0.2
        choose(sim, "BACK", "BACK", "SPRINT", "PLAY")
        sim.run(35_000)
        assert sim.display.brightness == pytest.approx(0.7, abs=0.01)


def test_an_idle_title_plays_a_demo_that_any_button_ends_and_that_sets_no_record():
    with booted(stride_ms=16) as sim:
        heard = overhear(sim)
        sim.run(14_000)
        assert screen(sim) == "title"
        sim.run(16_000)
        first = sim.app.screen.game
        assert first.pieces >= 30 and "DEMO" in words(sim)
        wait_until(sim, lambda: first.falling)
        assert_well_shows(sim, first)
        first.lines = 69  # so that it is soon too fast
        sim.run(10_000)
        assert (sim.app.screen.game is first, first.over) == (False, False)
        taps(sim, "select")
        assert (screen(sim), sim.nvm_writes, sim.app.game, heard) == ("title", 0, None, [])


@pytest.mark.parametrize("mode", SOLO_MODES)
def test_a_mode_named_in_the_settings_starts_at_once(mode):
    with unpainted(toml={"TETRIS_MODE": mode}) as sim:
        assert (sim.app.playing, sim.app.game.mode, sim.nvm_writes) == (True, mode, 0)


@pytest.mark.parametrize("way_out", ["b", "start"])
def test_new_buttons_are_saved_on_leaving_their_page(way_out):
    with playing(paint=False) as sim:
        pause(sim)
        choose(sim, "SETTINGS", "BUTTONS", "LEFT")
        taps(sim, "right " + way_out)
        restart(sim)
        x = sim.app.game.x
        taps(sim, "right")
        assert sim.app.game.x == x - 1


def test_the_tune_plays_in_the_settings_only_while_it_is_being_chosen():
    with unpainted(listen=True) as sim:
        choose(sim, "SETTINGS", "SOUND")
        heard = {}
        for row in "MUSIC", "EFFECTS", "TUNE", "BACK":
            point_at(sim, row)
            sim.run(300)
            sim.audio.render(sim.now)
            sim.run(300)
            heard[row] = any(sim.audio.render(sim.now))
        assert heard == {"MUSIC": True, "EFFECTS": False, "TUNE": True, "BACK": False}
