"""Buttons, sticks and gamepads, from the contact to `poll`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.hw.rigged import PICO, board_with, echoing, heard, refusal
from tetris_desktop.script import Edge

STICK = 'TETRIS_STICK_X = "GP26"\nTETRIS_STICK_Y = "GP27"\n'
FEATHER = "adafruit_feather_esp32s3_tft"
PAD = 'TETRIS_PAD = "gamepad-qt"\n'


def touch(sim, *times, button="left"):
    """Close the contact at the first time, open it at the second, and so on."""
    sim.schedule(Edge(ms, button, at % 2 == 0) for at, ms in enumerate(times))
    sim.run(times[-1] + 60)


@pytest.mark.parametrize("board_id", ["pybadge", "pi-bonnet"])
@pytest.mark.parametrize(
    ("times", "presses"),
    [
        ((0, 100, 110, 120), 1),  # it touches again as it opens
        ((0, 100, 119, 120), 1),
        ((0, 100, 103, 105, 114, 120), 1),
        ((0, 1, 2, 3, 4, 100), 1),
        ((0, 50, 55, 100), 1),  # a drop-out
        ((0, 30, 50, 70), 2),  # the quickest double taps
        ((0, 30, 42, 72), 2),
        ((0, 5), 1),
    ],
)
def test_a_bounce_is_one_press_and_a_double_tap_is_two(board_id, times, presses):
    with echoing(board_id) as sim:
        touch(sim, *times)
        assert heard(sim) == " ".join(["+left -left"] * presses)


def test_a_press_waits_for_nothing_and_a_release_for_8_ms():
    with echoing("pybadge") as sim:
        start = sim.now
        touch(sim, 10, 50, 70, 100)
        assert [ms - start for _, ms in sim.echo.events] == [11, 59, 71, 109]


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.tuples(st.integers(20, 60), st.integers(0, 19), st.integers(20, 60)), max_size=8),
    st.sampled_from([1, 400]),
)
def test_every_tap_counts_once_however_it_bounces_and_however_late_it_is_read(taps, stall_ms):
    times = [0]
    for hold, bounce, gap in taps:
        opened = times[-1] + hold
        times += [opened, opened + bounce // 2, opened + bounce] if bounce > 1 else [opened]
        times.append(times[-1] + gap)
    with echoing("pybadge", ticks_ms=2**29 - 300) as sim:
        sim.echo.task = lambda: sim.modules["time"].sleep(stall_ms / 1000)
        touch(sim, *times, times[-1] + 400)
        assert heard(sim) == " ".join(["+left -left"] * (len(taps) + 1))


def test_no_button_is_left_down_when_the_queue_overflows():
    with echoing("pybadge") as sim:
        sim.echo.task = lambda: sim.modules["time"].sleep(3)
        sim.down("a")
        sim.down("b")
        touch(sim, *range(10, 2410, 30))
        sim.up("a")
        sim.run(700)
        assert sim.echo.buttons.held == 1 << 5


@pytest.mark.parametrize(("board_id", "keys"), [("pybadge", ""), (FEATHER, PAD)])
def test_a_button_held_at_power_on_is_noticed(board_id, keys):
    with echoing(board_id, keys) as sim:
        assert not sim.echo.buttons.down_at_start
    with echoing(board_id, keys, start=False) as sim:
        sim.down("a")
        sim.start()
        assert (sim.echo.buttons.down_at_start, heard(sim)) == (True, "+a")


def test_flicks_while_the_game_is_busy_count_if_it_watches_between_its_steps():
    with echoing("pygamer") as sim:

        def load():
            for _ in range(12):
                sim.modules["time"].sleep(0.045)
                sim.echo.buttons.watch(sim.modules["supervisor"].ticks_ms())

        sim.echo.task = load
        sim.run(2)
        for direction in "down", "down", "up":
            sim.tap(direction, 50, 100)
        assert heard(sim) == ""
        sim.run(200)
        assert heard(sim) == "+down -down +down -down +up -up"


def test_a_stick_that_springs_back_past_its_centre_drops_nothing():
    with echoing("pygamer") as sim:
        sim.tap("down", 100, 5)
        sim.tap("up", 30, 100)
        assert heard(sim) == "+down -down"


@pytest.mark.parametrize(
    ("flip", "expected"),
    [("none", "+left -left +up"), ("x", "+right -right +up"), ("both", "+right -right +down")],
)
def test_a_wired_stick_can_be_flipped(flip, expected):
    with echoing(PICO, STICK + f'TETRIS_STICK_FLIP = "{flip}"') as sim:
        for pin in "GP26", "GP27":
            analog = sim.pins.named[pin].analog
            analog.value = 0
            sim.run(30)
            events = heard(sim) if pin == "GP27" else None
            analog.value = 32768
            sim.run(60)
        assert events == expected


def test_a_loose_stick_is_named_and_let_go_until_it_is_back():
    with echoing(PICO, STICK) as sim:
        sim.tap("right", 5000)
        assert (sim.echo.buttons.unplugged, heard(sim)) == ("", "+right -right")
        sim.unplug("stick")
        sim.run(4100)
        assert (sim.echo.buttons.unplugged, sim.echo.buttons.held) == ("STICK", 0)
        sim.plug("stick")
        sim.run(10)
        heard(sim)
        sim.tap("right")
        assert (sim.echo.buttons.unplugged, heard(sim)) == ("", "+right -right")


def test_a_gamepad_that_is_pulled_out_is_named_and_lets_go_and_works_again():
    with echoing(FEATHER, PAD) as sim:
        sim.down("a")
        sim.down("left")
        sim.run(50)
        sim.unplug("pad")
        sim.run(50)
        assert (sim.echo.buttons.unplugged, heard(sim)) == ("GAMEPAD", "+a +left -left -a")
        sim.up("a")
        sim.up("left")
        sim.plug("pad")
        sim.run(300)
        sim.tap("b")
        assert (sim.echo.buttons.unplugged, heard(sim)) == ("", "+b -b")


def test_a_gamepad_loses_no_tap_and_doubles_none():
    with echoing(FEATHER, PAD) as sim:
        for gap in range(40, 56):
            sim.tap("a", 30, gap, bounce_ms=3)
            touch(sim, 0, 100, 110, 120, button="b")
        assert heard(sim) == " ".join(["+a -a +b -b"] * 16)


def test_reading_a_gamepad_never_sleeps():
    with echoing(FEATHER, PAD) as sim:
        clock, times = sim.modules["supervisor"].ticks_ms, []
        sim.echo.task = lambda: times.extend(
            (clock(), [sim.echo.buttons.poll(clock() + ms) for ms in range(20)], clock())
        )
        sim.run(2)
        assert times[0] == times[2]


@pytest.mark.parametrize(
    ("keys", "part", "message"),
    [
        ("", "pad", "There is no gamepad on GP6 (SDA) and GP7 (SCL)"),
        ('TETRIS_PANEL = "sh1106"', "pad", "The gamepad does not answer on GP6"),
        ('TETRIS_PANEL = "sh1106"', "display", "The display does not answer"),
    ],
)
def test_a_part_that_is_missing_at_power_on_is_named(keys, part, message):
    with board_with(PAD + 'TETRIS_SDA = "GP6"\nTETRIS_SCL = "GP7"\n' + keys) as sim:
        sim.unplug(part)
        assert message in refusal()
