"""The rig itself, tried with tiny programs."""

import struct

import pytest
from PIL import Image

from rig import BOARDS, FINISHED, Rig
from rig.__main__ import main
from tetris_desktop.errors import UserError
from tetris_desktop.script import Edge

on_both = pytest.mark.parametrize("board", BOARDS)
on_pygamer = pytest.mark.parametrize("board", ["pygamer"])


@pytest.fixture
def board():
    return "pico"


COPY_LEFT_BUTTON_TO_GP6 = """
import board, digitalio
button, probe = digitalio.DigitalInOut(board.GP2), digitalio.DigitalInOut(board.GP6)
button.switch_to_input(digitalio.Pull.UP)
probe.switch_to_output()
print("ready")
while True:
    probe.value = not button.value
"""

PAINT_TWO_DOTS = """
import board, busdisplay, busio, displayio, fourwire, time
if hasattr(board, "DISPLAY"):
    display = board.DISPLAY
else:
    spi = busio.SPI(board.GP18, board.GP19)
    bus = fourwire.FourWire(spi, command=board.GP20, chip_select=board.GP17)
    display = busdisplay.BusDisplay(bus, b"\\x29\\x00", width=160, height=128, rotation=90)
display.auto_refresh = False
bitmap, palette = displayio.Bitmap(160, 128, 3), displayio.Palette(3)
palette[1], palette[2] = 0xFF0000, 0x0000FF
display.root_group = displayio.Group()
display.root_group.append(displayio.TileGrid(bitmap, pixel_shader=palette))
display.refresh()
display.refresh()
print("ready")
for x, y, colour in (10, 20, 1), (150, 100, 2):
    time.sleep(0.02)
    bitmap[x, y] = colour
    display.refresh()
time.sleep(60)
"""
NO_TERMINAL = """
import board
if hasattr(board, "DISPLAY"):
    board.DISPLAY.auto_refresh = False
"""
BLACK, RED, BLUE = (0, 0, 0), (255, 0, 0), (0, 0, 255)


def test_a_button_edge_arrives_at_its_time(boot_program):
    rig = boot_program(COPY_LEFT_BUTTON_TO_GP6, watch=[6])
    rig.schedule([Edge(50.25, "left", True), Edge(60.75, "left", False)])
    rig.run(70)
    assert rig.edges[6] == [
        (pytest.approx(50.3, abs=0.05), True),
        (pytest.approx(60.8, abs=0.05), False),
    ]


def test_a_bouncing_tap_chatters_at_both_ends(boot_program):
    rig = boot_program(COPY_LEFT_BUTTON_TO_GP6, watch=[6])
    rig.run_until("ready")
    start = rig.now
    rig.tap("left", hold_ms=30, bounce_ms=3)
    press = [high for ms, high in rig.edges[6] if ms - start < 3.1]
    release = [high for ms, high in rig.edges[6] if 30 < ms - start < 33.1]
    assert press[:3] == [True, False, True] and press[-1]
    assert release[:3] == [False, True, False] and not release[-1]
    assert len(press + release) == len(rig.edges[6])


def test_a_script_reaches_keypad_on_any_pin(boot_program):
    rig = boot_program(
        """
        import board, keypad
        keys = keypad.Keys((board.GP2, board.GP9), value_when_pressed=False, interval=0.001)
        while True:
            if event := keys.events.get():
                print(event.key_number, event.pressed)
        """,
        buttons={"left": 2, "start": 9},
    )
    rig.play("30 start 10\n50 left 10\n70 stop")
    assert rig.console == "1 True\n1 False\n0 True\n0 False\n"


@on_both
def test_the_picture_is_followed_write_by_write(boot_program, board):
    rig = boot_program(PAINT_TWO_DOTS)
    rig.run_until("ready")
    (first, before), (second, after) = rig.film(60)
    assert (first[1:], second[1:]) == ((10, 20, 1, 1), (150, 100, 1, 1))
    assert second.ms - first.ms == pytest.approx(20, abs=1.5)
    assert [before.getpixel((10, 20)), before.getpixel((150, 100))] == [RED, BLACK]
    assert [after.getpixel((10, 20)), after.getpixel((150, 100))] == [RED, BLUE]
    assert rig.panel_ready_ms < rig.writes[0].ms
    assert (rig.panel_ready_ms == 0) == (board == "pygamer")


