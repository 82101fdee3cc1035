"""settings.toml: home wiring, and what a maker is told when it is wrong."""

import subprocess
import sys
from importlib import import_module

import pytest

from tetris_desktop import drive
from tetris_desktop.sim import Simulator

PICO = "raspberry_pi_pico"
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


def board_with(settings, board_id=PICO):
    data = settings if isinstance(settings, bytes) else settings.encode()
    return Simulator(board_id, settings_file=data)


def open_hardware():
    wiring = import_module("hw.setup.wiring").load()
    import_module("hw.setup.panel").open_display(wiring)
    import_module("hw.setup.keys").open_keys(wiring)
    return wiring


def refusal():
    with pytest.raises(import_module("hw").SetupError) as caught:
        open_hardware()
    return str(caught.value)


@pytest.mark.parametrize(
    "line",
    [
        b'TETRIS_BUTTON_UP = "GP6"',
        b'TETRIS_BUTTON_UP="gp6"\r\n',
        b'\xef\xbb\xbfTETRIS_BUTTON_UP = "board.GP6"  # the red one',
        b"# caf\xe9\n[game]\n\ttetris_button_up = GP6 \n",
        b"TETRIS_BUTTON_UP\xc2\xa0=\xc2\xa0'GP6'",
        b'TETRIS_BUTTON_UP = "GP6"\n# TETRIS_BUTTON_UP = "GP7"\nTETRIS_BUTTON_UP = "GP6"',
    ],
)
def test_a_key_works_as_people_type_it(line):
    with board_with(line):
        assert open_hardware().row["keys"]["up"] == "GP6"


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
        asked = {}
        sim.modules["keypad"].Keys = lambda pins, **options: asked.update(options)
        open_hardware()
        assert asked["value_when_pressed"] is True


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('TETRIS_PANEL = "ssd1306"', 'cannot be "ssd1306". Use one of st7735r, st7789, ili9341.'),
        ("TETRIS_ROTATION = 45", 'cannot be "45". Use one of 0, 90, 180, 270.'),
        ('TETRIS_SIZE = "160x80"', "from 128x128 to 320x320"),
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
        ('TETRIS_BUTON_B = "GP6"', "unknown key, TETRIS_BUTON_B"),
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
        ("pygamer", BUTTONS.replace("A1", "TFT_CS"), "Buttons: TFT_CS in use"),
    ],
)
def test_a_board_that_cannot_play_is_told_why(board_id, settings, message):
    with board_with(settings, board_id):
        assert message in refusal()


def test_a_built_in_display_of_another_size_is_refused():
    with board_with("", "pygamer") as sim:
        sim.display._core.width = 480
        assert "is 480x128. Use one from 128x128 to 320x320" in refusal()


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
        assert "hw.setup.home" not in sys.modules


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
from hw.setup.keys import open_keys
keys = open_keys(module(fault=None, row={"keys": {"a": "D5"}}, roles=("a",)))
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
