"""The bundled game on real CircuitPython, with 110 KB free and a 1,536-byte Python stack.

A Handheld raises GameError, with the text, as soon as the game prints a traceback.
"""

from pathlib import Path

import pytest

from rig import FINISHED
from rig.situations import stacked_game, suspended
from rig.tour import top_out, trip
from rig.well import Well, clear_four_rows, resume
from tetris_app import records
from tetris_app.save import Save
from tetris_core import Board, snapshot
from tetris_core.modes import MODES, new_game

STATE = "app.game.cells(), app.game.held, app.game.score, list(app.game.board.rows)"


def saved(rig):
    return Save(bytearray(rig.nvm), True)


def test_it_clears_lines_pauses_ends_and_restarts(switch_on):
    rig = switch_on(nvm=suspended(stacked_game(1, 1, "I")))
    resume(rig)
    clear_four_rows(rig)
    assert rig.ask("app.game.lines") == 4

    rig.change_screen("start")
    ticks = rig.ask("app.game.ticks")
    rig.run(500)
    assert rig.ask("app.screen.name, app.game.ticks") == ("pause", ticks)

    rig.choose("CONTINUE")
    top_out(rig)
    assert rig.screen() == "results"

    rig.choose("RETRY")
    assert rig.ask("app.playing, app.game.pieces") == (True, 0)
    assert len(Well(rig.size).solid(rig.image())) == 4


def test_four_buttons_and_no_settings_are_enough(boot, drive):
    rig = boot(drive, heap_kb=110, settings={"CIRCUITPY_PYSTACK_SIZE": 1536})
    well = Well((160, 128))
    rig.run(4000)
    rig.tap("rotate", then_ms=3000)
    rig.tap("left", hold_ms=500)
    rig.tap("drop")
    rig.tap("drop")
    assert {(0, 0), (0, 1)} & well.solid(rig.image())
    assert rig.console == ""


def test_play_goes_on_across_the_wrap_of_ticks_ms(switch_on):
    rig = switch_on({"TETRIS_MODE": "sprint"}, wrap_in_ms=8000)
    rig.run(7500)
    clock = "supervisor.ticks_ms(), app.game.ticks, app.game.x"
    ms_before, ticks_before, x_before = rig.ask(clock)
    rig.run(7900 - rig.now)
    rig.tap("left", hold_ms=400, then_ms=200)  # the first repeat is due after the wrap
    ms, ticks, x = rig.ask(clock)
    assert ms < ms_before
    # A reading is up to a frame behind, and then the probe takes some of another to answer.
    assert abs((ticks - ticks_before) - (ms + 2**29 - ms_before) * 60 / 1000) < 2
    assert x_before > 1 and x == 0


@pytest.mark.parametrize("size", [(160, 128), (320, 240)], ids=str)
def test_nothing_is_allocated_through_locks_and_clears(switch_on, size):
    rig = switch_on(size=size, nvm=suspended(stacked_game(1, 20, "II")))
    resume(rig)
    rig.ask("0")
    sound = rig.pwm_changes
    clear_four_rows(rig)
    clear_four_rows(rig)
    for button in ("select", "left", "b", "down", "up", "right"):
        rig.tap(button, 250, 50)
    rig.run(1000)
    allocated, quads, pieces = rig.ask("allocated, app.game.quads, app.game.pieces")
    assert (allocated, quads) == (0, 2)
    assert pieces >= 4 and rig.pwm_changes > sound

    rig.change_screen("start")
    assert rig.ask("allocated") != 0, "the probe must notice a screen being built"


def test_a_suspended_game_continues_after_the_power_is_cut(switch_on):
    rig = switch_on({"TETRIS_MODE": "marathon"})
    rig.first_screen()
    for button in ("left", "up", "select", "a", "up", "right"):
        rig.tap(button, 30, 150)
    rig.change_screen("start")
    state = rig.ask(STATE)
    rig.choose("SUSPEND")
    game = snapshot.load(saved(rig).suspended)
    assert game.pieces == 2

    rig = switch_on(nvm=rig.nvm)
    rig.first_screen()
    rig.change_screen("a")
    assert rig.ask(STATE) == state
    rig.run(1600)
    for _ in range(7):  # past the previews, into what the randomiser has yet to deal
        rig.tap("up", 30, 150)
        game.hard_drop()
        while not (game.falling or game.over):
            game.tick()
    assert rig.ask("list(app.game.board.rows)") == list(game.board.rows)


