"""settings.toml: home wiring, and what a maker is told when it is wrong."""

import subprocess
import sys
from importlib import import_module

import pytest

from tests.hw.rigged import board_with, open_hardware, refusal
from tetris_desktop import drive

FEATHER = """
    TETRIS_PANEL = "ili9341"
    TETRIS_CLOCK = "SCK"
    TETRIS_MOSI = "MOSI"
    TETRIS_DC = "D10"
    TETRIS_CS = "D9"
"""
BUTTONS = """
    TETRIS_BUTTON_LEFT = "A1"
    TETRIS_BUTTON_RIGHT = "A2"
    TETRIS_BUTTON_ROTATE = "A3"
    TETRIS_BUTTON_DROP = "A4"
"""


@pytest.mark.parametrize("value", ['"GP6"', '"gp6"', '"board.GP6"', "GP6", "board.GP6"])
def test_a_pin_works_as_people_type_it(value):
    with board_with(f"TETRIS_BUTTON_UP = {value}"):
        assert open_hardware().row["keys"]["up"] == "GP6"


@pytest.mark.parametrize("value", ["180", "1_80", "+180", "0xB4", "0o264", "0b1011_0100", '"180"'])
def test_a_rotation_is_any_toml_integer(value):
    with board_with(f"TETRIS_ROTATION = {value}", "pygamer") as sim:
        open_hardware()
        assert sim.display.rotation == 180


@pytest.mark.parametrize(("value", "invert"), [("true", True), ('"False"', False), ("1", True)])
def test_a_flag_works_quoted_or_not(value, invert):
    with board_with(f"TETRIS_INVERT = {value}"):
        assert open_hardware().row["invert"] is invert


@pytest.mark.parametrize(("value", "number"), [("7", 7), ('"-7"', -7), ('""', None)])
def test_a_number_works_quoted_or_not(value, number):
    with board_with(f"TETRIS_SEED = {value}"):
        assert import_module("hw.setup.config").integer("TETRIS_SEED", -9, 9) == number


def test_a_key_that_is_not_in_the_file_comes_from_the_environment():
    with board_with("", "pi-bonnet") as sim:
        sim.modules["os"].getenv = {"TETRIS_MODE": "Ultra"}.get
        assert import_module("hw.setup.config").choice("TETRIS_MODE", ("ultra",)) == "ultra"


@pytest.mark.parametrize(
    ("settings", "size", "rotation", "offsets"),
    [
        ("", (160, 128), 90, (0, 0)),
        ("TETRIS_ROTATION = 270", (160, 128), 270, (0, 0)),
        ('TETRIS_ROTATION = "0"', (128, 160), 0, (0, 0)),
        ('TETRIS_SIZE = "128x160"', (128, 160), 0, (0, 0)),
        ('TETRIS_SIZE = "128 X 128"', (128, 128), 0, (2, 3)),
        ("TETRIS_COLSTART = 2\nTETRIS_ROWSTART = 1", (160, 128), 90, (2, 1)),
        ('TETRIS_PANEL = "ST7789"', (240, 240), 0, (0, 80)),
        ('TETRIS_PANEL = "st7789"\nTETRIS_SIZE = "240x135"', (240, 135), 90, (53, 40)),
        ('TETRIS_PANEL = "st7789"\nTETRIS_SIZE = "320x240"', (320, 240), 90, (0, 0)),
        ('TETRIS_PANEL = "ili9341"', (320, 240), 0, (0, 0)),
        ('TETRIS_PANEL = "ili9341"\nTETRIS_SIZE = "240x320"', (240, 320), 90, (0, 0)),
        ('TETRIS_PRESET = "Pico-LCD-1.14"\nTETRIS_ROTATION = 0', (135, 240), 0, (53, 40)),
        ('TETRIS_PRESET = "pico-lcd-1.3"\nTETRIS_ROWSTART = 0', (240, 240), 270, (0, 0)),
    ],
)
def test_a_panel_gets_the_geometry_of_the_usual_module(settings, size, rotation, offsets):
    with board_with(settings) as sim:
        open_hardware()
        core = sim.display._core
        assert (sim.image().size, core.rotation) == (size, rotation)
        assert (core.colstart, core.rowstart) == offsets


