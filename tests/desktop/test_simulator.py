"""The simulator: its clock, how strict its stand-ins are, and that they stay inside it."""

import os
import sys
import threading
import time
from importlib import import_module
from textwrap import dedent

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tetris_desktop.script import Edge
from tetris_desktop.sim import Simulator

PICO = "raspberry_pi_pico"
THUMBY = "tinycircuits_thumby_color"
IMPORTS = "import time, board, bitmaptools, displayio, keypad, microcontroller\n"
KEYS = """
keys = keypad.Keys([board.GP2, board.GP3], value_when_pressed=False, interval=0.001, max_events=4)
event = keypad.Event()
def report():
    while keys.events.get_into(event):
        print(event.key_number, event.pressed, event.timestamp)
"""


@pytest.fixture
def board(tmp_path):
    def running(source, board_id=PICO, **options):
        path = tmp_path / "program.py"
        path.write_text(IMPORTS + dedent(source))
        return Simulator(board_id, program=path, **{"ticks_ms": 0, **options})

    return running


def test_time_passes_only_in_runs_and_a_sleep_may_span_several(board):
    with board("print('a'); time.sleep(1); print(time.monotonic())") as sim:
        sim.run(999)
        assert sim.console == "a\n"
        sim.run(1)
        assert (sim.console, sim.now, sim.stopped) == ("a\n1.0\n", 1000, True)


def test_ticks_wrap(board):
    source = "import supervisor; time.sleep(0.005); print(supervisor.ticks_ms())"
    with board(source, ticks_ms=2**29 - 2) as sim:
        sim.run(10)
        assert sim.console == "3\n"


def test_a_stride_stops_at_a_button_and_at_the_end_of_the_run(board):
    source = "while True: time.sleep(0.001); print(time.monotonic_ns() // 10**6)"
    with board(source, stride_ms=20) as sim:
        sim.schedule([Edge(25, "left", True)])
        sim.run(50)
        assert sim.console.split() == ["20", "26", "46", "50"]


def test_keys_are_scanned_during_a_sleep_and_stamped(board):
    with board(KEYS + "time.sleep(1); report()") as sim:
        sim.run(100)
        sim.tap("right", 30, 1000)
        assert sim.console == "1 True 101\n1 False 131\n"


def test_a_full_queue_loses_the_newest_events(board):
    with board(KEYS + "time.sleep(1); report(); print(keys.events.overflowed)") as sim:
        sim.run(0)
        for _ in range(3):
            sim.tap("left", 10, 10)
        sim.run(1000)
        assert sim.console == "0 True 1\n0 False 11\n0 True 21\n0 False 31\nTrue\n"


def test_a_key_held_at_start_is_pressed_only_after_a_reset(board):
    with board(KEYS + "time.sleep(0.01); report(); keys.reset(); report()") as sim:
        sim.down("left")
        sim.run(20)
        assert sim.console == "0 True 10\n"


def test_directions_tilt_the_stick_of_a_pygamer(board):
    source = """
        import analogio
        x, y = analogio.AnalogIn(board.JOYSTICK_X), analogio.AnalogIn(board.JOYSTICK_Y)
        while True:
            time.sleep(0.01)
            print(x.value, y.value)
    """
    with board(source, "pygamer") as sim:
        sim.tap("up", 10, 10)
        sim.stick(100, 200)
        sim.run(10)
        assert sim.console == "32768 0\n32768 32768\n100 200\n"


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("grid[-1] = 0", IndexError),
        ("grid[2, 0] = 0", IndexError),
        ("grid[4]", IndexError),
        ("grid[0] = 4", ValueError),
        ("sheet[8, 0] = 1", IndexError),
        ("sheet[16]", IndexError),
        ("sheet[0] = 2", ValueError),
        ("sheet.fill(2)", ValueError),
        ("palette[-1] = 0", IndexError),
        ("bitmaptools.fill_region(sheet, 0, 0, 9, 1, 1)", ValueError),
        ("bitmaptools.blit(sheet, sheet, -1, 0)", ValueError),
        ("bitmaptools.blit(sheet, displayio.Bitmap(1, 1, 4), 0, 0)", ValueError),
        ("displayio.TileGrid(sheet, pixel_shader=palette, x=1.5)", TypeError),
        ("displayio.TileGrid(Bitmap(257, 1, 2), pixel_shader=palette, tile_width=1)", ValueError),
        ("board.DISPLAY.brightness = 0.5", RuntimeError),
        ("board.GP0", AttributeError),
        ("keypad.Keys([board.TFT_CS], value_when_pressed=False)", ValueError),
        ("keypad.Keys([board.SDA, board.SDA], value_when_pressed=False)", ValueError),
        ("microcontroller.nvm[0:2] = b'abc'", ValueError),
        ("microcontroller.nvm[0:2] = [1, 2]", NotImplementedError),
        ("microcontroller.nvm[0:4:2]", NotImplementedError),
        ("microcontroller.nvm[4096] = 0", IndexError),
        ("open('save.txt', 'w')", OSError),
        ("time.sleep(-1)", ValueError),
        ("import audioio", ImportError),
    ],
)
def test_what_the_firmware_refuses_is_refused(board, line, error):
    source = f"""
        Bitmap, palette = displayio.Bitmap, displayio.Palette(2)
        sheet = Bitmap(8, 2, 2)
        grid = displayio.TileGrid(sheet, pixel_shader=palette, width=2, height=2, tile_width=2)
        print("ready")
        {line}
    """
    with board(source, "ugame22") as sim:
        with pytest.raises(error):
            sim.run(1)
        assert sim.console == "ready\n"


