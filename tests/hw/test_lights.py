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


def pulse(lights, colour, ticks):
    lights.pulse(colour)
    for _ in range(ticks):
        lights.tick()


def test_a_pulse_is_dim_and_in_green_red_blue_order_on_every_pixel(frames):
    pulse(Lights(("NEOPIXEL", 5)), 0xFF8000, 1)
    assert frames == [bytes([12, 23, 0]) * 5]


def test_a_pulse_fades_to_dark_in_under_half_a_second_and_then_nothing_is_sent(frames):
    pulse(Lights(("NEOPIXEL", 1)), 0xFFFFFF, 100)
    assert len(frames) < 30
    assert frames == sorted(frames, reverse=True) and frames[-1] == bytes(3)


def test_closing_during_a_pulse_leaves_the_pixels_dark(frames):
    lights = Lights(("NEOPIXEL", 1))
    pulse(lights, 0xFFFFFF, 1)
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
