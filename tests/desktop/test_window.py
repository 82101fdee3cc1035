"""`tetris play` in a window."""

import json
import signal
from pathlib import Path

import pygame
import pytest
from PIL import Image, ImageChops

from tests.app.reading import headings, lines
from tests.desktop.at_the_window import key, picture, post, tap
from tetris_desktop import cli, window
from tetris_desktop.replay import files
from tetris_desktop.window import inputs
from tetris_desktop.window.speaker import Speaker

MARATHON = "play --mode marathon --seed 1"
PAD = {"instance_id": 3}


def pad_tap(name):
    for kind in pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP:
        post(kind, button=getattr(pygame, "CONTROLLER_BUTTON_" + name), **PAD)


def tilt(axis, value):
    post(pygame.CONTROLLERAXISMOTION, axis=axis, value=value, **PAD)


def test_the_title_names_the_keys_and_after_a_controllers_press_its_buttons(in_window):
    @in_window("play")
    def status(sim):
        assert {"Turn X Z", "Hard drop SPACE", "Hold C", "Pause P", "X: MARATHON"} <= {*lines(sim)}
        pad_tap("DPAD_DOWN")
        pad_tap("B")
        yield 200
        assert {"Turn A B", "Hold L/R", "Pause START", "A: MARATHON"} <= {*lines(sim)}

    assert status == 0


def test_the_title_names_the_letters_of_another_layout(in_window, monkeypatch):
    azerty = inputs.keys.LETTERS | {"Z": "W", "W": "Z", "A": "Q"}
    monkeypatch.setattr(inputs, "letter_names", lambda: azerty)

    @in_window("play")
    def status(sim):
        assert "Turn X W" in lines(sim)
        yield 0

    assert status == 0


def test_space_straight_after_left_drops_within_the_frame(in_window):
    @in_window(MARATHON)
    def status(sim):
        yield 100
        before = sim.now
        key("left")
        key("space")
        yield 0
        assert sim.app.game.pieces == 1 and sim.app.game.x == 2 and sim.now - before <= 6
        yield 1000
        assert sim.app.game.pieces == 1  # though Space is still down

    assert status == 0


def test_letters_work_by_their_place_under_a_layout_that_is_not_latin(in_window):
    @in_window(MARATHON)
    def status(sim):
        game = sim.app.game
        key("c", code=ord("\N{CYRILLIC SMALL LETTER ES}"))
        key("a", code=ord("\N{CYRILLIC SMALL LETTER EF}"))
        yield 500
        assert game.held and game.x == 0

    assert status == 0


def test_losing_the_focus_pauses_and_lets_go_of_the_keys(in_window):
    @in_window(MARATHON)
    def status(sim):
        key("left")
        yield 50
        post(pygame.WINDOWFOCUSLOST)
        yield 100
        assert (sim.app.screen.name, sim.app.buttons.held) == ("pause", 0)
        tap("return x")  # the second skips the countdown
        yield 500
        assert sim.app.playing and sim.app.game.x == 2

    assert status == 0


@pytest.mark.parametrize("keys", ["space", "space escape", "space p down down down return"])
def test_closing_the_window_suspends_a_game_that_is_running_or_paused(in_window, capsys, keys):
    @in_window("play --mode sprint")
    def first(sim):
        tap(keys)
        yield 100

    out, err = capsys.readouterr()
    assert out.startswith("sprint: time 0:00") and "choose CONTINUE" in err

    @in_window("play")
    def second(sim):
        assert "X: CONTINUE" in lines(sim)
        tap("return")
        yield 100
        assert (sim.app.game.mode, sim.app.game.pieces) == ("sprint", 1)

    assert (first, second) == (0, 0)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_keeps_the_game_and_its_replay(in_window, capsys, request, name):
    number = getattr(signal, name, None) or pytest.skip("not on this system")
    inherited = signal.signal(number, signal.SIG_DFL)
    request.addfinalizer(lambda: signal.signal(number, inherited))

    @in_window(MARATHON + " --record game.replay")
    def status(sim):
        tap("space")
        yield 50
        signal.raise_signal(number)
        yield 5000
        pytest.fail("the window stayed open")

    assert status == 128 + number and "choose CONTINUE" in capsys.readouterr().err
    assert files.read(Path("game.replay")).result.pieces == 1