@pytest.mark.parametrize(
    ("board_id", "line", "error"),
    [
        ("feather_m4_express", "import vectorio", ImportError),
        ("feather_m4_express", "import synthio", ImportError),
        ("pygamer", "import i2cdisplaybus", ImportError),
        ("feather_m0_express", "import traceback", ImportError),
        ("raspberry_pi_pico2", "import alarm", ImportError),
        ("pygamer", "pwmio.PWMOut(board.SPEAKER)", ValueError),
        ("pygamer", "import audioio; audioio.AudioOut(board.D5)", ValueError),
        ("pygamer", "busio.UART(board.TX, board.RX, receiver_buffer_size=100)", ValueError),
        (THUMBY, "import audiopwmio; audiopwmio.PWMAudioOut(board.SPEAKER)", RuntimeError),
        (PICO, "pwmio.PWMOut(board.GP0); pwmio.PWMOut(board.GP16)", ValueError),
        (PICO, "pwmio.PWMOut(board.GP0).frequency = 440", AttributeError),
        (PICO, "busio.I2C(board.GP1, board.GP0)", RuntimeError),
        (PICO, "busio.UART(board.GP0, board.GP5)", ValueError),
        (PICO, "import analogio; analogio.AnalogIn(board.GP0)", ValueError),
        (PICO, "import alarm; alarm.pin.PinAlarm(board.GP0, False)", TypeError),
    ],
)
def test_each_board_has_only_its_own_modules_and_channels(tmp_path, board_id, line, error):
    path = tmp_path / "program.py"
    path.write_text(f"import board, busio, pwmio\nprint(1)\n{line}")
    with Simulator(board_id, program=path) as sim:
        with pytest.raises(error):
            sim.run(1)
        assert sim.console == "1\n"


def test_a_module_that_is_taken_away_is_missing_only_for_the_program(board):
    with board("import adafruit_display_text.label; print(1); import fontio") as sim:
        sim.modules["fontio"] = None
        with pytest.raises(ImportError):
            sim.run(1)
        assert sim.console == "1\n"


def test_a_button_to_3v3_sticks_on_an_rp2350(board):
    source = KEYS.replace("False", "True") + "time.sleep(1); report()"
    with board(source, "raspberry_pi_pico2", settings={"TETRIS_PRESSED": "high"}) as sim:
        sim.run(0)
        sim.tap("left", 10, 1000)
        assert sim.console == "0 True 1\n"


@pytest.mark.parametrize(
    "line",
    ["import supervisor", "import synthio", "microcontroller.nvm", "keypad.Event().timestamp"],
)
def test_a_raspberry_pi_lacks_what_blinka_lacks(board, line):
    with board(line, "pi-bonnet") as sim, pytest.raises((ImportError, AttributeError)):
        sim.run(1)