def test_four_buttons_are_labelled_by_what_they_do_and_more_by_their_names():
    with board_with(""):
        assert sorted(open_hardware().labels.values()) == ["DROP", "LEFT", "RIGHT", "ROTATE"]
    with board_with('TETRIS_BUTTON_UP = "GP6"\nTETRIS_BUTTON_B = "GP7"'):
        assert sorted(open_hardware().labels.values()) == ["A", "B", "DOWN", "LEFT", "RIGHT", "UP"]


def test_a_board_that_is_not_in_the_table_can_be_wired():
    settings = FEATHER + BUTTONS + 'TETRIS_SPEAKER = "A0"\nTETRIS_BACKLIGHT = "D5"'
    with board_with(settings, "feather_m4_express") as sim:
        assert open_hardware().audio == ("dac", (sim.modules["board"].A0,), None)
        sim.display.brightness = 0.5
        assert sim.display.brightness == 0.5


def test_a_board_with_only_a_display_can_be_given_buttons_and_be_turned():
    with board_with(BUTTONS + "TETRIS_ROTATION = 90", "hallowing_m4_express") as sim:
        assert open_hardware().roles == ("left", "right", "down", "a")
        assert sim.image().size == (240, 320)


def test_wired_buttons_replace_a_shift_register_and_its_stick():
    with board_with(BUTTONS.replace("A1", "D5"), "pygamer"):
        wiring = open_hardware()
        assert (wiring.roles, wiring.stick) == (("left", "right", "down", "a"), None)


def test_a_speaker_on_a_pico_is_pwm_and_none_takes_a_part_away():
    with board_with('TETRIS_SPEAKER = "GP21"\nTETRIS_RESET = "none"') as sim:
        assert open_hardware().audio == ("pwm", (sim.modules["board"].GP21,), None)
    with board_with('TETRIS_SPEAKER = "none"', "pygamer"):
        assert open_hardware().audio is None


