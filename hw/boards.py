"""Every known board, preset, panel and gamepad, one row each. Plain data: the desktop reads it too.

A row's pins are names in `board`. A row with no `panel` uses the built-in display. `keys` maps a
role to its pin, or to its bit in the `shift` register; `labels` holds what is printed on a
button, where that is not its role. docs/boards.md describes the rest.
"""

# fmt: off
_TX_RX = ("TX", "RX")
_GP0_GP1 = ("GP0", "GP1")
_PYBADGE: dict = {
    "size": (160, 128), "shift": ("BUTTON_CLOCK", "BUTTON_OUT", "BUTTON_LATCH"),
    "keys": {"b": 0, "a": 1, "start": 2, "select": 3, "right": 4, "down": 5, "up": 6, "left": 7},
    "audio": ("dac", ("SPEAKER",), "SPEAKER_ENABLE"), "neopixels": ("NEOPIXEL", 5),
    "cable": _TX_RX}
_PICOSYSTEM: dict = {
    "keys": {"left": "SW_LEFT", "right": "SW_RIGHT", "up": "SW_UP", "down": "SW_DOWN",
             "a": "SW_A", "b": "SW_B", "start": "SW_X", "select": "SW_Y"},
    "labels": {"start": "X", "select": "Y"}, "audio": ("pwm", ("AUDIO",), None), "cable": _TX_RX}
_CROSS = {"left": "BUTTON_LEFT", "right": "BUTTON_RIGHT", "up": "BUTTON_UP", "down": "BUTTON_DOWN"}
_UGAME: dict = {
    "size": (320, 240), "keys": dict(_CROSS, a="BUTTON_O", b="BUTTON_X", start="BUTTON_Z"),
    "labels": {"a": "O", "b": "X", "start": "Z"}}
_FEATHER_TFT: dict = {
    "size": (240, 135), "neopixels": ("NEOPIXEL", 1), "neopixel_power": "NEOPIXEL_POWER",
    "cable": _TX_RX}
_PICO: dict = {
    "panel": "st7735r", "size": (160, 128), "rotation": 90, "bgr": True,
    "clock": "GP18", "mosi": "GP19", "cs": "GP17", "dc": "GP20", "reset": "GP21",
    "keys": {"left": "GP2", "right": "GP3", "a": "GP4", "down": "GP5"}, "cable": _GP0_GP1}
_WAVESHARE: dict = {
    "panel": "st7789", "rotation": 270, "clock": "GP10", "mosi": "GP11", "cs": "GP9", "dc": "GP8",
    "reset": "GP12", "backlight": "GP13", "cable": _GP0_GP1}
_WAVESHARE_KEYS = {
    "left": "GP16", "right": "GP20", "up": "GP2", "down": "GP18", "a": "GP15", "b": "GP17"}

