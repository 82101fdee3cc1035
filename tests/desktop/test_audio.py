import pytest

from tetris_desktop.sim.audio import Audio, Note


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
    output.deinit()
    with pytest.raises(ValueError, match="deinitialized"):
        output.play(synth)