def test_buttons_may_read_high_when_pressed():
    with board_with('TETRIS_PRESSED = "high"') as sim:
        asked, keys = {}, sim.modules["keypad"].Keys
        sim.modules["keypad"].Keys = lambda **options: asked.update(options) or keys(**options)
        open_hardware()
        assert asked["value_when_pressed"] is True


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('TETRIS_PANEL = "ili9488"', 'cannot be "ili9488". Use one of hx8357, ili9341, sh1106'),
        ('TETRIS_PANEL = "ssd1306"\nTETRIS_SDA = "GP6"', "Set each of TETRIS_SDA, TETRIS_SCL"),
        ('TETRIS_PANEL = "ssd1306"\nTETRIS_SIZE = "128x32"', "from 128x64 to 480x320"),
        ('TETRIS_PANEL="sh1106"\nTETRIS_SDA="GP7"\nTETRIS_SCL="GP6"', "pins of one I2C port"),
        ("TETRIS_ROTATION = 45", 'cannot be "45". Use one of 0, 90, 180, 270.'),
        ('TETRIS_SIZE = "96x64"', "from 128x64 to 480x320"),
        ("TETRIS_SIZE = 240", "Use WIDTHxHEIGHT"),
        ('TETRIS_SIZE = "240x240"', "at most 132x162 on this st7735r"),
        ('TETRIS_SIZE = "160x128"\nTETRIS_ROTATION = 0', "at TETRIS_ROTATION 0"),
        ("TETRIS_COLSTART = 50", "a whole number from 0 to 4"),
        ("TETRIS_ROWSTART = 1.5", 'TETRIS_ROWSTART in settings.toml cannot be "1.5"'),
        ('TETRIS_DC = "GP99"', 'TETRIS_DC in settings.toml cannot be "GP99". Use one of A0, A1'),
        ("TETRIS_DC = \u201cGP6\u201d", "curly quote"),
        ('TETRIS_DC = "none"', "Set TETRIS_DC in settings.toml"),
        ('TETRIS_CS = "GP20"', "TETRIS_DC (by default) and TETRIS_CS both use GP20"),
        ('TETRIS_CLOCK = "GP10"', "Cannot use GP10 and GP19 for SPI"),
        ('TETRIS_CS = "GP6"\nTETRIS_CS = "GP7"', "sets TETRIS_CS to GP6 and GP7"),
        ('TETRIS_CS = "GP6"'.encode("utf-16"), "Save it as UTF-8"),
    ],
)
def test_a_wrong_display_key_is_explained(settings, message):
    with board_with(settings):
        assert message in refusal()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("TETRIS_BUTTON_B = 5", 'TETRIS_BUTTON_B in settings.toml cannot be "5"'),
        ('TETRIS_BUTTON_B = "board_id"', "Use one of"),
        ('TETRIS_BUTTON_B = "GP18"', "TETRIS_CLOCK (by default) and TETRIS_BUTTON_B both use"),
        ('TETRIS_BUTTON_B = "GP26"\nTETRIS_SPEAKER = "A0"', "and TETRIS_SPEAKER both use A0"),
        ('TETRIS_BUTTON_A = "GP6"\nTETRIS_BUTTON_ROTATE = "GP7"', "are the same button"),
        ('TETRIS_BUTTON_LEFT = "none"', "Set TETRIS_BUTTON_LEFT in settings.toml"),
        ('TETRIS_PRESSED = "up"', "Use one of low, high."),
        ('TETRIS_BUTON_B = "GP6"', "key, TETRIS_BUTON_B. Did you mean TETRIS_BUTTON_B?"),
        ('[other]\nTETRIS_MODE = "dig"', "TETRIS_MODE is under a [table]"),
        ('TETRIS_SPEAKER_ENABLE = "GP6"', "TETRIS_SPEAKER_ENABLE in settings.toml has no effect"),
        ('TETRIS_SDA = "GP6"\nTETRIS_SCL = "GP7"', "SCL and SDA are TETRIS_CLOCK and TETRIS_MOSI"),
        ('TETRIS_PANEL = "hx8357"\nTETRIS_INVERT = true', "TETRIS_INVERT in settings.toml has no"),
        ('TETRIS_STICK_FLIP = "x"', "It needs a stick"),
        ('TETRIS_STICK_X = "GP26"', "Set each of TETRIS_STICK_X, TETRIS_STICK_Y"),
        ('TETRIS_STICK_X = "GP26"\nTETRIS_STICK_Y = "GP6"', "to analogue pins"),
        ('TETRIS_PAD = "gamepad-qt"', "Set TETRIS_PAD_SDA and TETRIS_PAD_SCL"),
        ('TETRIS_I2S_DIN = "GP6"', "Set each of TETRIS_I2S_BCLK"),
        ("TETRIS_I2S_BCLK=GP6\nTETRIS_I2S_LRCLK=GP8\nTETRIS_I2S_DIN=GP9", "must be sequential"),
        ('TETRIS_LINK_TX = "GP8"', "Cannot use GP8 and GP1 for the cable"),
    ],
)
def test_any_other_wrong_key_is_explained_once_there_is_a_display(settings, message):
    with board_with(settings) as sim:
        assert message in refusal()
        assert sim.display is not None


@pytest.mark.parametrize(
    ("board_id", "settings", "message"),
    [
        ("toaster", "", "does not know this board (toaster). In settings.toml set TETRIS_PRESET"),
        ("pyportal", "", "Set TETRIS_BUTTON_LEFT, TETRIS_BUTTON_RIGHT, TETRIS_BUTTON_A"),
        ("meowbit_v121", "", "(meowbit_v121) is too small"),
        ("pygamer", 'TETRIS_PRESET = "pico-lcd-1.3"', "This board has no GP10"),
        ("pygamer", 'TETRIS_SIZE = "128x128"', "Set TETRIS_PANEL too"),
        ("pygamer", 'TETRIS_PRESSED = "high"', "TETRIS_PRESSED in settings.toml has no effect"),
        ("pygamer", "TETRIS_PANEL=sh1106\nTETRIS_SDA=SDA\nTETRIS_SCL=SCL", "no I2C displays"),
        ("raspberry_pi_pico2", 'TETRIS_PRESSED = "high"', "buttons stick on this RP2350"),
        ("adafruit_feather_esp32s3_tft", "", "in settings.toml, or TETRIS_PAD"),
        ("feather_m4_express", '[tetris]\npanel = "st7789"', "write TETRIS_PANEL ="),
        ("pygamer", BUTTONS.replace("A1", "TFT_CS"), "Buttons: TFT_CS in use"),
    ],
)
def test_a_board_that_cannot_play_is_told_why(board_id, settings, message):
    with board_with(settings, board_id):
        assert message in refusal()