BOARDS: "dict[str, dict]" = {
    "pygamer": dict(
        _PYBADGE, name="PyGamer", keys={"b": 0, "a": 1, "start": 2, "select": 3},
        stick=("JOYSTICK_X", "JOYSTICK_Y"), audio=("dac", ("SPEAKER", "A1"), "SPEAKER_ENABLE")),
    "pybadge": dict(_PYBADGE, name="PyBadge"),
    "edgebadge": dict(_PYBADGE, name="EdgeBadge"),
    "pimoroni_picosystem": dict(_PICOSYSTEM, name="PicoSystem", size=(240, 240)),
    "pajenicko_picopad": dict(_PICOSYSTEM, name="PicoPad", size=(320, 240)),
    "ugame22": dict(
        _UGAME, name="uGame22", dims=False,
        audio=("i2s", ("I2S_BCLK", "I2S_LRCLK", "I2S_DIN"), None)),
    "deshipu_ugame_s3": dict(
        _UGAME, name="uGame S3", cable=("P3", "P4"),
        audio=("i2s", ("AUDIO_BCLK", "AUDIO_LRCLK", "AUDIO_DATA"), None)),
    "tinycircuits_thumby_color": {
        "name": "Thumby Color", "size": (128, 128), "reopen": "hw.setup.thumby_color",
        "keys": dict(_CROSS, a="BUTTON_A", b="BUTTON_B", start="BUTTON_MENU",
                     select="BUTTON_BUMPER_LEFT", spare="BUTTON_BUMPER_RIGHT"),
        "labels": {"start": "MENU", "select": "L", "spare": "R"},
        "audio": ("pwm", ("SPEAKER",), "SPEAKER_ENABLE")},
    "hack_club_sprig": {
        "name": "Sprig", "size": (160, 128), "cable": _GP0_GP1,
        "keys": {"left": "BUTTON_A", "right": "BUTTON_D", "up": "BUTTON_W", "down": "BUTTON_S",
                 "a": "BUTTON_L", "b": "BUTTON_K", "start": "BUTTON_I", "select": "BUTTON_J"},
        "labels": {"a": "L", "b": "K", "start": "I", "select": "J"},
        "audio": ("i2s", ("AUDIO_BCLK", "AUDIO_LRCLK", "AUDIO_DIN"), None)},
    "pimoroni_explorer2350": {
        "name": "Explorer", "size": (320, 240), "cable": _TX_RX,
        "keys": {"left": "SW_C", "right": "SW_Z", "up": "SW_A", "down": "SW_B",
                 "a": "SW_Y", "start": "SW_X"},
        "labels": {"left": "C", "right": "Z", "up": "A", "down": "B", "a": "Y", "start": "X"},
        "audio": ("pwm", ("AUDIO",), "AMP_EN")},
    "seeeduino_wio_terminal": {
        "name": "Wio Terminal", "size": (320, 240), "dims": False, "cable": _TX_RX,
        "keys": {"left": "SWITCH_LEFT", "right": "SWITCH_RIGHT", "up": "SWITCH_UP",
                 "down": "SWITCH_DOWN", "a": "BUTTON_1", "b": "BUTTON_2", "select": "BUTTON_3",
                 "start": "SWITCH_PRESS"},
        "labels": {"select": "C", "start": "STICK"}, "audio": ("pwm", ("BUZZER",), None)},
    "adafruit_macropad_rp2040": {
        "name": "MacroPad", "size": (128, 64), "one_bit": True, "oled": True,
        "keys": {"left": "KEY10", "right": "KEY12", "up": "KEY8", "down": "KEY11",
                 "a": "KEY9", "b": "KEY7", "start": "KEY3", "select": "KEY5"},
        "labels": {"a": "KEY 9", "b": "KEY 7", "start": "KEY 3", "select": "KEY 5"},
        "audio": ("pwm", ("SPEAKER",), "SPEAKER_ENABLE"), "neopixels": ("NEOPIXEL", 12),
        "cable": ("SDA", "SCL")},
    "adafruit_feather_esp32s3_tft": dict(_FEATHER_TFT, name="Feather TFT"),
    "adafruit_feather_esp32s3_reverse_tft": dict(_FEATHER_TFT, name="Feather Reverse TFT"),
    "raspberry_pi_pico": dict(_PICO, name="Pico"),
    "raspberry_pi_pico_w": dict(_PICO, name="Pico W"),
    "raspberry_pi_pico2": dict(_PICO, name="Pico 2"),
    "raspberry_pi_pico2_w": dict(_PICO, name="Pico 2 W"),
}

# Chosen by TETRIS_PRESET.
PRESETS: "dict[str, dict]" = {
    "pico-lcd-1.3": dict(
        _WAVESHARE, name="Pico-LCD-1.3", size=(240, 240), rowstart=80,
        keys=dict(_WAVESHARE_KEYS, start="GP19", select="GP21", spare="GP3"),
        labels={"start": "X", "select": "Y", "spare": "STICK"}),
    "pico-lcd-1.14": dict(
        _WAVESHARE, name="Pico-LCD-1.14", size=(240, 135), rowstart=40, colstart=53,
        keys=dict(_WAVESHARE_KEYS, start="GP3"), labels={"start": "STICK"}),
    "pi-bonnet": {
        "name": "Pi bonnet", "panel": "st7789", "size": (240, 240), "rotation": 180, "rowstart": 80,
        "clock": "SCLK", "mosi": "MOSI", "cs": "CE0", "dc": "D25", "reset": "D24",
        "backlight": "D26",
        "keys": {"left": "D27", "right": "D23", "up": "D17", "down": "D22", "a": "D5", "b": "D6",
                 "start": "D4"},
        "labels": {"a": "#5", "b": "#6", "start": "STICK"}},
}

