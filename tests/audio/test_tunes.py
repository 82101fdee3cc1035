"""Each tune, from a recording, and the notation."""

import re
import wave
from itertools import accumulate, cycle, islice

import pytest

from tests.audio.bench import (
    BLOCK,
    DISTORTS_AT,
    RATE,
    blocks,
    in_tune,
    left_ear,
    onsets,
    peak,
    pitch,
)
from tests.board_files import ROOT
from tetris_app.audio import cues
from tetris_app.audio.cues import TUNES

FOLDER = ROOT / "lib/tetris_app/audio/tunes"
PARTS = ("lead", "chord", "bass", "drums")
LETTERS = dict(
    zip("CDEFGABcdefgab", (0, 2, 4, 5, 7, 9, 11, 12, 14, 16, 17, 19, 21, 23), strict=True)
)
LEAD_IN = 3 * BLOCK  # The buffers that were filled before the first note.


def text_of(name):
    return (FOLDER / f"{name.lower()}.txt").read_text()


def said(text, word):
    return " ".join(re.findall(rf"^{word} (.*)", text, re.MULTILINE))


def steps_of(notes):
    return re.findall(r"[\w.-][#',]*", notes)


def starts_of(text, steps, word="step"):
    """The block in which each step starts."""
    return [0, *accumulate(islice(cycle(map(int, said(text, word).split())), steps))]


def midi(step, key):
    return key + LETTERS[step[0]] + step.count("#") + 12 * (step.count("'") - step.count(","))


def test_the_names_fit_the_menu_match_the_files_and_keep_their_saved_order():
    assert TUNES[:5] == ("BRICKS", "PEDLARS", "BALLAD", "TROLLS", "MINUET")
    assert all(re.fullmatch("[A-Z]{1,9}", name) for name in TUNES)
    assert {file.stem.upper() for file in FOLDER.iterdir()} == set(TUNES)


@pytest.mark.parametrize("name", TUNES)
def test_a_tune_lasts_a_minute_in_whole_bars_and_is_faster_when_urgent(name):
    text = text_of(name)
    bars = [bar for part in PARTS for bar in said(text, part).split()]
    assert len({len(steps_of(bar)) for bar in bars}) == 1
    steps = len(steps_of(said(text, "lead")))
    assert starts_of(text, steps)[-1] >= 60 * 30
    assert 1.15 < starts_of(text, steps)[-1] / starts_of(text, steps, "urgent")[-1] < 1.5
    # The lead's third harmonic must stay under half the sample rate.
    key = int(said(text, "key"))
    assert max(midi(s, key) for s in steps_of(said(text, "lead")) if s[0] in LETTERS) <= 87


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("name", TUNES)
def test_a_recording_has_every_note_in_tune_and_on_time_and_then_loops(
    bench, write_tune, tmp_path, name, part
):
    text = text_of(name)
    count = len(steps_of(said(text, "lead"))) + 12
    score = list(islice(cycle(steps_of(said(text, part))), count))
    starts = starts_of(text, count)
    rested = rf"^(?!{part})({'|'.join(PARTS)}) (.*)"
    write_tune(
        re.sub(rested, lambda m: f"{m[1]} " + "." * len(steps_of(m[2])), text, flags=re.MULTILINE)
    )
    bench.open(tune=0)
    with wave.open(str(tmp_path / "music.wav"), "wb") as file:
        file.setparams((2, 2, RATE, 0, "NONE", ""))
        file.writeframes(bench.pcm(2 * starts[-1] + 6))
    with wave.open(str(tmp_path / "music.wav")) as file:
        samples = left_ear(file.readframes(file.getnframes()))[LEAD_IN:]
    (tmp_path / "music.wav").unlink()

    assert onsets(samples) == [starts[i] for i, step in enumerate(score) if step not in "-."]
    key = int(said(text, "key")) - 12 * PARTS.index(part)
    for step, start, end in zip(score, starts, starts[1:], strict=False):
        heard = samples[start * BLOCK : end * BLOCK]
        if step[0] in LETTERS:
            assert pitch(heard) == in_tune(midi(step, key))
        elif step == ".":
            assert peak(heard) == 0


@pytest.mark.parametrize("index", range(len(TUNES)))
def test_no_tune_distorts_at_full_volume_under_any_effect(bench, index):
    player = bench.open(tune=index)
    loudest = 0
    for turn in range(126):
        # The quiet effects leave the music at full volume, so they come most often.
        player.play(turn // 6 if turn % 6 == 0 else cues.HARD_DROP - turn % 4)
        loudest = max(loudest, peak(bench.listen(30)))
    assert 20000 < loudest <= DISTORTS_AT


def test_sharps_octaves_holds_and_rests(bench, write_tune):
    write_tune("key 60\nstep 4\nlead C c#\nlead A, - . G#'")
    bench.open(tune=0)
    steps = bench.listen(6 + 6 * 8)[LEAD_IN:].reshape(6, -1)
    assert [round(pitch(step)) if peak(step) else 0 for step in steps] == [60, 73, 57, 57, 0, 80]
    assert onsets(steps.ravel()) == [0, 4, 8, 20]


def test_the_kick_is_low_the_snare_is_noise_and_the_hat_is_short(bench, write_tune):
    write_tune("step 8\nlead ...\ndrums KSH")
    bench.open(tune=0)
    kick, snare, hat = blocks(bench.listen(6 + 3 * 16)[LEAD_IN:]).reshape(3, 8, -1)
    assert 57 > pitch(kick[0]) > pitch(kick[1]) + 5

    def crossings(block):
        return (block[1:] * block[:-1] < 0).sum()

    assert crossings(snare[0]) > 5 * crossings(kick[0])
    assert peak(hat[2:]) < 20 and peak(snare[2]) > 500


def test_a_file_saved_on_windows_plays_the_same(bench, write_tune):
    bench.open(tune=0)
    clean = bench.pcm(120)
    bench.sound.close()
    typed = text_of("bricks").replace("lead  ", "  Lead\t").replace("\n", " \r\n").rstrip()
    write_tune(typed.encode("utf-8-sig"))
    bench.open(tune=0)
    assert any(clean) and bench.pcm(120) == clean


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("lead CDE\nlead CHE", "line 2"),
        ("lead #C", "line 1"),
        ("lead C-#", "line 1"),
        ("lead C\ndrums C", "line 2"),
        ("lead C\n\nflute C", "line 3"),
        ("lead", "line 1"),
        ("step 0\nlead C", "line 1"),
        ("key 600\nlead C", "line 1"),
        ("step fast\nlead C", "line 1"),
        ("lead CDEF\nbass CDE", "bass and lead that do not end together"),
        ("bass CDE", "no lead"),
        ("", "no lead"),
    ],
)
def test_a_faulty_tune_is_named_once_and_the_effects_go_on(bench, write_tune, capsys, text, cause):
    write_tune(text)
    player = bench.open(tune=0)
    player.choose_tune(0)
    assert peak(bench.listen(30)) == 0
    assert re.fullmatch(f"No music: bricks.txt .*{cause}.*\n", capsys.readouterr().out)
    player.play(cues.SELECT)
    assert peak(bench.listen(10))


def test_a_missing_tune_is_named(bench, write_tune, capsys):
    write_tune("lead C")
    player = bench.open(tune=0)
    player.choose_tune(1)
    assert peak(bench.listen(30)) == 0
    assert capsys.readouterr().out.startswith("No music: pedlars.txt")