def test_a_built_in_display_of_another_size_is_refused():
    with board_with("", "pygamer") as sim:
        sim.display._core.width = 481
        assert "is 481x128. Use one from 128x64 to 480x320" in refusal()


def test_a_missing_driver_is_named():
    with board_with("") as sim:
        sim.modules["adafruit_st7735r"] = None
        assert refusal() == "lib/adafruit_st7735r.py is missing. Run 'tetris install' again."


def test_circuitpython_8_is_told_to_update():
    with board_with("") as sim:
        sim.modules["sys"].implementation.version = (8, 2, 10)
        assert "needs CircuitPython 9 or newer" in refusal()


def test_a_known_board_with_no_wiring_keys_does_not_load_the_code_for_them():
    with board_with('TETRIS_MODE = "dig"\nCIRCUITPY_WIFI_SSID = "TETRIS_NET"'):
        open_hardware()
        assert not {"hw.setup.rewire", "hw.setup.advice"} & set(sys.modules)


def test_more_buttons_and_a_speaker_do_not_load_the_code_for_panels():
    with board_with('TETRIS_BUTTON_B = "GP6"\nTETRIS_SPEAKER = "GP15"'):
        open_hardware()
        assert not {"hw.setup.rewire_panel", "hw.setup.advice"} & set(sys.modules)


def test_what_stays_in_memory_does_not_hold_the_table_or_the_parser():
    with board_with('TETRIS_BUTTON_B = "GP6"'):
        names = vars(sys.modules[type(open_hardware()).__module__])
        assert {getattr(value, "__name__", "") for value in names.values()}.isdisjoint(
            {"hw.boards", "hw.setup.config"}
        )


@pytest.mark.parametrize(("cs", "mode"), [("none", 3), ("GP17", 0)])
def test_an_st7789_with_no_cs_pin_is_driven_in_mode_3(cs, mode):
    with board_with(f'TETRIS_PANEL = "st7789"\nTETRIS_CS = "{cs}"') as sim:
        open_hardware()
        assert sim.display.bus._spi.mode == mode


def test_an_oled_is_found_at_its_other_address_on_a_fast_bus():
    with board_with("TETRIS_PANEL=ssd1306\nTETRIS_SDA=GP0\nTETRIS_SCL=GP1") as sim:
        devices = sim._machine.buses.devices
        (sda, scl, _), oled = devices.popitem()
        devices[sda, scl, 0x3D] = oled
        assert open_hardware().display_i2c.frequency == 400_000
        assert sim.display.bus._dev_addr == 0x3D


def test_taking_away_a_part_that_is_not_there_is_no_fault():
    with board_with('TETRIS_SPEAKER_ENABLE = "none"\nTETRIS_PAD = "none"\nTETRIS_SDA = ""'):
        assert open_hardware().audio is None


def test_an_i2s_amplifier_replaces_the_speaker():
    with board_with("TETRIS_I2S_BCLK=GP10\nTETRIS_I2S_LRCLK=GP11\nTETRIS_I2S_DIN=GP12") as sim:
        pins = tuple(sim.pins.named[f"GP{number}"] for number in (10, 11, 12))
        assert open_hardware().audio == ("i2s", pins, None)
        assert [pin.user for pin in pins] == [None] * 3


def test_the_real_keypad_of_blinka_still_sees_keys_after_a_reset():
    program = """
import sys, types
levels = {"pin": True}
class DigitalInOut:
    def __init__(self, pin): self.pin = pin
    def deinit(self): pass
    value = property(lambda self: levels[self.pin])
module = types.SimpleNamespace
sys.modules["digitalio"] = module(DigitalInOut=DigitalInOut, Pull=module(UP=1))
sys.modules["board"] = module(D5="pin")
from hw.setup.keys import open_buttons
keys = open_buttons(module(fault=None, row={"keys": {"a": "D5"}}, roles=("a",), stick=None))._keys
keys.deinit()  # stops its thread; the test scans instead
keys.reset()
levels["pin"] = False
keys._scanning_function()
print(keys.events.get())
"""
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=drive.root(), capture_output=True, text=True
    )
    assert done.stdout.strip() == "<Event: key_number 0 pressed>", done.stderr