TOO_SMALL = ("meowbit_v121", "ugame10", "pewpew10", "pewpew_lcd", "pewpew_m4",
             "tinycircuits_thumby", "hallowing_m0_express")

# Chosen by TETRIS_PANEL, which in capitals is the class in `driver`. `memory` is the controller's,
# as the driver lays it out, and `size` the commonest screen made with it. `takes` names the
# driver's options, and `modules` gives them for the screens that are sold, by columns and rows.
_OFFSETS = ("colstart", "rowstart")
_TFT = _OFFSETS + ("bgr", "invert")
PANELS: "dict[str, dict]" = {
    "st7735r": {
        "driver": "adafruit_st7735r", "memory": (132, 162), "size": (160, 128), "takes": _TFT,
        "modules": {(128, 160): {"bgr": True}, (128, 128): {"colstart": 2, "rowstart": 3},
                    (80, 160): {"colstart": 24, "bgr": True}}},
    "st7789": {
        "driver": "adafruit_st7789", "memory": (240, 320), "size": (240, 240), "takes": _TFT,
        "mode_3_without_cs": True,
        "modules": {(240, 240): {"rowstart": 80}, (135, 240): {"colstart": 53, "rowstart": 40},
                    (240, 280): {"rowstart": 20}, (172, 320): {"colstart": 34},
                    (170, 320): {"colstart": 35}}},
    "ili9341": {
        "driver": "adafruit_ili9341", "memory": (320, 240), "size": (320, 240), "takes": _TFT},
    "hx8357": {
        "driver": "adafruit_hx8357", "memory": (480, 320), "size": (480, 320), "takes": _OFFSETS},
    "ssd1351": {
        "driver": "adafruit_ssd1351", "memory": (128, 128), "size": (128, 128), "takes": _OFFSETS,
        "oled": True, "spi_hz": 16_000_000},
    "ssd1306": {
        "driver": "adafruit_displayio_ssd1306", "memory": (128, 64), "size": (128, 64), "takes": (),
        "oled": True, "one_bit": True, "spi_hz": 8_000_000},
    "sh1106": {
        "driver": "adafruit_displayio_sh1106", "memory": (132, 64), "size": (128, 64),
        "takes": ("colstart",), "modules": {(128, 64): {"colstart": 2}},
        "oled": True, "one_bit": True, "spi_hz": 4_000_000},
}

# Chosen by TETRIS_PAD. `keys` gives each role's seesaw pin, and `axes` the stick's x and y channel.
PADS: "dict[str, dict]" = {
    "gamepad-qt": {
        "address": 0x50, "keys": {"a": 5, "b": 1, "start": 16, "select": 0, "spare": 6},
        "labels": {"spare": "X"}, "axes": (14, 15), "flip": "x"},
    "joy-featherwing": {
        "address": 0x49, "keys": {"a": 6, "b": 7, "start": 14, "select": 9, "spare": 10},
        "labels": {"start": "SELECT", "select": "Y", "spare": "X"}, "axes": (1, 0), "flip": "none"},
}
# fmt: on


def driver(row: dict) -> "str | None":
    """The Adafruit module that drives a row's panel, or None for a built-in display."""
    return PANELS[row["panel"]]["driver"] if "panel" in row else None


def playable(width: int, height: int) -> bool:
    """Whether a screen is from 128x64 to 480x320, either way up."""
    return 128 <= max(width, height) <= 480 and 64 <= min(width, height) <= 320
