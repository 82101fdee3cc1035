import pytest

from tetris_desktop.sim.audio import Audio
from tetris_desktop.sim.synth import Note


def playing_a_note(listen, channel_count=1):
    audio = Audio(lambda: 0, lambda pin: None, listen)
    modules = audio.modules()
    synth = modules["synthio"].Synthesizer(sample_rate=8000, channel_count=channel_count)
    synth.press(Note(440))
    output = modules["audioio"].AudioOut("A0", right_channel="A1")
    output.play(synth)
    return audio, output, synth


def test_sound_is_the_same_however_it_is_fetched():
    whole = playing_a_note(True)[0].render(100)
    audio = playing_a_note(True)[0]
    assert b"".join(audio.render(ms) for ms in (0.3, 7, 7, 64, 100)) == whole
    assert len(whole) == 4800 * 4


def test_nothing_is_rendered_when_nobody_listens():
    assert playing_a_note(False)[0].render(1000) == b""


@pytest.mark.parametrize(("channel_count", "right_ear"), [(1, False), (2, True)])
def test_only_a_two_channel_source_reaches_the_right_ear(channel_count, right_ear):
    samples = memoryview(playing_a_note(True, channel_count)[0].render(50)).cast("h")
    assert (any(samples[::2]), any(samples[1::2])) == (True, right_ear)


def test_what_the_firmware_refuses_is_refused():
    _, output, synth = playing_a_note(False)
    with pytest.raises(ValueError, match="frequency"):
        Note(440).frequency = -1
    with pytest.raises(AttributeError):
        Note(440).volume = 1
    output.stop()
    with pytest.raises(RuntimeError, match="Not playing"):
        output.pause()
    output.deinit()
    with pytest.raises(ValueError, match="deinitialized"):
        output.play(synth)


@pytest.mark.parametrize(
    ("platform", "rate", "heard_at_ms"),
    [("RP2040", 8000, 160), ("Espressif", 8000, 384), ("Espressif", 32000, 192)],
)
def test_a_note_is_heard_only_after_the_buffers_that_were_already_filled(
    platform, rate, heard_at_ms
):
    now = 0
    audio = Audio(lambda: now, lambda pin: None, True, platform)
    synth = audio.modules()["synthio"].Synthesizer(sample_rate=rate)
    audio.modules()["audiobusio"].I2SOut("CLOCK", "WORD", "DATA").play(synth)
    now = 100
    synth.press(Note(440))
    pcm = audio.render(500)
    assert (len(pcm) - len(pcm.lstrip(b"\0"))) // 4 // 48 == heard_at_ms