@pytest.mark.parametrize("size", [(160, 128), (320, 240)], ids=str)
def test_every_screen_and_mode_fits(switch_on, drive, size):
    rig = switch_on(size=size)
    rig.first_screen()
    seen, modes = set(), set()
    for change in trip(rig):
        seen.add(change.screen)
        if change.screen == "play":
            modes.add(rig.ask("app.game.mode"))
    screens = {path.stem for path in Path(drive, "lib/tetris_app/screens").glob("[a-z]*.py")}
    assert seen == screens - {"notice", "start"}  # the first is tested below; the other never shows
    assert modes == set(MODES)
    (signer, best), (retrier, _) = saved(rig).records(0)  # the retry takes the last initials
    assert (signer, retrier) == ("BAA", "BAA") and best > 1000


def test_a_damaged_save_gets_its_notice(switch_on):
    nvm = bytearray(suspended(stacked_game(1, 1)))
    nvm[600] ^= 1
    rig = switch_on(nvm=nvm)
    rig.first_screen()
    assert rig.screen() == "notice"
    rig.choose("OK")
    assert rig.screen() == "title"


def nearly_over(mode):
    """A game whose piece clears a row when it lands, and which then soon ends by itself."""
    game = new_game(mode, 1, 18 if mode == "classic" else None)
    if mode == "dig":
        game.board, game.garbage = Board(), 1
        assert game.shift(1)  # which finds the new floor
    cells = game.cells()
    bottom = min(y for _, y in cells)
    row = 16 if mode == "classic" else 0
    for x in range(10):
        if (x, bottom) not in cells:
            game.board.fill(x, row)
        for y in range(row if x else 0):
            game.board.fill(x, y)
    game.lines = max(0, game.line_goal - 1)
    game.ticks = max(0, game.tick_limit - 120)
    return game


@pytest.mark.parametrize("mode", MODES)
def test_each_mode_ends_with_a_saved_record(switch_on, mode):
    game = nearly_over(mode)
    rig = switch_on(size=(320, 240), nvm=suspended(game))
    rig.first_screen()
    rig.change_screen("a")
    rig.run(1600)
    rig.tap("up")
    rig.repainted(rig.now, 20_000)
    assert rig.screen() == "results"
    result = rig.ask("app.game.ticks" if records.timed(mode) else "app.game.score")
    assert saved(rig).records(records.table(mode, game.length)) == [("AAA", result)]
    assert saved(rig).suspended == b""


def test_a_failure_is_shown_silences_the_speaker_and_leaves_ctrl_c_working(switch_on):
    nvm = suspended(stacked_game(1, 1))
    rig = switch_on(nvm=nvm)
    resume(rig)
    rig.run(300)
    playing = rig.image()
    rig.type("1 // 0\r")  # the probe evaluates this inside the main loop
    rig.run_until("ZeroDivisionError")
    rig.run(2000)
    sound = rig.pwm_changes
    rig.run(500)
    assert "Traceback" in rig.console and FINISHED not in rig.console
    assert rig.image() != playing
    assert len(rig.image().getcolors()) == 4  # the margin, paper, the heading and the text
    assert (rig.pwm_changes, rig.nvm) == (sound, nvm)

    rig.type("\x03")
    rig.run_until(FINISHED, 1000)
    assert "KeyboardInterrupt" in rig.console


def test_ctrl_c_stops_a_game(switch_on):
    rig = switch_on({"TETRIS_MODE": "marathon"}, probe=False)
    rig.first_screen()
    rig.run(300)
    rig.type("\x03")
    rig.run_until(FINISHED, 1000)
    assert "KeyboardInterrupt" in rig.console
