"""Plays the game's sound through the simulator's audio, and measures the recording."""

import re
import sys
import wave
from array import array
from types import SimpleNamespace

import pytest

from tetris_app import sound as effects
from tetris_app import tunes
from tetris_app.sound import Sound
from tetris_desktop.sim.audio import Audio

PWM = ("pwm", ("GP15",), None)
HEADPHONES = ("dac", ("A0", "A1"), "ENABLE")
TICK_MS = 1000 / 60
PITCHES = dict(
    zip(b"CDEFGABcdefgab", (0, 2, 4, 5, 7, 9, 11, 12, 14, 16, 17, 19, 21, 23), strict=True)
)


class Pin:
    value = None
    closed = False

    def switch_to_output(self, value=False):
        self.value = value

    def deinit(self):
        self.closed = True


class Bench:
    def __init__(self, monkeypatch):
        self.now = 0
        self.claimed = []
        self.amplifier = Pin()
        self.audio = Audio(lambda: self.now, self.claimed.append, listen=True)
        digitalio = SimpleNamespace(DigitalInOut=lambda pin: self.amplifier)
        for name, module in {**self.audio.modules(), "digitalio": digitalio}.items():
            monkeypatch.setitem(sys.modules, name, module)
        monkeypatch.setattr(effects, "time", SimpleNamespace(sleep=self.sleep))
        monkeypatch.setattr(effects, "ticks_ms", lambda: round(self.now))

    def sleep(self, seconds):
        self.now += seconds * 1000

    def open(self, wiring=PWM, music=5, effects=5):
        self.sound = Sound(wiring)
        self.sound.set_volumes(music, effects)
        return self.sound

    def pcm(self, ticks):
        for _ in range(ticks):
            self.sound.tick()
            self.now += TICK_MS
        return self.audio.render(self.now)

    def listen(self, ticks):
        """Return the left ear's samples."""
        return array("h", self.pcm(ticks))[::2]


@pytest.fixture
def bench(monkeypatch):
    # It binds the stand-ins as it is imported, so each test needs it afresh.
    sys.modules.pop("hw.speaker_open", None)
    yield Bench(monkeypatch)
    sys.modules.pop("hw.speaker_open", None)


def hertz(samples):
    """The pitch of one voice, from the time between its first and last upward zero crossings."""
    rises = [i for i in range(1, len(samples)) if samples[i - 1] < 0 <= samples[i]]
    return Audio.sample_rate * (len(rises) - 1) / (rises[-1] - rises[0])


def midi_hertz(note):
    return pytest.approx(440 * 2 ** ((note - 69) / 12), rel=0.01)  # A semitone is 6%.


def span(samples, first_tick, ticks):
    per_tick = Audio.sample_rate // 60
    return samples[first_tick * per_tick : (first_tick + ticks) * per_tick]


def peak(samples):
    return max(max(samples), -min(samples))