@on_both
def test_the_console_is_whole_from_the_first_line_and_takes_ctrl_c(boot_program):
    rig = boot_program(
        """
        import time
        print(__name__)
        time.sleep(1)
        for n in range(200):
            print(n, "é" * 20)
        while True:
            time.sleep(0.02)
        """,
        prelude=NO_TERMINAL,
    )
    rig.run(1500)
    assert [line.text for line in rig.lines] == ["__main__"] + [
        f"{n} {'é' * 20}" for n in range(200)
    ]
    assert rig.lines[1].ms - rig.lines[0].ms == pytest.approx(1000, abs=3)
    rig.type("\x03")
    rig.run_until("KeyboardInterrupt", timeout_ms=100)


def test_waiting_in_vain_shows_the_console(boot_program):
    rig = boot_program("1 / 0")
    with pytest.raises(TimeoutError, match="ZeroDivisionError"):
        rig.run_until("ready", timeout_ms=100)


def test_nvm_outlives_a_power_cycle_and_only_a_rewrite_erases(boot_program):
    rig = boot_program(
        """
        from microcontroller import nvm
        print(nvm[0], nvm[1])
        nvm[1] = (nvm[1] + 2) % 256
        """,
        nvm=b"\x07",
    )
    rig.run_until(FINISHED)
    assert (rig.lines[0].text, rig.erases, rig.programs) == ("7 255", 0, 1)
    rig.power_cycle()
    rig.run_until(FINISHED)
    assert (rig.lines[0].text, rig.erases, rig.programs) == ("7 1", 1, 1)
    assert rig.nvm == b"\x07\x03" + b"\xff" * 4094


@on_both
def test_sleep_is_told_from_work(boot_program):
    rig = boot_program("import time\ntime.sleep(0.1)\nwhile True: pass", prelude=NO_TERMINAL)
    rig.run(300)
    assert rig.slept_ms == pytest.approx(100, abs=3)


@on_both
def test_synthio_plays_at_its_sample_rate(boot_program):
    rig = boot_program("""
        import array, board, synthio, time
        saw = array.array("h", range(-32000, 32000, 1000))
        if hasattr(board, "SPEAKER"):
            speaker = __import__("audioio").AudioOut(board.SPEAKER)
        else:
            speaker = __import__("audiopwmio").PWMAudioOut(board.GP0)
        synth = synthio.Synthesizer(sample_rate=8000, waveform=saw)
        speaker.play(synth)
        synth.press(69)
        time.sleep(60)
        """)
    rig.run(400)
    before = rig.pwm_changes
    rig.run(512)
    assert rig.pwm_changes - before == pytest.approx(4096, rel=0.02)


@on_both
def test_the_heap_can_be_cut_down(boot_program):
    rig = boot_program(
        """
        kept = []
        try:
            while True:
                kept.append(bytearray(1000))
        except MemoryError:
            count, kept = len(kept), None
        print(count)
        """,
        heap_kb=110,
    )
    rig.run_until(FINISHED)
    assert rig.heap_free == pytest.approx(110 * 1024, abs=200)
    assert 95 <= int(rig.lines[0].text) <= 110


@on_both
def test_settings_go_before_the_drives_own_and_the_prelude_before_code(boot_program, tmp_path):
    (tmp_path / "settings.toml").write_text('MODE = "theirs"\nKEPT = "kept"\n')
    (tmp_path / "lib" / "a_long_package").mkdir(parents=True)
    (tmp_path / "lib" / "a_long_package" / "__init__.py").write_text("name = 'shipped'")
    rig = boot_program(
        "import os, a_long_package as p\nprint(os.getenv('MODE'), os.getenv('KEPT'), p.name)",
        settings={"MODE": "ours"},
        prelude="import a_long_package as p\np.name += ', probed'",
    )
    rig.run_until(FINISHED)
    assert rig.lines[0].text == "ours kept shipped, probed"


