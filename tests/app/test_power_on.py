"""The first screen, and what a maker is told when something is wrong."""

import pytest

from tests.app.helpers import OLED, PICO, booted, choose, lose, overhear, pause, screen, start, taps
from tests.app.picture import colour_name
from tests.app.reading import headings, lines, words
from tetris_desktop.sim import Simulator


@pytest.mark.parametrize(
    ("board", "hard_drop", "hold", "to_pause"),
    [
        ("pygamer", "\x12", "SELECT", "START"),
        ("ugame22", "\x12", "long O", "Z"),
        (PICO, "DROP x2", "long ROTATE", "hold \x14+\x15"),
    ],
)
def test_the_title_names_this_boards_controls(board, hard_drop, hold, to_pause):
    with booted(board) as sim:
        text = words(sim)
        shown = [text[text.index(action) + 1] for action in ("Hard drop", "Hold", "Pause")]
        assert shown == [hard_drop, hold, to_pause]


def test_unseeded_games_differ_from_boot_to_boot():
    seeds = set()
    with Simulator("pybadge", {"TETRIS_MODE": "sprint"}) as sim:
        for _ in range(3):
            sim.start()
            seeds.add(sim.app.game.seed)
            sim.power_cycle()
    assert len(seeds) == 3


def test_a_button_held_at_power_on_opens_the_check_screen():
    with Simulator(PICO) as sim:
        sim.down("left")
        sim.start()
        sim.run(3000)  # a stuck button does not count as a wish to leave
        assert sim.app.screen.name == "check"
        assert {"RED", "GREEN", "BLUE", "LEFT", "ROTATE"} <= set(words(sim))
        before = sim.image()
        assert {before.getpixel(at) for at in ((0, 0), (159, 0), (0, 127), (159, 127))} == {
            (255, 255, 255)
        }
        assert [before.getpixel((x, 30)) for x in (25, 80, 135)] == [
            (255, 0, 0),
            (0, 255, 0),
            (0, 0, 255),
        ]
        heard = overhear(sim)
        sim.down("drop")
        sim.run(100)
        assert sim.image() != before and heard == ["COUNT"]
        sim.run(2100)
        assert sim.app.screen.name == "title"


@pytest.mark.parametrize("offset", [2500, -2500, 30000])
def test_a_stick_off_centre_or_held_at_power_on_moves_nothing(offset):
    with Simulator("pygamer", {"TETRIS_MODE": "sprint", "TETRIS_SEED": 1}) as sim:
        sim.stick(32768 + offset, 32768)
        sim.start()
        x = sim.app.game.x
        sim.run(1000)
        sim.stick(32768, 32768)
        sim.run(200)
        assert sim.app.game.x == x
        taps(sim, "right")
        assert sim.app.game.x == x + 1


def white_text_on(sim):
    return dict(map(reversed, sim.image().getcolors())).get((255, 255, 255), 0) > 300


def failure_of(sim):
    sim.start()
    sim.run(200)
    return sim.failure


@pytest.mark.parametrize(
    ("board", "toml", "advice"),
    [
        ("pybadge", {"TETRIS_MODE": "tetris99"}, "marathon"),
        (PICO, {"TETRIS_BUTTON_LEFT": "GP99"}, "GP99"),
        ("pyportal", {}, "settings.toml"),
    ],
)
def test_a_set_up_fault_is_told_on_the_screen_and_the_console(board, toml, advice):
    with Simulator(board, toml) as sim:
        assert advice in failure_of(sim)
        assert advice in sim.console
        assert "Traceback" not in sim.console
        assert white_text_on(sim)


@pytest.mark.parametrize(
    ("board", "advice"), [("meowbit_v121", "too small"), ("feather_x", "TETRIS_")]
)
def test_a_board_that_cannot_show_the_message_prints_it(board, advice):
    with Simulator(board) as sim:
        assert advice in failure_of(sim)
        assert "Traceback" not in sim.console


def test_a_missing_text_library_is_named_with_its_remedy():
    with Simulator("pygamer") as sim:
        sim.modules["adafruit_display_text.label"] = None
        assert "circup install adafruit_display_text" in failure_of(sim)
        assert white_text_on(sim)


def test_a_crash_in_play_shows_an_error_and_leaves_things_quiet_and_saved():
    with Simulator("pygamer", {"TETRIS_MODE": "marathon"}, listen=True) as sim:
        sim.start()
        sim.run(500)
        assert any(sim.audio.render(sim.now))
        sim.app.game.dealer = None
        sim.tap("up", then_ms=500)
        assert "AttributeError" in sim.failure
        assert "Traceback" in sim.console
        sim.audio.render(sim.now)
        sim.run(500)
        assert not any(sim.audio.render(sim.now))
        assert sim.nvm_writes == 0


def test_the_title_follows_the_players_own_buttons():
    with booted() as sim:
        choose(sim, "SETTINGS", "BUTTONS", "HOLD")
        taps(sim, "b")
        choose(sim, "BACK", "HANDLING", "HARD DROP", "BACK", "BACK", "BACK")
        assert lines(sim)[:5] == [
            "Move \x14 \x15",
            "Turn A SELECT",
            "Soft drop \x13",
            "Hold B",
            "Pause START",
        ]


def test_controls_that_do_not_fit_the_title_take_turns():
    with booted("adafruit_macropad_rp2040") as sim:
        first = lines(sim)
        sim.run(3000)
        assert "Soft drop \x13" in first and "Pause KEY 3" not in first
        assert "Pause KEY 3" in lines(sim)


def test_the_game_looks_the_same_on_firmware_that_lacks_modules():
    def pictures(*left_out):
        with Simulator("pybadge", {"TETRIS_SEED": 1}) as sim:
            sim.modules.update(dict.fromkeys(left_out))
            sim.start()
            seen = []
            for step in lambda sim: sim.run(60), lambda sim: start(sim, "dig"), pause:
                step(sim)
                seen.append(sim.image().tobytes())
            choose(sim, "SETTINGS", "CHECK")
            assert screen(sim) == "check" and not sim.stopped, sim.console
            return seen + [sim.image().tobytes()]

    assert pictures("vectorio", "fontio", "synthio", "traceback", "terminalio") == pictures()


def test_a_crash_is_told_on_firmware_without_traceback():
    with Simulator("pybadge", {"TETRIS_MODE": "marathon"}) as sim:
        sim.modules["traceback"] = None
        sim.start()
        sim.app.game.dealer = None
        sim.tap("up", then_ms=500)
        assert "AttributeError" in sim.failure and "AttributeError" in sim.console
        assert white_text_on(sim)


@pytest.mark.parametrize("board", ["pygamer", PICO])
def test_headings_are_labels_on_every_board(board):
    with booted(board, {"TETRIS_MODE": "sprint"}) as sim:
        lose(sim)
        assert headings(sim) == ["GAME OVER"]
        band = sim.image().crop((0, 0, 160, 18))
        assert "gold" in [colour_name(colour) for _, colour in band.getcolors()]


def test_a_message_too_long_for_the_panel_comes_a_page_at_a_time():
    with Simulator(PICO, {**OLED, "TETRIS_MODE": "tetris99"}) as sim:
        assert len(failure_of(sim)) > 7 * 21
        first = sim.image()
        sim.run(5000)
        assert sim.image() != first and sim.image().getbbox()
        sim.run(5000)
        assert sim.image() == first
