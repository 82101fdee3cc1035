"""Sleep, and what shows before the first picture."""

from importlib import import_module

import pytest

from tests.hw.rigged import MARK, PICO, echoing, heard

OLED = 'TETRIS_PANEL = "ssd1306"\nTETRIS_SDA = "GP20"\nTETRIS_SCL = "GP21"\n'
SET_UPS = [
    ("pygamer", "", True),
    ("seeeduino_wio_terminal", "", True),
    ("ugame22", "", True),
    ("adafruit_macropad_rp2040", "", True),
    ("tinycircuits_thumby_color", "", False),
    ("deshipu_ugame_s3", "", False),
    ("pi-bonnet", "", False),
    (PICO, "", True),
    (PICO, 'TETRIS_PRESSED = "high"\nTETRIS_PANEL = "ssd1351"', True),
    (PICO, 'TETRIS_PANEL = "st7789"', True),
    (PICO, OLED, True),
    (PICO, OLED + 'TETRIS_PAD = "joy-featherwing"', False),
]


def fall_asleep(sim):
    echo = sim.echo
    sleep = import_module("hw.sleep").sleep_until_pressed
    echo.task = lambda: sleep(echo.wiring, echo.display, echo.buttons, lambda: None)
    sim.run(60_000)


@pytest.mark.parametrize(("board_id", "settings", "light_sleep"), SET_UPS)
def test_a_press_wakes_the_board_and_does_nothing_else(board_id, settings, light_sleep):
    with echoing(board_id, settings) as sim:
        for button, hold_ms in ("a", 50), ("left", 1000):
            fall_asleep(sim)
            assert sim.panel.asleep is not ("ssd1351" in settings)
            assert not sim.panel.on and not sim.backlight_on
            assert any(sim.run(1) or sim.asleep for _ in range(5)) is light_sleep
            sim.tap(button, hold_ms, 300, bounce_ms=3)
            assert (sim.image().getbbox(), heard(sim), sim.echo.buttons.held) == (MARK, "", 0)
            sim.tap(button)
            assert heard(sim) == f"+{button} -{button}"


@pytest.mark.parametrize("board_id", ["pybadge", PICO])
def test_a_button_that_is_stuck_down_does_not_keep_it_awake(board_id):
    with echoing(board_id) as sim:
        sim.down("left")
        sim.run(10)
        fall_asleep(sim)
        assert not sim.lit
        sim.tap("a", 50, 300)
        assert sim.lit


def test_a_samd51_that_has_been_on_for_a_day_still_wakes():
    with echoing("pybadge") as sim:
        fall_asleep(sim)
        sim.run(15 * 3600 * 1000)
        sim.run(100)
        assert not sim.asleep and not sim.lit
        sim.tap("a", 40, 300)
        assert sim.lit


def test_it_wakes_at_the_brightness_that_it_had():
    with echoing("pybadge") as sim:
        sim.echo.backlight.set_level(3)
        fall_asleep(sim)
        sim.tap("a", 50, 300)
        assert sim.display.brightness == 0.4


@pytest.mark.parametrize(("board_id", "settings"), [set_up[:2] for set_up in SET_UPS])
def test_nothing_shows_before_the_first_picture(board_id, settings):
    with echoing(board_id, settings, start=False) as sim:
        sim.run(0)
        while not sim.lit:
            assert sim.now < 3000
            sim.run(1)
        assert sim.image().getbbox() == MARK


@pytest.mark.parametrize("panel", ["st7735r", "st7789", "ili9341", "hx8357", "ssd1351", "sh1106"])
def test_a_driver_never_switches_its_panel_on(panel):
    with echoing(PICO, f'TETRIS_PANEL = "{panel}"', start=False) as sim:
        display = import_module("busdisplay").BusDisplay
        make, on = display.__init__, []
        display.__init__ = lambda *args, **more: make(*args, **more) or on.append(sim.panel.on)
        sim.start()
        assert on == [False]


@pytest.mark.parametrize(
    ("board_id", "settings", "adjustable"),
    [
        ("pygamer", "", True),
        ("adafruit_macropad_rp2040", "", True),
        ("seeeduino_wio_terminal", "", False),
        ("ugame22", "", False),
        ("tinycircuits_thumby_color", "", False),
        ("tinycircuits_thumby_color", 'TETRIS_SPEAKER = "none"', True),
        (PICO, "", False),
        (PICO, 'TETRIS_BACKLIGHT = "GP13"\nTETRIS_SPEAKER = "GP15"', True),
        (PICO, 'TETRIS_BACKLIGHT = "GP14"\nTETRIS_SPEAKER = "GP15"', False),
    ],
)
def test_dimming_never_blacks_the_screen_out_or_costs_the_sound(board_id, settings, adjustable):
    with echoing(board_id, settings) as sim:
        sim.echo.backlight.set_level(1)
        sim.echo.backlight.dim(True)
        assert (sim.echo.backlight.adjustable, sim.lit) == (adjustable, True)
        audio = sim.echo.wiring.audio
        if audio and audio[0] == "pwm":
            assert sim.modules["pwmio"].PWMOut(audio[1][0], variable_frequency=True)
