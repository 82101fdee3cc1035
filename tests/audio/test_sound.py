"""The sequencer: effects, volumes, pausing and muting, measured from what is played."""

import random

import numpy
import pytest

from tests.audio.bench import (
    BLOCK,
    HEADPHONES,
    I2S,
    PWM,
    blocks,
    in_tune,
    onsets,
    peak,
    pitch,
    trimmed,
)
from tetris_app.audio import cues as effects
from tetris_app.audio.cues import TUNES
from tetris_app.audio.sound import _DUCKED, Sound

SCALE = "key 60\nstep 6\nurgent 4 5\nlead cdefgab"
FEATS = range(effects.FAULT, effects.RECORD + 1)


def heard(bench, effect, strength=0):
    """A whole effect, as a row for each 1/30 s."""
    bench.sound.play(effect, strength)
    rows = blocks(bench.listen(160))
    assert peak(rows[-3:]) == 0
    sounding = numpy.flatnonzero(abs(rows).max(axis=1))
    return rows[sounding[0] : sounding[-1] + 1]


def loudness(samples):
    return numpy.sqrt((samples**2).mean())


def test_the_music_quickens_when_urgent(bench, write_tune):
    write_tune(SCALE)
    bench.open(tune=0).urgent = True
    assert onsets(bench.listen(50)) == [3, 7, 12, 16, 21]


def test_the_beat_is_even_though_ticks_come_late_around_each_refill(bench, write_tune):
    write_tune(SCALE)
    player = bench.open(tune=0)
    lateness = random.Random(1)
    for tick in range(600):
        bench.now = tick and tick * 1000 / 60 + lateness.uniform(-4, 4) + 1000 / 60
        player.tick()
    assert set(numpy.diff(onsets(bench.listen(0))[1:])) == {6}


def test_paused_music_goes_on_where_it_was_until_its_tune_is_chosen_again(bench, write_tune):
    write_tune(SCALE)
    player = bench.open(tune=0)
    bench.listen(20)
    player.music(False)
    assert peak(bench.listen(60)[2 * BLOCK :]) == 0
    player.music(True)
    assert pitch(trimmed(bench.listen(12))) == in_tune(76)
    player.choose_tune(0)
    assert pitch(bench.listen(14)[2 * BLOCK :]) == in_tune(72)


def test_every_effect_sounds_different_and_ends(bench):
    bench.open()
    tunes = set()
    for effect in range(effects.RECORD + 1):
        rows = heard(bench, effect)
        assert peak(rows[0]) > 4000
        tunes.add(tuple(round(pitch(row)) if peak(row) else 0 for row in rows))
    assert len(tunes) == 21


def test_a_greater_feat_is_celebrated_for_longer(bench):
    bench.open()
    feats = (effects.LOCK, effects.CLEAR, effects.QUAD, effects.PERFECT, effects.RECORD)
    lengths = [len(heard(bench, effect)) for effect in feats]
    assert lengths == sorted(set(lengths))


@pytest.mark.parametrize(("strength", "note"), [(0, 70), (1, 71), (7, 77), (12, 82), (99, 82)])
def test_strength_raises_an_effect_by_up_to_an_octave(bench, strength, note):
    bench.open()
    assert pitch(heard(bench, effects.CLEAR, strength)[:2].ravel()) == in_tune(note)


def test_the_higher_effect_wins_and_is_not_cut_short(bench):
    player = bench.open()
    player.play(effects.CLEAR)
    player.play(effects.LOCK, 5)
    first = bench.listen(6)
    player.play(effects.MOVE)
    notes = numpy.r_[first, bench.listen(14)][2 * BLOCK :].reshape(4, -1)
    assert [round(pitch(note)) for note in notes] == [70, 74, 77, 82]


@pytest.mark.parametrize("tune", range(len(TUNES)))
def test_every_feat_is_twice_as_loud_as_the_music_under_it(bench, tune):
    player = bench.open()
    bench.listen(2)
    alone = {effect: loudness(heard(bench, effect)) for effect in FEATS}
    player.choose_tune(tune)
    player.music(True)
    music = loudness(bench.listen(600))
    assert min(alone.values()) > 2 * music * _DUCKED


