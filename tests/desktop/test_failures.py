"""Ordinary failures around a command: a wrong file, a closed pipe, a full disk, a signal."""

import os
import signal
import subprocess
import sys
import time
import wave
from pathlib import Path

import pytest

from tests.desktop.install.drives import contents, make_drive
from tetris_desktop import cli, signals
from tetris_desktop.replay import files

SAMPLE = Path(__file__).parents[1] / "data/dig-v1.replay"
TETRIS = [sys.executable, "-P", "-m", "tetris_desktop"]
PLAY = "play --seed 1 --script s.txt"
needs_full_device = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("s.txt").write_text("100 stop")
    Path("dig.replay").write_bytes(SAMPLE.read_bytes())


def run(words, unbuffered="", **streams):
    streams = {"stderr": subprocess.PIPE} | streams
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    done = subprocess.run([*TETRIS, *words.split()], env=environment, text=True, **streams)
    return done.returncode, done.stderr


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize(
    "words, message",
    [
        (f"{PLAY} --screenshot thesis.txt", "not a PNG"),
        (f"{PLAY} --screenshot s.txt", "the same file"),
        (f"{PLAY} --screenshot .", "not a PNG"),
        (f"{PLAY} --wav thesis.txt", "not a WAV"),
        (f"{PLAY} --wav film.avi", "not a WAV"),
        (f"{PLAY} --wav pipe", "not a WAV"),
        (f"{PLAY} --wav new --save new", "the same file"),
        (f"{PLAY} --wav new --screenshot link-to-new", "the same file"),
        (f"{PLAY} --settings long.toml", "too long"),
        *((f"{PLAY} --{name} loop", "loop: Too many") for name in ("save", "record", "wav")),
        *((f"{PLAY} --{name} thesis.txt/a", "Not a directory") for name in ("save", "screenshot")),
        ("replay dig.replay --gif loop", "loop: Too many"),
        ("replay loop", "loop: Too many"),
        ("bundle loop", "is a file"),
        ("bundle loop/game.zip", "Cannot use"),
        ("install loop", "not a folder"),
        ("bundle " + "x" * 300, "too long"),
    ],
)
def test_a_wrong_file_is_refused_in_one_line_and_nothing_changes(capsys, words, message):
    Path("thesis.txt").write_text("years of work")
    Path("film.avi").write_bytes(b"RIFF\x04\0\0\0AVI ")
    Path("long.toml").write_text("#" * 1_000_001)
    Path("loop").symlink_to("loop")
    Path("link-to-new").symlink_to("new")
    os.mkfifo("pipe")
    before = contents(Path())
    assert cli.main(words.split()) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line and contents(Path()) == before


def test_a_picture_and_a_sound_are_replaced_whole_or_not_at_all(capsys, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    words = f"{PLAY} --screenshot a.png --wav a.wav".split()
    assert cli.main(words) == 0
    short = Path("a.wav").stat().st_size
    Path("a.png").chmod(0o640)
    Path("s.txt").write_text("300 stop")
    assert cli.main(words) == 0
    assert Path("a.wav").stat().st_size > short and Path("a.png").stat().st_mode & 0o777 == 0o640
    Path("s.txt").write_text("100 stop")
    before = contents(Path())
    monkeypatch.setattr(os, "fsync", full)
    assert cli.main(words) == 1 and contents(Path()) == before
    assert capsys.readouterr().err == "tetris: Cannot save to a.wav: No space left on device.\n"


def test_a_script_too_long_for_a_wav_is_refused_at_once(capsys, monkeypatch):
    monkeypatch.setattr("tetris_desktop.capture._MOST_WAV_BYTES", 100_000)
    Path("s.txt").write_text("60000 stop")
    assert cli.main(f"{PLAY} --wav a.wav".split()) == 1
    assert "Shorten the script" in capsys.readouterr().err and not Path("a.wav").exists()


@pytest.mark.parametrize(
    "words, unbuffered",
    [("--version", ""), ("--help", "1"), ("replay dig.replay --check", "1"), (PLAY, "")],
)
def test_a_reader_that_has_left_ends_nothing_and_draws_no_complaint(closed_pipe, words, unbuffered):
    assert run(words, unbuffered, stdout=closed_pipe) == (0, "")


def test_an_install_says_little_and_finishes_with_nobody_reading(closed_pipe, capsys):
    piped, watched = make_drive(Path("piped")), make_drive(Path("watched"))
    assert run("install piped", "1", stdout=closed_pipe, stderr=closed_pipe)[0] == 0
    assert cli.main(["install", "watched"]) == 0
    assert contents(piped) == contents(watched)
    assert cli.main(["uninstall", "watched"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 3


@needs_full_device
@pytest.mark.parametrize("words, unbuffered", [("--help", ""), ("replay dig.replay --check", "1")])
def test_output_to_a_full_disk_is_one_line(words, unbuffered):
    with open("/dev/full", "w") as full:
        status, err = run(words, unbuffered, stdout=full)
    assert (status, err) == (1, "tetris: Cannot write the output: No space left on device.\n")


def test_a_command_runs_with_its_streams_closed(monkeypatch):
    for name in "stdin", "stdout", "stderr":
        monkeypatch.setattr(sys, name, None)
    assert cli.main(["bundle", "game", "--source"]) == 0 and Path("game/code.py").exists()


def test_a_name_that_the_output_cannot_encode_is_escaped(monkeypatch):
    with open("out.txt", "w", encoding="ascii") as out:
        monkeypatch.setattr(sys, "stdout", out)
        assert cli.main(["bundle", "caf\xe9.zip", "--source"]) == 0
    assert "caf\\xe9.zip" in Path("out.txt").read_text()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_keeps_the_replay_and_the_sound(number):
    Path("s.txt").write_text("100 up\n300 start\n3600000 stop")
    words = f"{PLAY} --mode marathon --record r.replay --wav a.wav".split()
    with subprocess.Popen(
        [*TETRIS, *words],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # the tests may be under nohup
    ) as game:
        while game.poll() is None and not any(
            draft.stat().st_size > 100_000 for draft in Path().glob(".saving-*/a.wav")
        ):
            time.sleep(0.02)
        game.send_signal(number)
        game.send_signal(number)
        assert game.stderr.read() == b"The last game is in r.replay.\n"
    assert game.returncode == 128 + number
    assert files.read(Path("r.replay")).result.pieces == 1
    with wave.open("a.wav") as wav:
        assert wav.getnframes() >= wav.getframerate() / 2


def test_a_second_signal_does_not_cut_the_tidying_short():
    with signals.as_interrupts():
        with pytest.raises(signals.Signalled):
            signal.raise_signal(signal.SIGTERM)
        try:
            signal.raise_signal(signal.SIGTERM)
        except signals.Signalled:
            pytest.fail("interrupted twice")
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
