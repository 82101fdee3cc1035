"""Every known board and preset, one row each. Plain data: the desktop reads it too.

A row's pins are names in `board`. A row with no `panel` uses the built-in display. `keys` maps a
role to its pin, or to its bit in the `shift` register; `labels` holds what is printed on a
button, where that is not its role. docs/boards.md describes the rest.

Pin names are kept in long strings, because CircuitPython keeps every short one for good.
"""


def _pins(pairs: str) -> dict:
    return dict(pair.split("=") for pair in pairs.split())


# fmt: off
_SHIFT = "BUTTON_CLOCK BUTTON_OUT BUTTON_LATCH".split()
_PYBADGE: dict = {
    "size": (160, 128), "shift": _SHIFT,
    "keys": {"b": 0, "a": 1, "start": 2, "select": 3, "right": 4, "down": 5, "up": 6, "left": 7},
    "audio": ("dac", ("SPEAKER",), "SPEAKER_ENABLE"), "neopixels": ("NEOPIXEL", 5)}
_SW_KEYS = _pins("left=SW_LEFT right=SW_RIGHT up=SW_UP down=SW_DOWN"
                 " a=SW_A b=SW_B start=SW_X select=SW_Y")
_XY = {"start": "X", "select": "Y"}
_PAD = "left=BUTTON_LEFT right=BUTTON_RIGHT up=BUTTON_UP down=BUTTON_DOWN"
_UGAME: dict = {"size": (320, 240), "labels": {"a": "O", "b": "X", "start": "Z"},
                "keys": _pins(_PAD + " a=BUTTON_O b=BUTTON_X start=BUTTON_Z")}
_PICO: dict = {
    "panel": "st7735r", "size": (160, 128), "rotation": 90, "bgr": True,
    "clock": "GP18", "mosi": "GP19", "cs": "GP17", "dc": "GP20", "reset": "GP21",
    "keys": _pins("left=GP2 right=GP3 a=GP4 down=GP5")}
_WAVESHARE: dict = {"panel": "st7789", "rotation": 270, "clock": "GP10", "mosi": "GP11",
                    "cs": "GP9", "dc": "GP8", "reset": "GP12", "backlight": "GP13"}
_WAVESHARE_KEYS = _pins("left=GP16 right=GP20 up=GP2 down=GP18 a=GP15 b=GP17")

BOARDS: "dict[str, dict]" = {
    "pygamer": {
        "name": "PyGamer", "size": (160, 128), "shift": _SHIFT,
        "keys": {"b": 0, "a": 1, "start": 2, "select": 3}, "stick": "JOYSTICK_X JOYSTICK_Y".split(),
        "audio": ("dac", ("SPEAKER", "A1"), "SPEAKER_ENABLE"), "neopixels": ("NEOPIXEL", 5)},
    "pybadge": dict(_PYBADGE, name="PyBadge"),
    "edgebadge": dict(_PYBADGE, name="EdgeBadge"),
    "pimoroni_picosystem": {"name": "PicoSystem", "size": (240, 240), "keys": _SW_KEYS,
                            "labels": _XY, "audio": ("pwm", ("AUDIO",), None)},
    "pajenicko_picopad": {"name": "PicoPad", "size": (320, 240), "keys": _SW_KEYS,
                          "labels": _XY, "audio": ("pwm", ("AUDIO",), None)},
    "ugame22": dict(_UGAME, name="uGame22", dims=False,
                    audio=("i2s", "I2S_BCLK I2S_LRCLK I2S_DIN".split(), None)),
    "deshipu_ugame_s3": dict(_UGAME, name="uGame S3",
                             audio=("i2s", "AUDIO_BCLK AUDIO_LRCLK AUDIO_DATA".split(), None)),
    "tinycircuits_thumby_color": {
        "name": "Thumby Color", "size": (128, 128),
        "keys": _pins(_PAD + " a=BUTTON_A b=BUTTON_B start=BUTTON_MENU"
                      " select=BUTTON_BUMPER_LEFT spare=BUTTON_BUMPER_RIGHT"),
        "labels": {"start": "MENU", "select": "L", "spare": "R"},
        "audio": ("pwm", ("SPEAKER",), "SPEAKER_ENABLE")},
    "raspberry_pi_pico": dict(_PICO, name="Pico"),
    "raspberry_pi_pico_w": dict(_PICO, name="Pico W"),
    "raspberry_pi_pico2": dict(_PICO, name="Pico 2"),
    "raspberry_pi_pico2_w": dict(_PICO, name="Pico 2 W"),
}

# Chosen by TETRIS_PRESET.
PRESETS: "dict[str, dict]" = {
    "pico-lcd-1.3": dict(_WAVESHARE, name="Pico-LCD-1.3", size=(240, 240), rowstart=80,
                         keys=dict(_WAVESHARE_KEYS, start="GP19", select="GP21", spare="GP3"),
                         labels=dict(_XY, spare="STICK")),
    "pico-lcd-1.14": dict(_WAVESHARE, name="Pico-LCD-1.14", size=(240, 135), rowstart=40,
                          colstart=53, keys=dict(_WAVESHARE_KEYS, start="GP3"),
                          labels={"start": "STICK"}),
    "pi-bonnet": dict(_pins("clock=SCLK mosi=MOSI cs=CE0 dc=D25 reset=D24 backlight=D26"),
                      name="Pi bonnet", panel="st7789", size=(240, 240), rotation=180, rowstart=80,
                      keys=_pins("left=D27 right=D23 up=D17 down=D22 a=D5 b=D6 start=D4"),
                      labels={"a": "#5", "b": "#6", "start": "STICK"}),
}

TOO_SMALL = ("meowbit_v121 ugame10 pewpew10 pewpew_lcd pewpew_m4 tinycircuits_thumby"
             " hallowing_m0_express").split()
# fmt: on

PANELS = ("st7735r", "st7789", "ili9341")


def driver(row: dict) -> "str | None":
    """The Adafruit module that drives a row's panel, or None for a built-in display."""
    return "adafruit_" + row["panel"] if "panel" in row else None