def onsets(samples):
    """The ticks at which the sound gets suddenly louder."""
    peaks = [0] + [
        peak(span(samples, tick, 1)) for tick in range(len(samples) * 60 // Audio.sample_rate)
    ]
    return [tick for tick in range(len(peaks) - 1) if peaks[tick + 1] > 1.3 * peaks[tick]]


def solo(monkeypatch, part):
    other = "BASS" if part == "LEAD" else "LEAD"
    monkeypatch.setattr(tunes, other, re.sub(rb"\S", b".", getattr(tunes, other)))


def test_both_parts_have_32_whole_bars_and_the_effects_are_all_there():
    for part in (tunes.LEAD, tunes.BASS):
        assert re.fullmatch(rb"([A-Ga-g.-]{8} ){31}[A-Ga-g.-]{8}", part)
    assert all(re.fullmatch(rb"[A-Ga-g][A-Ga-g.-]*", effect[3]) for effect in tunes.EFFECTS)
    assert len(tunes.EFFECTS) == effects.WIN + 1


@pytest.mark.parametrize(("part", "key"), [("LEAD", 65), ("BASS", 41)])
def test_a_recording_has_every_note_in_tune_and_on_time_and_then_loops(
    bench, monkeypatch, tmp_path, part, key
):
    solo(monkeypatch, part)
    score = getattr(tunes, part).replace(b" ", b"")
    score += score[:8]
    bench.open().music(True)
    with wave.open(str(tmp_path / "music.wav"), "wb") as file:
        file.setparams((Audio.channels, 2, Audio.sample_rate, 0, "NONE", ""))
        file.writeframes(bench.pcm(14 * len(score)))
    with wave.open(str(tmp_path / "music.wav")) as file:
        samples = array("h", file.readframes(file.getnframes()))[::2]

    assert onsets(samples) == [14 * step for step, sign in enumerate(score) if sign in PITCHES]
    for step, sign in enumerate(score):
        heard = span(samples, 14 * step, 14)
        if sign in PITCHES:
            assert hertz(heard[:4800]) == midi_hertz(key + PITCHES[sign])
        elif sign == ord("."):
            assert peak(heard) == 0


def test_the_music_quickens_in_a_hurry(bench, monkeypatch):
    solo(monkeypatch, "LEAD")
    sound = bench.open()
    sound.music(True)
    sound.hurry = True
    assert onsets(bench.listen(80)) == [0, 20, 30, 50, 60]  # d-Ad-ef-


def test_paused_music_is_silent_and_goes_on_where_it_was_until_rewound(bench, monkeypatch):
    solo(monkeypatch, "LEAD")
    sound = bench.open()
    sound.music(True)
    bench.listen(28)
    sound.music(False)
    assert peak(bench.listen(60)) == 0
    sound.music(True)
    assert hertz(bench.listen(6)) == midi_hertz(65 + PITCHES[ord("A")])
    sound.rewind()
    assert hertz(bench.listen(6)) == midi_hertz(65 + PITCHES[ord("d")])


def test_every_effect_sounds_different_and_ends(bench):
    sound = bench.open()
    heard = set()
    for effect in range(effects.WIN + 1):
        sound.play(effect)
        samples = bench.listen(140)
        blocks = [span(samples, tick, 2) for tick in range(0, 140, 2)]
        assert peak(blocks[0]) > 4000 and peak(blocks[-1]) == 0
        heard.add(tuple(round(hertz(block) / 20) if peak(block) else 0 for block in blocks))
    assert len(heard) == 12


def test_the_higher_effect_wins_and_is_not_cut_short(bench):
    sound = bench.open()
    sound.play(effects.CLEAR)
    sound.play(effects.LOCK)
    for sign in b"Adfa":
        assert hertz(bench.listen(4)) == midi_hertz(65 + PITCHES[sign])
        sound.play(effects.MOVE)


def test_each_volume_step_is_louder_and_the_loudest_does_not_distort(bench):
    sound = bench.open()
    sound.music(True)
    peaks = []
    for volume in range(6):
        sound.set_volumes(volume, volume)
        sound.rewind()
        sound.play(effects.QUAD)
        peaks.append(peak(bench.listen(60)))
    assert peaks == sorted(set(peaks))
    assert peaks[0] == 0 and 20000 < peaks[5] <= 28000  # synthio compresses above this.


@pytest.mark.parametrize(("music", "blips"), [(0, 5), (5, 0)])
def test_the_two_volumes_are_separate(bench, music, blips):
    sound = bench.open(music=music, effects=blips)
    sound.play(effects.LOCK)
    assert bool(peak(bench.listen(10))) == bool(blips)
    sound.music(True)
    assert bool(peak(bench.listen(10))) == bool(music)


def test_muting_stops_the_amplifier_and_the_synthesis(bench):
    sound = bench.open(HEADPHONES)
    assert bench.amplifier.value and bench.audio.playing
    sound.music(True)
    sound.play(effects.WIN)
    bench.listen(4)
    sound.set_volumes(0, 0)
    assert bench.amplifier.value is False and bench.audio.playing is None
    sound.music(False)
    sound.play(effects.WIN)
    bench.listen(4)
    sound.set_volumes(3, 3)
    assert bench.amplifier.value and peak(bench.listen(10)) == 0


def test_hush_waits_for_silence_only_if_something_was_sounding(bench):
    sound = bench.open()
    sound.hush()
    assert bench.now == 0
    sound.music(True)
    sound.play(effects.WIN)
    bench.listen(4)
    before = bench.now
    sound.hush()
    assert bench.now - before == pytest.approx(2 * 256 / 7680 * 1000, abs=0.5)
    assert peak(bench.listen(0)) == 0
    assert peak(bench.listen(30)) > 0


@pytest.mark.parametrize(("busy_ms", "silent_at_ms"), [(40, 67), (500, 500)])
def test_time_spent_after_a_rest_counts_towards_the_hush(bench, busy_ms, silent_at_ms):
    sound = bench.open()
    sound.music(True)
    bench.listen(6)
    before = bench.now
    sound.rest()
    bench.now += busy_ms
    sound.hush()
    assert bench.now - before == pytest.approx(silent_at_ms)
    assert peak(bench.listen(0)) == 0


@pytest.mark.parametrize(
    "wiring", [HEADPHONES, ("dac", ("A0",), None), PWM, ("i2s", ("CLK", "LR", "DIN"), None)]
)
def test_each_kind_of_output_plays_in_both_ears(bench, wiring):
    bench.open(wiring).music(True)
    samples = array("h", bench.pcm(10))
    assert bench.claimed == list(wiring[1])
    assert peak(samples) and samples[::2] == samples[1::2]


def test_firmware_with_two_voices_keeps_the_effects_and_the_lead(bench):
    bench.audio.voices = 2
    sound = bench.open()
    sound.play(effects.CURSOR)
    assert peak(bench.listen(10))
    sound.music(True)
    assert hertz(bench.listen(10)) == midi_hertz(65 + PITCHES[ord("d")])


def use_everything(sound):
    sound.set_volumes(5, 5)
    sound.music(True)
    sound.play(effects.QUAD)
    sound.tick()
    sound.hush()
    sound.music(False)
    sound.rewind()
    sound.close()


def test_a_board_with_no_speaker_plays_silently_with_no_message(capsys):
    use_everything(Sound(None))
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("stage", "error"),
    [("claim_pin", ValueError("A0 in use")), ("start", RuntimeError("No DMA channel found"))],
)
def test_an_audio_fault_is_printed_once_and_the_game_goes_on(bench, capsys, stage, error):
    def fail(what, **_):
        if what is not None:
            raise error

    setattr(bench.audio, stage, fail)
    sound = bench.open(HEADPHONES)
    assert bench.amplifier.value is False and bench.amplifier.closed
    use_everything(sound)
    assert capsys.readouterr().out == f"No sound: {error!r}\n"


def test_firmware_without_synthio_plays_silently_and_says_why(bench, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "synthio", None)
    use_everything(bench.open())
    assert "synthio" in capsys.readouterr().out


def test_closing_stops_the_sound_and_frees_the_amplifier(bench):
    sound = bench.open(HEADPHONES)
    sound.music(True)
    bench.listen(4)
    sound.close()
    assert peak(bench.listen(20)) == 0 and bench.amplifier.closed