def test_the_music_ducks_under_a_feat_and_comes_back(bench, write_tune):
    write_tune("key 48\nring 1\nlead C" + "-" * 99)
    player = bench.open(tune=0)

    def music_level():
        samples = bench.listen(12)[2 * BLOCK :]
        turns = numpy.arange(len(samples)) * 130.8 / 48000
        return abs((samples * numpy.hanning(len(samples))) @ numpy.exp(2j * numpy.pi * turns))

    bench.listen(6)
    before = music_level()
    player.play(effects.COUNT)
    assert music_level() == pytest.approx(before, rel=0.1)
    player.play(effects.LEVEL_UP)
    assert music_level() == pytest.approx(before / 2, rel=0.1)
    bench.listen(60)
    assert music_level() == pytest.approx(before, rel=0.1)


def test_each_volume_step_is_louder(bench):
    player = bench.open(tune=0)
    peaks = []
    for volume in range(6):
        player.set_volumes(volume, volume)
        player.choose_tune(0)
        player.play(effects.QUAD)
        peaks.append(peak(bench.listen(60)))
    assert peaks == sorted(set(peaks)) and peaks[0] == 0


@pytest.mark.parametrize(("music", "blips"), [(0, 5), (5, 0)])
def test_the_two_volumes_are_separate(bench, music, blips):
    player = bench.open(music=music, effects=blips)
    player.play(effects.LOCK)
    assert bool(peak(bench.listen(10))) == bool(blips)
    player.choose_tune(0)
    player.music(True)
    assert bool(peak(bench.listen(10))) == bool(music)


@pytest.mark.parametrize(
    ("off", "on"),
    [
        (lambda player: player.set_volumes(0, 0), lambda player: player.set_volumes(3, 3)),
        (lambda player: player.power(False), lambda player: player.power(True)),
    ],
)
def test_switching_off_stops_the_amplifier_and_leaves_nothing_to_play_later(bench, off, on):
    player = bench.open(HEADPHONES, tune=0)
    player.play(effects.WIN)
    bench.listen(8)
    assert bench.amplifier.value and bench.audio.playing
    off(player)
    player.music(False)
    player.play(effects.WIN)
    assert peak(bench.listen(4)) == 0
    assert bench.amplifier.value is False and not bench.audio.playing
    on(player)
    assert peak(bench.listen(10)) == 0 and bench.amplifier.value


def test_neither_a_new_volume_in_sleep_nor_waking_with_none_starts_the_amplifier(bench):
    player = bench.open(HEADPHONES)
    player.power(False)
    player.set_volumes(4, 4)
    bench.listen(2)
    assert bench.amplifier.value is False
    player.set_volumes(0, 0)
    player.power(True)
    bench.listen(2)
    assert bench.amplifier.value is False


@pytest.mark.parametrize("wiring", [PWM, HEADPHONES, I2S])
def test_mute_is_silent_at_once_and_the_next_tick_goes_on(bench, wiring):
    player = bench.open(wiring, tune=0)
    bench.listen(9)
    player.mute()
    player.mute()
    assert not bench.audio.playing and peak(bench.stall(300)) == 0
    assert peak(bench.listen(2)) > 0


def test_an_effect_is_whole_though_a_save_comes_in_the_middle(bench):
    player = bench.open()
    whole = heard(bench, effects.GAME_OVER)
    player.play(effects.GAME_OVER)
    start = bench.listen(10)
    player.mute()
    bench.stall(200)
    rows = blocks(numpy.r_[start, bench.listen(100)])
    assert sum(peak(row) > 0 for row in rows) - len(whole) in (0, 1)


@pytest.mark.parametrize("wiring", [PWM, HEADPHONES])
@pytest.mark.parametrize("ticks", [4, 5])
def test_the_shortest_effect_is_heard_after_a_stall(bench, wiring, ticks):
    player = bench.open(wiring)
    bench.listen(ticks)
    player.play(effects.CURSOR)
    player.mute()
    bench.stall(100)
    assert peak(bench.listen(12)) > 4000


def test_a_board_with_no_speaker_plays_silently_with_no_message(capsys):
    player = Sound(None)
    player.set_volumes(5, 5)
    player.choose_tune(1)
    player.music(True)
    player.play(effects.QUAD)
    player.tick()
    player.mute()
    player.power(False)
    player.close()
    assert capsys.readouterr().out == ""
