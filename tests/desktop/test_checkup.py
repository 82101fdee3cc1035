"""What the installer learns from trying a settings.toml."""

import pytest

from tetris_desktop.sim.checkup import ALL_LIBRARIES, check

OLED = b'TETRIS_PANEL = "sh1106"\nTETRIS_SDA = "GP0"\nTETRIS_SCL = "GP1"'


@pytest.mark.parametrize(
    ("board_id", "settings", "drivers"),
    [
        ("pygamer", b"TETRIS_SEED = 0x10", ()),
        ("raspberry_pi_pico", b"", ("adafruit_st7735r",)),
        ("raspberry_pi_pico", OLED, ("adafruit_displayio_sh1106",)),
        ("raspberry_pi_pico2", b'TETRIS_PRESSED = "high"', ("adafruit_st7735r",)),
        ("next_years_board", b'TETRIS_PAD = "gamepad-qt"\nTETRIS_SPEAKER = "IO77"', ()),
    ],
)
def test_a_good_set_up_needs_only_its_own_libraries(board_id, settings, drivers):
    assert check(board_id, settings) == (None, ("adafruit_display_text", *drivers))
    assert set(drivers) < set(ALL_LIBRARIES)


@pytest.mark.parametrize(
    ("board_id", "settings", "fault"),
    [
        ("pygamer", b"TETRIS_ROTATION = 45", "TETRIS_ROTATION in settings.toml cannot be"),
        ("pygamer", b'TETRIS_MODE = "tennis"', "Use one of marathon, sprint"),
        ("pygamer", b"TETRIS_SEED = 1.5", "TETRIS_SEED in settings.toml cannot be"),
        ("raspberry_pi_pico", b'TETRIS_CLOCK = "GP10"', "Cannot use GP10 and GP19 for SPI"),
        ("feather_m0_express", b"", "too small"),
        ("next_years_board", b"", "does not know the buttons"),
    ],
)
def test_a_fault_is_given_in_the_boards_own_words(board_id, settings, fault):
    assert fault in check(board_id, settings).fault
