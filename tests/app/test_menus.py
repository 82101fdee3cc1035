"""Menus and settings, worked with down and A alone, as on four buttons."""

import pytest

from tests.app.helpers import (
    PICO,
    SIZES,
    booted,
    choose,
    headings,
    lose,
    pause,
    playing,
    point_at,
    setting,
    taps,
    words,
)
from tests.app.picture import assert_panel_matches_game, settle
from tetris_app import settings
from tetris_core import modes


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_entry_and_value_of_every_menu_fits_and_is_explained(size):
    def step_through_everything():
        for name, help_line, choice in list(sim.app.screen.entries):
            point_at(sim, name)
            assert help_line in words(sim)
            for _ in range(20 if isinstance(choice, int) and name != "THEME" else 0):
                sim.tap("right", 15, 25)
        for layer in sim.display.root_group:
            if hasattr(layer, "tile_width"):
                assert 0 <= layer.x <= size[0] - layer.width * layer.tile_width
                assert 0 <= layer.y <= size[1] - layer.height * layer.tile_height

    with booted(*SIZES[size]) as sim:
        assert sim.image().size == size
        taps(sim, "down")
        step_through_everything()
        for page in "MARATHON SPRINT ULTRA DIG CLASSIC SETTINGS HANDLING BUTTONS DISPLAY".split():
            choose(sim, page)
            assert headings(sim) == [page]
            step_through_everything()
            if page != "SETTINGS":
                choose(sim, "BACK")


def test_one_press_after_power_on_starts_the_last_mode_as_it_was_set():
    with booted(PICO) as sim:
        choose(sim, "DIG", "ROWS", "PLAY")
        sim.power_cycle()
        sim.start()
        taps(sim, "rotate")
        assert (sim.app.playing, sim.app.game.mode, sim.app.game.board.height) == (True, "dig", 18)


def test_start_levels_and_endless_reach_the_game():
    with booted() as sim:
        choose(sim, "MARATHON", "LINES")
        point_at(sim, "LEVEL")
        taps(sim, "left")
        choose(sim, "PLAY")
        assert (sim.app.game.level, sim.app.game.remaining()) == (20, -1)


def test_settings_are_written_once_on_leaving_their_screen_and_only_if_changed():
    with booted(PICO) as sim:
        choose(sim, "SETTINGS", "HANDLING", "HARD DROP", "HARD DROP", "BACK")
        assert sim.nvm_writes == 0
        choose(sim, "HANDLING", "DELAY", "DELAY")
        assert sim.nvm_writes == 0
        choose(sim, "BACK", "BACK")
        assert sim.nvm_writes == 1
        sim.power_cycle()
        sim.start()
        assert setting(sim, "delay") == 250


def test_saving_is_on_the_panel_while_nvm_is_written():
    with booted() as sim:
        choose(sim, "SETTINGS", "SOUND", "MUSIC")
        write, seen = sim.app.save.write, []
        sim.app.save.write = lambda: seen.append((words(sim), sim.panel.pixels)) or write()
        point_at(sim, "BACK")
        before = sim.panel.pixels
        choose(sim, "BACK")
        assert "Saving..." in seen[0][0]
        assert seen[0][1] > before


def test_reset_asks_first_and_restores_the_defaults():
    with booted() as sim:
        choose(sim, "SETTINGS", "DISPLAY", "THEME", "GHOST", "BACK", "RESET", "KEEP MINE")
        assert (setting(sim, "theme"), setting(sim, "ghost")) == (1, 0)
        choose(sim, "RESET", "RESET ALL")
        assert (sim.app.theme.number, setting(sim, "ghost")) == (0, 1)


def test_remapping_swaps_two_jobs_in_play_and_leaves_the_menus_alone():
    with booted(PICO) as sim:
        choose(sim, "SETTINGS", "BUTTONS", "TURN")
        taps(sim, "left")
        choose(sim, "BACK", "BACK", "SPRINT", "PLAY")
        game = sim.app.game
        x = game.x
        taps(sim, "rotate")
        assert (game.x, game.shape % 4) == (x - 1, 0)
        taps(sim, "left")
        assert game.shape % 4 == 1
        pause(sim)


def test_a_stored_mapping_that_does_not_fit_the_board_is_ignored():
    with booted(PICO) as sim:
        sim.app.save.settings.update({32: 7, 33: 0})
        assert list(sim.app.settings.actions()) == list(range(9))


def test_pause_hides_the_well_and_restart_and_quit_leave_the_game():
    with playing(rows="IIIIIIIII. " * 8) as sim:
        first = sim.app.game
        cyan = sim.image().getpixel((52, 123))
        pause(sim)
        assert cyan not in dict(map(reversed, sim.image().getcolors()))
        choose(sim, "RESTART")
        assert (sim.app.game is first, sim.app.playing) == (False, True)
        pause(sim)
        choose(sim, "QUIT")
        assert (sim.app.screen.name, sim.nvm_writes) == ("main_menu", 0)


def test_the_backlight_follows_its_setting_and_dims_only_in_idle_menus():
    with booted() as sim:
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
    with booted(stride_ms=8) as sim:
        sim.run(30_000)
        first = sim.app.screen.game
        assert first.pieces >= 30
        settle(sim)
        assert_panel_matches_game(sim)
        sim.run(70_000)
        assert (sim.app.screen.game is first, first.over) == (False, False)
        taps(sim, "select")
        assert (sim.app.screen.name, sim.nvm_writes, sim.app.game) == ("title", 0, None)


def test_retry_is_one_press_from_the_results():
    with booted(PICO, {"TETRIS_MODE": "ultra"}) as sim:
        lose(sim)
        taps(sim, "rotate")
        assert (sim.app.playing, sim.app.game.mode, sim.app.game.pieces) == (True, "ultra", 0)


def test_the_menus_know_the_modes_of_the_core_in_its_order():
    # The app has its own list, so that the title can show before the core is compiled.
    assert settings.MODES == modes.MODES
