"""`tetris play --record` and `tetris replay`, as a player uses them."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.app.helpers import SOLO_MODES
from tests.app.reading import words as words_on
from tests.desktop.at_the_window import tap
from tests.desktop.replay.games import SAMPLE, drops, record
from tetris_desktop import cli, window
from tetris_desktop.replay import command, files, theatre
from tetris_desktop.replay.format import pack, result_of
from tetris_desktop.replay.playback import Playback

RECORD = "play --board pybadge --mode sprint --seed 1 --record game.replay"
COUNTS = ("score", "lines", "pieces")


@pytest.fixture
def tetris(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    Path("sample.replay").write_bytes(SAMPLE.read_bytes())

    def run(words, presses=None):
        if presses is not None:
            lines = (f"{300 * index} {word}\n" for index, word in enumerate(presses.split(), 1))
            Path("moves.txt").write_text("".join(lines))
            words += " --script moves.txt"
        return cli.main(words.split()), *capsys.readouterr()

    return run


def pieces_by_file():
    return {path.name: files.read(path).result.pieces for path in Path().glob("game*")}


@pytest.mark.parametrize("mode", SOLO_MODES)
def test_a_game_of_any_mode_checks_out_and_is_shown_to_its_end(tetris, mode):
    presses = "left right left a up select right b up" + " down" * 70 * (mode == "classic")
    _, out, _ = tetris(f"play --mode {mode} --seed 3 --record game.replay", presses)
    played = json.loads(out.splitlines()[-1])
    status, out, _ = tetris("replay game.replay --check")
    checked = json.loads(out)
    assert (status, checked["matches"], checked["mode"]) == (0, True, mode)
    assert [checked[name] for name in COUNTS] == [played[name] for name in COUNTS]
    assert checked["pieces"] > 0
    replay = files.read(Path("game.replay"))
    with theatre.showing(playback := Playback(replay)) as sim:
        sim.run(replay.result.ticks * 17 + 2000)
        assert "REPLAY" in words_on(sim) and result_of(playback.game) == replay.result


def test_a_versus_replay_has_the_rivals_game_too(tetris):
    Path("s.txt").write_text("500 up\n12000 stop")
    tetris("play --mode versus --seed 1 --record game.replay --script s.txt --screenshot a.png")
    replay = files.read(Path("game.replay"))
    with theatre.showing(playback := Playback(replay)) as sim, Image.open("a.png") as played:
        while playback.game.ticks < replay.result.ticks:
            sim.run(5)
        assert playback.game.rules.opponent.pieces > 2
        assert sim.image().tobytes() == played.tobytes()


def test_a_retry_that_is_given_up_at_once_does_not_displace_the_game(tetris):
    tetris(RECORD, "up up start down a down a left")
    assert pieces_by_file() == {"game.replay": 2}


def test_earlier_games_of_this_run_and_of_others_get_numbered_names(tetris):
    tetris(RECORD, "up up up")
    _, _, err = tetris(RECORD, "up up start down a down a up")
    assert pieces_by_file() == {"game-1.replay": 3, "game-2.replay": 2, "game.replay": 1}
    assert "game-1.replay, game-2.replay" in err


def test_the_same_game_is_not_kept_twice_and_one_with_no_piece_yet_is_kept(tetris):
    tetris(RECORD, "left")
    tetris(RECORD, "left")
    assert pieces_by_file() == {"game.replay": 0}


def test_a_suspended_game_is_kept_up_to_its_suspension(tetris):
    tetris(RECORD + " --save board.nvm", "up start down down a")
    status, out, err = tetris(
        "play --board pybadge --save board.nvm --record game.replay", "a " * 7
    )
    assert (status, json.loads(out)["screen"]) == (0, "play") and "not written" in err
    assert pieces_by_file() == {"game.replay": 1}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("play --record missing/game.replay", "Cannot write missing"),
        ("play --record .", "is not a replay"),
        ("play --record thesis.txt", "is not a replay"),
        ("play --terminal --record thesis.txt", "is not a replay"),
        ("play --record new --save new", "the same file"),
        ("replay thesis.txt", "thesis.txt is not a replay"),
        ("replay missing.replay", "Cannot read missing.replay"),
        ("replay .", "Cannot read"),
        ("replay sample.replay --gif thesis.txt", "is not a GIF"),
        ("replay sample.replay --gif sample.replay", "is not a GIF"),
        ("replay sample.replay --gif out.gif --from 33", "the end, which is at 32.2 s"),
        ("replay sample.replay --gif out.gif --from 5 --to 5", "later than --from"),
    ],
)
def test_a_refusal_is_one_line_and_changes_no_file(tetris, words, message):
    Path("thesis.txt").write_text("years of work")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, out, err = tetris(words)
    assert (status, out, err.count("\n")) == (1, "", 1) and message in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_save_that_fails_loses_no_earlier_replay_and_is_reported(tetris, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    tetris(RECORD, "up up")
    monkeypatch.setattr(os, "fsync", full)
    status, out, err = tetris(RECORD, "up start down a down a up")
    assert (status, json.loads(out)["error"]) == (1, None) and "No space left" in err
    assert list(pieces_by_file().values()) == [2]


@pytest.mark.parametrize("field", ["score", "well"])
def test_a_replay_that_ends_elsewhere_fails_the_check(tetris, field):
    game, replay = record(drops(3))
    Path("game.replay").write_bytes(
        pack(replay._replace(result=replay.result._replace(**{field: 7})))
    )
    status, out, err = tetris("replay game.replay --check")
    assert (status, json.loads(out)["matches"], json.loads(out)["score"]) == (1, False, game.score)
    assert f"({field}: " in err


def test_the_gif_has_the_panels_exact_pixels_at_the_games_speed(tetris):
    assert tetris("replay sample.replay --gif out.gif --to 6")[0] == 0
    at = 0
    with Image.open("out.gif") as gif, theatre.showing(Playback(files.read(SAMPLE))) as sim:
        for frame in range(gif.n_frames):
            gif.seek(frame)
            if at < 5900:
                panel = sim.image().resize((480, 384), Image.Resampling.NEAREST)
                assert gif.convert("RGB").tobytes() == panel.tobytes()
                sim.run(gif.info["duration"])
            at += gif.info["duration"]
    assert at == 8000 and frame > 50


def test_a_game_too_long_for_a_gif_can_be_shown_in_part(tetris, monkeypatch):
    monkeypatch.setattr(command, "MAX_GIF_SECONDS", 10)
    status, _, err = tetris("replay sample.replay --gif out.gif")
    assert status == 1 and "--from and --to" in err
    assert "2.2 s of play" in tetris("replay sample.replay --gif out.gif --from 30")[1]


def test_a_replay_looks_just_like_the_game_that_was_played(tetris):
    tetris(RECORD + " --screenshot played.png", "left a up select right up left stop")
    playback = Playback(files.read(Path("game.replay")))
    with theatre.showing(playback) as sim, Image.open("played.png") as played:
        while playback.game.ticks < files.read(Path("game.replay")).result.ticks:
            sim.run(5)
        assert sim.image().tobytes() == played.tobytes()


def test_a_replay_runs_at_real_speed_and_can_be_paused_and_hurried():
    playback = Playback(files.read(SAMPLE))

    def ticks_in_a_second():
        before = playback.game.ticks
        sim.run(1000)
        return pytest.approx(playback.game.ticks - before, abs=4)

    with theatre.showing(playback) as sim:
        assert ticks_in_a_second() == 60
        sim.tap("start")
        assert ticks_in_a_second() == 0
        sim.tap("start")
        sim.down("right")
        assert ticks_in_a_second() == 240


def test_the_window_shows_the_replay_and_closes_after_its_end(tetris, in_window):
    @in_window("replay sample.replay --from 31")
    def status(sim):
        tap("space")
        yield 5000
        assert "PAUSED" in words_on(sim)
        tap("p")
        yield 3000
        assert "REPLAY" in words_on(sim)
        yield 500
        pytest.fail("the window stayed open")

    assert status == 0


def test_with_no_display_it_names_the_alternatives(tetris, monkeypatch):
    monkeypatch.setattr(window, "available", lambda: False)
    status, _, err = tetris("replay sample.replay")
    assert status == 1 and "--check or --gif" in err


def test_a_game_continued_in_a_later_run_has_no_replay(tetris):
    play = "play --board pybadge --save board.nvm"
    assert tetris(play + " --mode sprint", "up start down down a")[0] == 0
    Path("moves.txt").write_text("100 a\n2000 up\n")
    # In a process of its own, where nothing has yet loaded the code that resumes.
    words = f"-m tetris_desktop {play} --script moves.txt --record game.replay".split()
    done = subprocess.run([sys.executable, *words], capture_output=True, text=True, check=True)
    assert json.loads(done.stdout.splitlines()[-1])["pieces"] == 2
    assert pieces_by_file() == {}
