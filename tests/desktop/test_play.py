"""`tetris play`: scripts, saves, the keyboard and the window."""

import json
import wave

import pygame
import pytest
from PIL import Image

from tetris_desktop import cli, save_file, window
from tetris_desktop.hands import Hands
from tetris_desktop.sim import Simulator

PICO = "raspberry_pi_pico"
SPRINT = {"TETRIS_MODE": "sprint", "TETRIS_SEED": 1}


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


def test_with_no_display_it_names_the_alternatives(play, monkeypatch):
    monkeypatch.setattr(window, "available", lambda: False)
    status, _, err = play("")
    assert status == 1 and "--terminal" in err and "--script" in err


def test_the_window_takes_keys_and_a_gamepad_and_shows_whole_pixels(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    frames = [
        [(pygame.KEYDOWN, {"key": pygame.K_RETURN}), (pygame.KEYUP, {"key": pygame.K_RETURN})],
        [(pygame.KEYDOWN, {"key": pygame.K_SPACE}), (pygame.KEYUP, {"key": pygame.K_SPACE})],
        [(pygame.CONTROLLERBUTTONDOWN, {"button": pygame.CONTROLLER_BUTTON_BACK})],
        [(pygame.CONTROLLERAXISMOTION, {"axis": pygame.CONTROLLER_AXIS_LEFTX, "value": -30000})],
        [],
        [(pygame.QUIT, {})],
    ]
    seen = []

    def run(ms):
        seen.append(pygame.display.get_surface().copy())
        for kind, details in frames.pop(0):
            pygame.event.post(pygame.Event(kind, details))
        sim.run(400)
        return sim.audio.render(sim.now)

    with Simulator(listen=True) as sim:
        sim.start()
        assert window.available()
        window.play(sim, run)
        game = sim.app.game
        assert (game.pieces, bool(game.held), min(game.cells())[0]) == (1, True, 0)
    picture = Image.frombytes("RGB", seen[-1].size, pygame.image.tobytes(seen[-1], "RGB"))
    scale = (picture.height - 40) // 128
    panel = picture.crop((20, 20, 20 + 160 * scale, 20 + 128 * scale))
    blocks = panel.resize((160, 128), Image.Resampling.NEAREST)
    assert scale > 1 and len(panel.getcolors()) > 8
    assert blocks.resize(panel.size, Image.Resampling.NEAREST) == panel


def type_at_once(hands, *actions):
    for action in actions:
        hands.press(action, action)
        hands.release(action)


@pytest.mark.parametrize("board", ["pygamer", "pybadge", PICO, "ugame22"])
def test_every_board_can_move_drop_hold_and_pause_from_taps_within_one_frame(board):
    with Simulator(board, SPRINT) as sim:
        sim.start()
        sim.run(100)
        hands, game = Hands(sim), sim.app.game
        moved = {x - 2 for x, _ in game.cells()}
        type_at_once(hands, "left", "left", "up")
        sim.run(600)
        assert {x for x in range(10) for y in (0, 1) if game.board.kind_at(x, y)} == moved
        type_at_once(hands, "select")
        sim.run(600)
        assert game.held
        type_at_once(hands, "pause or choose")
        sim.run(600)
        assert sim.app.screen.name == "pause"


def test_space_drops_on_the_stick_while_a_direction_is_held():
    with Simulator("pygamer", SPRINT) as sim:
        sim.start()
        hands = Hands(sim)
        hands.press("key", "left")
        sim.run(500)
        type_at_once(hands, "up")
        sim.run(300)
        assert (sim.app.game.pieces, sim.held) == (1, ["left"])


def test_in_menus_the_up_arrow_is_up_and_enter_is_a():
    with Simulator("pybadge") as sim:
        sim.start()
        hands = Hands(sim)
        hands.press("arrow", "turn or up")
        hands.press("enter", "pause or choose")
        sim.run(2)
        assert sim.held == ["up", "a"]
