"""`tetris play`: its options, scripts and saves."""

import json
import wave

import pytest
from PIL import Image

from tetris_desktop import cli, save_file

PICO = "raspberry_pi_pico"


@pytest.fixture
def play(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(save_file, "default_path", lambda board: tmp_path / "own" / board)

    def run(options, script=None):
        if script is not None:
            (tmp_path / "moves.txt").write_text(script)
            options += " --script moves.txt"
        status = cli.main(["play", *options.split()])
        return status, *capsys.readouterr()

    return run


def test_a_script_gives_a_result_a_picture_and_sound_and_leaves_the_own_save(play, tmp_path):
    options = "--mode sprint --seed 1 --screenshot end.png --wav end.wav"
    status, out, _ = play(options, "200 up\n600 up\n1000 stop")
    result = json.loads(out.splitlines()[-1])
    assert (status, result["pieces"], result["lines"], result["error"]) == (0, 2, 0, None)
    assert result["score"] > 0 and result["pixels"] > 160 * 128
    assert Image.open("end.png").size == (160, 128)
    with wave.open("end.wav") as wav:
        assert wav.getnframes() / wav.getframerate() == pytest.approx(1, abs=0.02)
        assert any(wav.readframes(wav.getnframes()))
    assert not (tmp_path / "own").exists()


def test_settings_wire_the_board_and_options_replace_their_keys(play, tmp_path):
    (tmp_path / "s.toml").write_text('TETRIS_SIZE = "128x160"\nTETRIS_MODE = "ultra"')
    options = f"--board {PICO} --settings s.toml --mode dig --screenshot end.png"
    _, out, _ = play(options, "0 rotate")
    assert (json.loads(out)["mode"], Image.open("end.png").size) == ("dig", (128, 160))


@pytest.mark.parametrize("key", ["TETRIS_BUTTON_UP", "TETRIS_PANEL"])
def test_a_game_that_fails_says_why_and_exits_non_zero(play, tmp_path, key):
    (tmp_path / "s.toml").write_text(f'{key} = "nonsense"')
    status, out, err = play(f"--board {PICO} --settings s.toml", "0 up")
    assert status == 1
    assert key in json.loads(out.splitlines()[-1])["error"] and key in err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--board gameboy", "no board 'gameboy'. Use one of pygamer, pybadge"),
        (f"--board {PICO}", "moves.txt, line 1: no button 'start'"),
        ("--settings missing.toml", "Cannot read missing.toml"),
        ("--screenshot missing/end.png", "no such folder"),
        ("--wav missing/end.wav", "Cannot write"),
        ("--save .", "is not an nvm image"),
    ],
)
def test_a_wrong_option_is_explained(play, options, message):
    status, _, err = play(options, "0 start")
    assert status == 1 and message in err


def test_a_suspended_game_is_kept_in_the_save_file(play, tmp_path):
    suspend = "100 up\n500 start\n700 down\n900 down\n1100 a"
    play("--board pybadge --mode sprint --save saves/game.nvm", suspend)
    assert [path.name for path in (tmp_path / "saves").iterdir()] == ["game.nvm"]
    _, out, _ = play("--board pybadge --save saves/game.nvm", "100 a")
    assert (json.loads(out)["mode"], json.loads(out)["pieces"]) == ("sprint", 1)


def test_a_file_that_is_not_an_nvm_image_is_left_alone(play, tmp_path):
    (tmp_path / "thesis.txt").write_text("years of work")
    status, _, err = play("--save thesis.txt", "0 a")
    assert status == 1 and "not an nvm image" in err
    assert (tmp_path / "thesis.txt").read_text() == "years of work"


def test_options_that_cannot_go_together_are_refused(play):
    assert "drop it or --terminal" in play("--terminal", "0 a")[2]
    assert "add --link PORT" in play("--mode link")[2]