@on_both
def test_the_ticks_wrap_can_be_brought_near(boot_program):
    rig = boot_program(
        """
        import supervisor
        while supervisor.ticks_ms() > 1000:
            pass
        print("wrapped")
        """,
        wrap_in_ms=100,
        prelude=NO_TERMINAL,
    )
    rig.run_until("wrapped")
    assert rig.now == pytest.approx(100, abs=5)


@on_both
def test_the_command_prints_the_console_and_saves_the_picture(uf2, board, tmp_path, capsys):
    (tmp_path / "code.py").write_text(PAINT_TWO_DOTS)
    options = ["--board", board, "--ms", "500", "--screenshot", str(tmp_path / "shot.png")]
    assert main([str(tmp_path), *options]) == 0
    assert capsys.readouterr().out == "ready\n"
    with Image.open(tmp_path / "shot.png") as shot:
        assert shot.getpixel((150, 100)) == BLUE


def test_a_smaller_stack_holds_fewer_calls(uf2, tmp_path, capsys):
    (tmp_path / "code.py").write_text("def dive(n): return n and dive(n - 1)\nprint(dive(20))")
    main([str(tmp_path), "--stack", "1536"])
    assert capsys.readouterr().out.startswith("0\n")
    main([str(tmp_path), "--stack", "512"])
    assert "pystack exhausted" in capsys.readouterr().out


def test_a_drive_that_does_not_fit_is_refused(boot_program, tmp_path):
    (tmp_path / "large.bin").write_bytes(bytes(1_100_000))
    with pytest.raises(UserError, match="1 MB drive"):
        boot_program("")


SAMD51_BLOCK = struct.pack("<8s6I480x", b"UF2\nWQ]\x9e", 0x2000, 0x4000, 256, 0, 1, 0x55114460)


@pytest.mark.parametrize("data", [b"", b"<html>", SAMD51_BLOCK], ids=["empty", "page", "samd51"])
def test_a_file_that_is_not_pico_firmware_is_refused(tmp_path, data):
    (tmp_path / "code.py").touch()
    (tmp_path / "firmware.uf2").write_bytes(data)
    with pytest.raises(UserError, match="not CircuitPython for the Pico"):
        Rig(tmp_path, tmp_path / "firmware.uf2")


def test_each_board_refuses_the_others_firmware(firmware, tmp_path):
    (tmp_path / "code.py").touch()
    with pytest.raises(UserError, match="not CircuitPython for the PyGamer"):
        Rig(tmp_path, firmware("pico"), board="pygamer")
    with pytest.raises(UserError, match="not CircuitPython for the Pico"):
        Rig(tmp_path, firmware("pygamer"))


@on_both
def test_a_run_repeats_exactly(boot_program):
    one, other = boot_program(PAINT_TWO_DOTS), boot_program(PAINT_TWO_DOTS)
    for rig in one, other:
        rig.run_until("ready")
    assert one.writes and (one.writes, one.lines) == (other.writes, other.lines)


@on_both
def test_what_is_typed_arrives_whole(boot_program):
    rig = boot_program("import sys\nprint(sys.stdin.readline().upper())")
    rig.type("abc" * 50 + "\r")
    rig.run_until("ABC" * 50)


@on_both
def test_a_profile_finds_the_busy_function(boot_program, uf2):
    if not uf2.with_suffix(".elf").exists():
        pytest.skip("a profile needs the ELF file beside the UF2")
    rig = boot_program("print('go')\nwhile True: pow(3, 9999)", prelude=NO_TERMINAL)
    rig.run_until("go")
    samples = rig.profile(50, every_ms=0.1)
    assert samples.total() == pytest.approx(500, abs=5)
    assert samples.most_common(1)[0][0].startswith(("mpn_mul", "mpz_mul"))


@on_pygamer
def test_the_pygamers_buttons_are_on_its_shift_register(boot_program):
    rig = boot_program(
        """
        import board, keypad
        keys = keypad.ShiftRegisterKeys(
            clock=board.BUTTON_CLOCK, data=board.BUTTON_OUT, latch=board.BUTTON_LATCH,
            key_count=8, value_when_pressed=True, interval=0.002,
        )
        while True:
            if (event := keys.events.get()) and event.pressed:
                print(event.key_number)
        """,
        prelude=NO_TERMINAL,
    )
    rig.play("100 start 10\n120 b 10\n140 select 10\n160 a 10\n180 stop")
    assert rig.console.split() == ["2", "0", "3", "1"]


