"""The board table, against CircuitPython's own board definitions."""

from importlib.metadata import distribution

import pytest

from hw.boards import BOARDS, PRESETS, TOO_SMALL, driver
from tetris_desktop.sim import Simulator, definitions

ROWS = BOARDS | PRESETS
AUDIO_MODULES = {"dac": {"audioio"}, "pwm": {"audiopwmio", "pwmio"}, "i2s": {"audiobusio"}}


def pin_names(row):
    names = [row.get(key) for key in ("clock", "mosi", "cs", "dc", "reset", "backlight")]
    names += [*row.get("shift", row.get("keys", {}).values()), *row.get("stick", ())]
    names += [*row.get("cable", ()), row.get("neopixel_power")]
    if "audio" in row:
        names += [*row["audio"][1], row["audio"][2]]
    if "neopixels" in row:
        names.append(row["neopixels"][0])
    return [name for name in names if name]


@pytest.mark.parametrize(
    ("name", "board_id"),
    [(name, name) for name in BOARDS]
    + [
        (preset, pico)
        for preset in ("pico-lcd-1.3", "pico-lcd-1.14")
        for pico in BOARDS
        if pico.startswith("raspberry_pi_pico")
    ],
)
def test_a_row_names_only_pins_that_its_board_has_and_each_once(name, board_id):
    board = definitions.find(board_id)
    chip_pins = [board.pins[pin] for pin in pin_names(ROWS[name])]
    assert len(set(chip_pins)) == len(chip_pins) >= 4


def test_blinka_gives_a_raspberry_pi_the_pins_of_the_bonnet():
    path = "adafruit_blinka/board/raspberrypi/raspi_40pin.py"
    source = distribution("adafruit-blinka").locate_file(path).read_text()
    assert [pin for pin in pin_names(PRESETS["pi-bonnet"]) if f"\n{pin} = " not in source] == []


@pytest.mark.parametrize("board_id", BOARDS)
def test_the_firmware_has_the_display_and_the_sound_output_that_a_row_expects(board_id):
    row, board = BOARDS[board_id], definitions.find(board_id)
    assert board.has_display == (driver(row) is None)
    assert "audio" not in row or AUDIO_MODULES[row["audio"][0]] & board.modules


def test_the_boards_called_too_small_exist():
    assert [board_id for board_id in TOO_SMALL if not definitions.find(board_id)] == []


def test_a_wired_row_names_its_driver():
    assert driver(BOARDS["raspberry_pi_pico"]) == "adafruit_st7735r"
    assert driver(PRESETS["pi-bonnet"]) == "adafruit_st7789"


def test_the_shift_register_is_read_in_the_order_that_adafruit_wires_it():
    with Simulator("pybadge") as sim:
        assert " ".join(sim.wiring.roles) == "b a start select right down up left"
