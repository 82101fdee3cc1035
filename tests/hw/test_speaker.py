"""Each kind of output: how it opens, how late it is, and how it fails."""

import re
import sys

import numpy
import pytest

from tests.audio.bench import HEADPHONES, I2S, PWM, RATE, Bench, in_tune, left_ear, peak, pitch
from tetris_app.audio import cues as effects
from tetris_desktop.sim import Simulator

# A countdown beep, and then the first notes of Loose Bricks.
PROGRAM = """
import board, time
from tetris_app.audio.cues import COUNT
from tetris_app.audio.sound import Sound

sound = Sound(({kind!r}, [getattr(board, name) for name in {pins!r}], None))
sound.set_volumes(5, 5)
sound.choose_tune(0)
sound.play(COUNT)
for tick in range(999):
    sound.music(tick >= 30)
    sound.tick()
    time.sleep(0.016 if tick % 3 == 0 else 0.017)
"""
BUTTONS = {
    f"TETRIS_BUTTON_{name}": pin
    for name, pin in (("LEFT", "A2"), ("RIGHT", "A3"), ("A", "A4"), ("DOWN", "A5"))
}
PANEL = {
    "TETRIS_CLOCK": "SCK",
    "TETRIS_MOSI": "MOSI",
    "TETRIS_PANEL": "st7735r",
    "TETRIS_CS": "D9",
    "TETRIS_DC": "D10",
}


@pytest.fixture
def bench(monkeypatch):
    return Bench(monkeypatch)


@pytest.mark.parametrize("wiring", [HEADPHONES, ("dac", ("A0",), None), PWM, I2S])
def test_each_kind_of_output_plays_in_both_ears(bench, wiring):
    bench.open(wiring, tune=0)
    samples = memoryview(bench.pcm(10)).cast("h")
    assert bench.claimed == list(wiring[1])
    assert any(samples) and samples[::2] == samples[1::2]


@pytest.mark.parametrize("platform", ["RP2040", "MicroChip SAMD51", "Espressif"])
def test_an_effect_is_heard_within_67_ms_of_its_tick(monkeypatch, platform):
    bench = Bench(monkeypatch, platform)
    player = bench.open(I2S)
    bench.listen(9)
    for _ in range(8):
        player.play(effects.MOVE)
        assert 33 <= bench.listen(31).nonzero()[0][0] * 1000 / RATE <= 67


def test_a_drum_that_is_cut_short_on_an_esp32_does_not_whistle(monkeypatch):
    bench = Bench(monkeypatch, "Espressif")
    voice = bench.open(I2S)._speaker.voices[4]
    bench.listen(2)
    voice.hit(0)
    voice.stop()
    assert peak(bench.listen(20)) < 1000


@pytest.mark.parametrize(
    ("board", "kind", "pins"),
    [
        ("pygamer", "dac", ["SPEAKER", "A1"]),
        ("deshipu_ugame_s3", "i2s", ["AUDIO_BCLK", "AUDIO_LRCLK", "AUDIO_DATA"]),
        ("adafruit_feather_esp32s3_tft", "pwm", ["D5"]),
        ("feather_m4_express", "dac", ["A0"]),
        ("metro_m4_express", "dac", ["D5"]),
        ("pybadge", "dac", ["D5"]),
        ("seeeduino_wio_terminal", "pwm", ["BUZZER"]),
    ],
)
def test_a_board_plays_effects_and_the_lead_with_whatever_it_has(tmp_path, board, kind, pins):
    program = tmp_path / "code.py"
    program.write_text(PROGRAM.format(kind=kind, pins=pins))
    settings = {"TETRIS_SPEAKER": "D5"} if pins == ["D5"] else {}
    if "m4" in board or "tft" in board:
        settings |= BUTTONS
    if "m4" in board:
        settings |= PANEL
    with Simulator(board, settings, program=program, listen=True) as sim:
        sim.run(1500)
        samples = left_ear(sim.audio.render(sim.now))
        assert sim.console == ""

    def between(first_ms, last_ms):
        return samples[first_ms * RATE // 1000 : last_ms * RATE // 1000]

    assert pitch(between(70, 130)) == in_tune(79)
    assert peak(between(250, 480)) == 0
    lead = numpy.diff(samples)  # Which favours it over the bass.
    assert pitch(lead[600 * 48 : 900 * 48]) == in_tune(79)
    assert pitch(lead[1070 * 48 : 1200 * 48]) == in_tune(74)


@pytest.mark.parametrize("missing", ["synthio", "audiobusio"])
def test_i2s_with_no_firmware_for_it_says_so(bench, capsys, monkeypatch, missing):
    monkeypatch.setitem(sys.modules, missing, None)
    bench.open(I2S, tune=0)
    assert peak(bench.listen(10)) == 0
    assert missing in capsys.readouterr().out


def test_a_buzzer_is_silent_when_muted_and_when_closed(bench, monkeypatch):
    monkeypatch.setitem(sys.modules, "synthio", None)
    player = bench.open(HEADPHONES, tune=0)
    for silence in (player.mute, player.close):
        assert peak(bench.listen(6)) > 0 and bench.amplifier.value
        silence()
        assert peak(bench.stall(100)) == 0
    assert peak(bench.listen(20)) == 0 and bench.amplifier.closed


@pytest.mark.parametrize(
    ("stage", "error"),
    [
        ("claim_pin", RuntimeError("All timers in use")),
        ("start", RuntimeError("No DMA channel found")),
    ],
)
def test_an_audio_fault_is_printed_once_and_the_game_goes_on(bench, capsys, stage, error):
    def fail(what, *_):
        if what is not None:
            raise error

    setattr(bench.audio, stage, fail)
    player = bench.open(HEADPHONES, tune=0)
    for _ in range(2):
        player.play(effects.QUAD)
        bench.listen(4)
        player.mute()
        player.set_volumes(5, 5)
    player.close()
    assert not bench.amplifier.value
    assert capsys.readouterr().out == f"No sound: {error!r}\n"


def test_a_pin_that_is_in_use_is_named(tmp_path):
    program = tmp_path / "code.py"
    claim = "import board, digitalio\ndigitalio.DigitalInOut(board.SPEAKER)"
    program.write_text(claim + PROGRAM.format(kind="dac", pins=["SPEAKER"]))
    with Simulator("pybadge", program=program) as sim:
        sim.run(100)
        assert re.fullmatch(r"No sound: .* in use'\)\n", sim.console)


def test_closing_stops_the_sound_and_frees_the_amplifier(bench):
    player = bench.open(HEADPHONES, tune=0)
    bench.listen(8)
    player.close()
    assert peak(bench.listen(20)) == 0
    assert bench.amplifier.value is False and bench.amplifier.closed