@on_pygamer
def test_the_pygamers_stick_is_pushed_as_buttons_or_tilted(boot_program):
    rig = boot_program("""
        import analogio, board
        x, y = analogio.AnalogIn(board.JOYSTICK_X), analogio.AnalogIn(board.JOYSTICK_Y)
        while not input():
            print("at", round(x.value / 16384), round(y.value / 16384), "now")
        """)

    def reads(x, y):
        rig.type("\r")
        rig.run_until(f"at {x} {y} now", 500)

    reads(2, 2)
    rig.down("left", bounce_ms=1000)
    rig.down("down", bounce_ms=1000)
    for _ in range(5):
        reads(0, 4)
    rig.up("left")
    reads(2, 4)
    rig.tilt(0.5, -1)
    reads(3, 0)


@on_pygamer
def test_the_pygamers_pins_and_lights_are_logged(boot_program):
    rig = boot_program(
        """
        import board, digitalio, neopixel_write
        def output(pin):
            pin = digitalio.DigitalInOut(pin)
            pin.switch_to_output()
            return pin
        output(board.D12).value = True
        neopixel_write.neopixel_write(output(board.NEOPIXEL), bytes(range(15)))
        print("lit")
        while True:
            pass
        """,
        watch=[11, 12],
    )
    rig.run_until("lit")
    assert ([high for _, high in rig.edges[12]], rig.edges[11]) == ([True], [])
    assert rig.lights[-1][1] == [(n + 1, n, n + 2) for n in range(0, 15, 3)]


@on_pygamer
def test_the_pygamers_clock_gains_three_days_only_when_told_to(boot_program):
    rig = boot_program(
        """
        import board, keypad, supervisor
        keys = keypad.Keys((board.D5,), value_when_pressed=True, interval=0.001)
        last = supervisor.ticks_ms()
        while True:
            now = supervisor.ticks_ms()
            if (gained := (now - last) % (1 << 29)) > 500:
                print(round(gained / 1000))
            last = now
        """,
        prelude=NO_TERMINAL,
    )
    rig.run(3000)  # left to chance, this loop gains them about once a second
    assert rig.console == ""
    rig.jump()
    rig.run(20)
    assert rig.console == "262144\n"


@on_pygamer
def test_an_alarm_ends_the_pygamers_light_sleep_on_time(boot_program):
    rig = boot_program(
        """
        import alarm, time
        print("asleep")
        alarm.light_sleep_until_alarms(alarm.time.TimeAlarm(monotonic_time=time.monotonic() + 0.3))
        print("awake")
        """,
        prelude=NO_TERMINAL,
    )
    rig.run_until("awake\n", 2000)
    assert rig.lines[1].ms - rig.lines[0].ms == pytest.approx(300, abs=10)


@on_pygamer
def test_the_pygamers_dac_loops_a_square_wave_until_it_is_stopped(boot_program):
    rig = boot_program(
        """
        import array, audiocore, audioio, board, time
        out = audioio.AudioOut(board.SPEAKER)
        out.play(audiocore.RawSample(array.array("H", (0, 65535)), sample_rate=2000), loop=True)
        time.sleep(0.2)
        out.stop()
        print("stopped")
        time.sleep(1)
        """,
        prelude=NO_TERMINAL,
    )
    rig.run_until("stopped")
    heard = rig.pwm_changes
    rig.run(100)
    assert rig.pwm_changes == heard == pytest.approx(200, abs=10)  # one change within each loop


@on_both
def test_a_witness_takes_none_of_the_heap_that_is_left(boot_program):
    witness = "kept = bytearray(9000)\ndef attach():\n    print('attached')\n"
    program = "import gc\ngc.collect()\nprint(gc.mem_free())"
    rig = boot_program(program, witness=witness, heap_kb=100_000 / 1024)
    rig.run_until(FINISHED)
    assert rig.lines[0].text == "attached"
    assert int(rig.lines[1].text) == pytest.approx(100_000, abs=600)