def test_a_power_cycle_keeps_nvm_and_gives_fresh_modules(board):
    source = """
        import hw
        print(hasattr(hw, "seen"), microcontroller.nvm[9])
        hw.seen, microcontroller.nvm[9] = True, 7
        try:
            time.sleep(1)
        finally:
            microcontroller.nvm[9] = 8
    """
    with board(source) as sim:
        sim.run(5)
        sim.power_cycle()
        sim.run(5)
        assert (sim.console, sim.nvm_writes, sim.now) == ("False 255\nFalse 7\n", 2, 5)


def test_the_process_is_left_as_it_was():
    import hw
    import tetris_core

    def state():
        owned = {name: sys.modules.get(name) for name in ("hw", "board", "displayio", "tetris_app")}
        return owned, [*sys.meta_path], [*sys.path], time.sleep, os.getenv, threading.enumerate()

    before = state()
    with Simulator("pi-bonnet") as sim:
        assert sim.start()
        assert sys.modules["hw"] is not hw
        assert sys.modules["tetris_core"] is tetris_core
        assert state()[3:] == before[3:]
    assert state() == before


def test_pixels_between_reads_of_the_buttons_are_counted(board):
    source = """
        keys = keypad.Keys([board.D5], value_when_pressed=False)
        for screens in 3, 2, 1:
            for _ in range(screens):
                board.DISPLAY.root_group = displayio.Group()
                board.DISPLAY.refresh()
            keys.events.get_into(keypad.Event())
    """
    with board(source, "pygamer") as sim:
        sim.run(1)
        assert sim.most_pixels_between_reads == 2 * 160 * 128


CHANGES = st.one_of(
    st.builds("low[{}] = {}".format, st.integers(0, 8), st.integers(0, 2)),
    st.builds("high[{}] = {}".format, st.integers(0, 8), st.integers(0, 2)),
    st.sampled_from(
        [
            "palette[1] = palette[1] ^ 0xFF00",
            "palette.make_transparent(0)",
            "sheet[0] = 2 - sheet[0]",
            "high.hidden = not high.hidden",
            "high.x += 3",
            "low.flip_x = not low.flip_x",
            "low.pixel_shader = other if low.pixel_shader is palette else palette",
            "layers.scale = 3 - layers.scale",
            "layers.append(layers.pop(0))",
            "box.x += 2",
        ]
    ),
)
SCENE = """
import displayio, vectorio
sheet, palette, other = displayio.Bitmap(12, 4, 3), displayio.Palette(3), displayio.Palette(3)
for at in range(48):
    sheet[at] = at % 12 // 4 if at % 5 else 2
palette[1], palette[2], other[1], other[2] = 0xFF0000, 0x0000FF, 0x00FF00, 0xFFFFFF
low, high = (
    displayio.TileGrid(sheet, pixel_shader=palette, width=3, height=3, tile_width=4, x=x, y=x)
    for x in (-2, 7)
)
box = vectorio.Rectangle(pixel_shader=other, width=2, height=2, x=0, y=4, color_index=2)
layers = display.root_group = displayio.Group()
for layer in low, high, box:
    layers.append(layer)
display.refresh()
"""


@settings(max_examples=12, deadline=None, derandomize=True, database=None, phases=[Phase.generate])
@given(st.lists(st.lists(CHANGES, min_size=1, max_size=2), min_size=60, max_size=60))
def test_cached_tiles_give_what_blinka_alone_gives(refreshes):
    def film(cache_tiles):
        with Simulator(PICO, cache_tiles=cache_tiles) as sim:
            names = {"display": import_module("hw.setup.panel").open_display(sim.wiring)}
            exec(SCENE, names)
            for changes in refreshes:
                exec("\n".join([*changes, "display.refresh()"]), names)
                yield sim.panel.pixels, sim.panel.image().crop((0, 0, 80, 40)).tobytes()

    assert list(film(True)) == list(film(False))


def test_a_game_is_the_same_with_cached_tiles_and_every_time():
    def play(cache_tiles):
        keys = {"TETRIS_MODE": "marathon", "TETRIS_SEED": 3}
        with Simulator("pybadge", keys, cache_tiles=cache_tiles) as sim:
            sim.start()
            for button in ("left a up right right select down up b up " * 2).split():
                sim.tap(button, 60, 200, bounce_ms=3)
            return sim.app.game.pieces, sim.panel.pixels, sim.image().tobytes()

    cached = play(True)
    assert cached == play(False)
    assert cached[0] == 6
