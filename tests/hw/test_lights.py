import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from hw.lights import Lights


@pytest.fixture
def frames(monkeypatch):
    sent = []
    writer = SimpleNamespace(neopixel_write=lambda pin, data: sent.append(bytes(data)))
    monkeypatch.setitem(sys.modules, "neopixel_write", writer)
    monkeypatch.setitem(sys.modules, "digitalio", Mock())
    return sent


def pulse(lights, colour, ticks, strength=1):
    lights.pulse(colour, strength)
    for _ in range(ticks):
        lights.tick()


def pixels(frame):
    return [tuple(frame[at : at + 3]) for at in range(0, len(frame), 3)]


def test_a_pulse_starts_after_the_busy_tick_in_green_red_blue_order_on_every_pixel(frames):
    lights = Lights(("NEOPIXEL", 5))
    pulse(lights, 0xFF8000, 2)
    assert frames == []
    lights.tick()
    assert frames == [bytes([12, 23, 0]) * 5]


@pytest.mark.parametrize("strength", [1, 2, 3, 4])
def test_a_pulse_is_dim_lasts_by_its_strength_and_ends_dark(frames, strength):
    pulse(Lights(("NEOPIXEL", 12)), 0xFFFFFF, 200, strength)
    assert len(frames) == 8 * strength + 1  # Twenty a second.
    assert max(map(max, frames)) == 23 and frames[-1] == bytes(36)


def test_a_strong_pulse_runs_along_the_pixels(frames):
    pulse(Lights(("NEOPIXEL", 4)), 0xFF0000, 12, 3)
    reds = [frame[1::3] for frame in frames]
    assert [red.index(max(red)) for red in reds] == [0, 1, 2, 3]


def test_the_strongest_is_a_rainbow(frames):
    pulse(Lights(("NEOPIXEL", 7)), 0xFFFFFF, 21, 4)
    brightest = {pixel.index(max(pixel)) for pixel in pixels(frames[-1])}
    assert brightest == {0, 1, 2}


def test_a_weaker_pulse_waits_its_turn(frames):
    lights = Lights(("NEOPIXEL", 1))
    pulse(lights, 0xFF0000, 3, 2)
    pulse(lights, 0x0000FF, 100)
    assert not any(frame[2] for frame in frames)
    pulse(lights, 0x0000FF, 3)
    assert frames[-1] == bytes([0, 0, 23])


def test_off_is_dark_at_once_and_the_lights_still_work(frames):
    lights = Lights(("NEOPIXEL", 5))
    pulse(lights, 0xFFFFFF, 9, 4)
    lights.off()
    lights.tick()
    assert frames[3:] == [bytes(15)]
    pulse(lights, 0xFFFFFF, 3)
    assert all(frames[-1])


def test_closing_during_a_pulse_leaves_the_pixels_dark(frames):
    lights = Lights(("NEOPIXEL", 1))
    pulse(lights, 0xFFFFFF, 3)
    lights.close()
    pulse(lights, 0xFFFFFF, 5)
    assert frames[1:] == [bytes(3)]


def test_a_board_without_lights_sends_nothing(frames):
    lights = Lights(None)
    pulse(lights, 0xFFFFFF, 5)
    lights.close()
    assert frames == []


def test_a_pin_in_use_is_reported_and_the_game_goes_on(frames, capsys):
    sys.modules["digitalio"].DigitalInOut.side_effect = ValueError("NEOPIXEL in use")
    pulse(Lights(("NEOPIXEL", 5)), 0xFFFFFF, 5)
    assert frames == [] and "NEOPIXEL in use" in capsys.readouterr().out