def test_a_record_and_a_replay_are_on_disk_at_game_over_and_r_retries(in_window, capsys):
    @in_window(MARATHON + " --record game.replay")
    def status(sim):
        lost = sim.app.game
        while not lost.over:
            tap("r space")
            yield 200
        assert files.read(Path("game.replay")).result.score == lost.score
        cli.main(["records", "--json"])
        assert [each["value"] for each in json.loads(capsys.readouterr().out)] == [lost.score]
        tap("r")
        yield 50
        assert sim.app.playing and sim.app.game.pieces == 0

    assert status == 0


def test_a_game_that_ends_with_no_move_is_written_at_once_too(in_window):
    @in_window(MARATHON + " --record game.replay")
    def status(sim):
        sim.app.game.tick_limit = 10
        yield 300
        assert files.read(Path("game.replay")).result.ticks == 10

    assert status == 0


def test_a_save_that_failed_is_tried_again_at_the_end(in_window, capsys):
    Path("a.nvm").touch()

    @in_window(MARATHON + " --save a.nvm")
    def status(sim):
        Path("a.nvm").chmod(0o444)
        tap("space p down down return")
        yield 200
        assert "read-only" in capsys.readouterr().err
        Path("a.nvm").chmod(0o644)

    assert status == 0 and b"TeTr" in Path("a.nvm").read_bytes()


def test_a_controller_plays_and_pulling_it_out_pauses(in_window):
    @in_window(MARATHON)
    def status(sim):
        game = sim.app.game
        pad_tap("RIGHTSHOULDER")
        tilt(pygame.CONTROLLER_AXIS_LEFTX, -30000)
        tilt(pygame.CONTROLLER_AXIS_LEFTY, -30000)  # a stick that strays up must not drop
        yield 500
        assert (bool(game.held), game.x, game.pieces) == (True, 0, 0)
        tilt(pygame.CONTROLLER_AXIS_LEFTX, 0)
        pad_tap("DPAD_UP")
        yield 500
        assert (game.x, game.pieces) == (3, 1)
        post(pygame.CONTROLLERDEVICEREMOVED, **PAD)
        yield 50
        assert sim.app.screen.name == "pause"

    assert status == 0


def test_every_pixel_is_whole_in_any_window_and_on_the_full_screen(in_window):
    def scale_of(sim):
        panel, seen = sim.image(), picture()
        paper = Image.new("RGB", seen.size, seen.getpixel((0, seen.height - 1)))
        left, top, _, bottom = ImageChops.difference(seen, paper).getbbox()
        scale = (bottom - top) // panel.height
        large = panel.resize((panel.width * scale, panel.height * scale), Image.Resampling.NEAREST)
        assert seen.crop((left, top, left + large.width, bottom)).tobytes() == large.tobytes()
        return scale

    @in_window("play")
    def status(sim):
        pygame.display.set_mode((555, 399), pygame.RESIZABLE)
        yield 50
        assert scale_of(sim) == 3
        tap("f11")
        yield 50
        assert picture().size == pygame.display.get_desktop_sizes()[0] == (1024, 768)
        assert scale_of(sim) == 6
        tap("f11")
        yield 50
        assert picture().size == (555, 399)

    assert status == 0


def test_the_sound_reaches_the_speaker_in_step_with_the_clock(in_window, monkeypatch):
    heard = []
    monkeypatch.setattr(Speaker, "play", lambda _, sound: heard.append(sound))

    @in_window(MARATHON)
    def status(sim):
        yield 1000
        sound = b"".join(heard)
        seconds = len(sound) / (2 * sim.audio.channels * sim.audio.sample_rate)
        assert seconds == pytest.approx(1, abs=0.03) and any(sound)

    assert status == 0


def test_link_in_the_window_talks_through_its_port(in_window):
    @in_window("play --mode link --link loop://")
    def status(sim):
        yield 1500
        assert "itself" in " ".join(headings(sim))

    assert status == 0


def test_with_no_display_and_no_terminal_it_names_the_alternatives(monkeypatch, capsys):
    monkeypatch.setattr(window, "available", lambda: False)
    assert cli.main(["play"]) == 1
    assert "--terminal, or with no window by --script" in capsys.readouterr().err
