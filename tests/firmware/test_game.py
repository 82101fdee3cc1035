"""The bundled game on real CircuitPython, with 120,000 B free and a small Python stack.

A Handheld raises GameError, with the text, as soon as the game prints a traceback.
"""

import pytest

from bench.firmware import heap, loop, presses
from bench.firmware.case import Case
from rig import BOARDS, FINISHED
from rig.handheld import FLOOR_KB, MOVES, SMALL_STACK, SOURCE_FLOOR_KB, bundle
from rig.situations import deal, fall_asleep, prepared, read_save, stack
from rig.tour import skip_ending, trip
from rig.well import State, Well, clear_four_rows
from tests.board_files import ROOT
from tetris_app.store.save import SUSPENDED
from tetris_core import modes, snapshot

MARATHON = {"TETRIS_MODE": "marathon"}
STATE = "app.game.shape, app.game.x, app.game.held, app.game.score, list(app.game.board.rows)"
on_both = pytest.mark.parametrize("board", BOARDS)


@pytest.fixture
def playing(switch_on):
    def playing(settings=MARATHON, **options):
        rig = switch_on(settings, **options)
        rig.first_screen()
        rig.run(80)  # A stick counts only once it has been seen at rest.
        return rig

    return playing


@pytest.fixture
def case(uf2, drive, board):
    return Case(drive, board, heap_kb=FLOOR_KB)


def pictured(rig):
    well = Well(rig)
    rig.run(30)
    return well.shows(rig.image(), State.of(rig))


def test_it_clears_lines_pauses_ends_with_a_saved_record_and_retries(playing):
    rig = playing()
    deal(rig, "I", stack(1, 15))
    clear_four_rows(rig)
    assert rig.ask("app.game.lines") == 4 and pictured(rig)

    rig.change_screen("start")
    ticks = rig.ask("app.game.ticks")
    rig.run(300)
    assert rig.ask("app.screen.name, app.game.ticks") == ("pause", ticks)

    rig.change_screen("start")
    rig.tap("a")
    while not rig.ask("app.game.over"):
        rig.tap("up", 30, 110)
    score = rig.ask("app.game.score")
    skip_ending(rig)
    assert rig.screen() == "initials"
    assert read_save(rig.nvm).records(0) == [("AAA", score, 1, 4)]

    rig.change_screen("start")
    rig.choose("RETRY")
    assert rig.ask("app.playing, app.game.pieces") == (True, 0) and pictured(rig)


def test_four_buttons_and_no_settings_are_enough(drive, boot):
    rig = boot(drive, board="pico", heap_kb=FLOOR_KB, settings=SMALL_STACK)
    rig.run_until(lambda: rig.panel.on)
    rig.tap("rotate", then_ms=1200)
    rig.tap("left", hold_ms=400)
    before = rig.image()
    rig.tap("drop")
    rig.tap("drop", then_ms=200)
    bottom = 0, 116, 160, 128  # where the ghost was, and the piece now lies
    assert rig.image().crop(bottom) != before.crop(bottom)
    assert rig.console == ""


@on_both
def test_the_panel_is_dark_until_its_first_picture_is_whole(switch_on):
    rig = switch_on(probe=False)
    rig.first_picture()
    *before, (lit, on) = rig.switched
    assert on and not any(on for _, on in before)
    assert rig.repainted(before[-1][0] if before else 0) <= lit


def test_play_goes_on_across_the_wrap_of_ticks_ms(playing):
    rig = playing({"TETRIS_MODE": "sprint"}, wrap_in_ms=4500)
    clock = "supervisor.ticks_ms(), app.game.ticks, app.game.x"
    ms_before, ticks_before, x_before = rig.ask(clock)
    rig.run(4400 - rig.now)
    rig.tap("left", hold_ms=400, then_ms=200)  # the first repeat is due after the wrap
    ms, ticks, x = rig.ask(clock)
    assert ms < ms_before
    # A reading is up to a frame behind, and then the probe takes some of another to answer.
    assert abs((ticks - ticks_before) - (ms + 2**29 - ms_before) * 60 / 1000) < 3
    assert x_before > 1 and x == 0


def test_play_goes_on_after_the_pygamers_clock_gains_three_days(playing):
    rig = playing(board="pygamer")
    clock = "supervisor.ticks_ms(), app.game.ticks, app.game.x"
    ms_before, ticks_before, x_before = rig.ask(clock)
    rig.jump()
    rig.run(100)
    rig.tap("left")
    ms, ticks, x = rig.ask(clock)
    assert (ms - ms_before) % 2**29 > 262_000_000
    assert 10 < ticks - ticks_before < 25 and x == x_before - 1


@pytest.mark.parametrize("mode", modes.MODES)
def test_each_mode_plays_pauses_and_ends(case, mode):
    heap.plays(case._replace(mode=mode), music=mode == "marathon" and case.board == "pico")


@pytest.mark.parametrize("mode", ["master", "versus"])
def test_nothing_is_allocated_through_locks_and_clears(case, mode):
    case = case._replace(mode=mode, heap_kb=None)  # so that there is room for music
    with case.playing() as rig:
        sound = rig.pwm_changes
        assert loop.busy_play(case, rig).allocated == 0
        assert rig.pwm_changes > sound
        rig.ask("0")
        rig.change_screen("start")
        assert rig.ask("allocated") != 0, "the probe must notice a screen being built"


@pytest.mark.parametrize("board", ["pico"])
@pytest.mark.parametrize("panel", ["ssd1306", "sh1106"])
def test_an_oled_on_i2c_shows_the_game_and_loses_no_tap(playing, panel):
    rig = playing(panel=panel)
    deal(rig, "T", stack(1, 8))
    moves = len(rig.edges[MOVES])
    for button in ("left", "right") * 3:
        rig.tap(button, 30, 95, bounce_ms=3)
    assert len(rig.edges[MOVES]) - moves == 6 and pictured(rig)


def test_the_benchmark_times_presses_from_the_picture(case):
    figures = list(presses.latency(case._replace(presses=2, heap_kb=None)))
    move, _, with_ghost = (float(figure.value.split(" / ")[1]) for figure in figures)
    assert 0 < move < with_ghost


@on_both
def test_a_paused_game_is_saved_and_sleeps_and_a_press_only_wakes_it(playing):
    rig = playing()
    rig.change_screen("start")
    state, picture = rig.ask(STATE), rig.image()
    fall_asleep(rig)
    rig.run(300)
    sound, slept = rig.pwm_changes, rig.slept_ms
    rig.run(500)
    assert rig.pwm_changes == sound and rig.slept_ms - slept > 400
    assert any(map(read_save(rig.nvm).game, range(3)))

    rig.tap("a", 60, 400)
    assert rig.panel.on and rig.image() == picture
    assert (rig.screen(), rig.ask(STATE)) == ("pause", state)
    rig.change_screen("a")
    assert rig.screen() == "play"


def test_a_suspended_game_continues_after_the_power_is_cut(playing):
    rig = playing()
    for button in ("left", "up", "select", "a", "up", "right"):
        rig.tap(button, 30, 120)
    rig.change_screen("start")
    state = rig.ask(STATE)
    rig.choose("SUSPEND")
    game = snapshot.load(read_save(rig.nvm).game(SUSPENDED))
    assert game.pieces == 2

    rig = playing({}, nvm=rig.nvm)
    rig.change_screen("a")
    assert rig.ask(STATE) == state
    rig.tap("a")
    for _ in range(7):  # past the previews, into what the randomiser has yet to deal
        rig.tap("up", 30, 150)
        game.hard_drop()
        while not (game.falling or game.over):
            game.tick()
    assert rig.ask("list(app.game.board.rows)") == list(game.board.rows)


@pytest.mark.parametrize("mode", sorted(set(modes.MODES) - {"link", "zen"}))
def test_a_suspended_game_of_each_mode_continues_and_is_suspended_again(playing, board, mode):
    rig = playing({}, nvm=prepared(board, suspended=modes.new_game(mode, 1)))
    rig.change_screen("a")
    assert rig.ask("app.screen.name, app.game.mode") == ("play", mode)
    rig.tap("a", then_ms=200)
    rig.change_screen("start")
    rig.choose("SUSPEND")
    assert snapshot.load(read_save(rig.nvm).game(SUSPENDED)).ticks > 0


def test_every_screen_fits(playing):
    rig = playing({})
    seen = {change.screen for change in trip(rig, ["link"])}
    screens = {path.stem for path in ROOT.glob("lib/tetris_app/screens/[a-z]*.py")}
    assert seen == screens - {"start", "suspend", "given_up"}  # which never show
    assert read_save(rig.nvm).records(0)[0][:2] == ("BAA", 1000)


def test_sources_play_in_140_kb(uf2, board, tmp_path):
    heap.plays(Case(bundle(tmp_path, source=True), board, heap_kb=SOURCE_FLOOR_KB), music=False)


def test_a_damaged_save_gets_its_notice(playing, board):
    nvm = bytearray(prepared(board, suspended=modes.new_game("marathon", 1)))
    nvm[560] ^= 1
    rig = playing({}, nvm=nvm)
    assert rig.screen() == "notice"
    rig.choose("OK")
    assert rig.screen() == "title"


def test_a_failure_is_shown_silences_the_speaker_and_leaves_ctrl_c_working(playing):
    rig = playing()
    picture, nvm = rig.image(), rig.nvm
    # The probe evaluates this inside the main loop. It lets go of the app, as the game then does.
    rig.type("globals().update(app=None) or 1 // 0\r")
    rig.run_until("ZeroDivisionError")
    rig.run(1000)
    sound = rig.pwm_changes
    rig.run(500)
    assert "Traceback" in rig.console and FINISHED not in rig.console
    assert rig.panel.on and rig.image() != picture
    assert 2 <= len(rig.image().getcolors()) <= 4  # the margin, paper, the heading and the text
    assert (rig.pwm_changes, rig.nvm) == (sound, nvm)

    rig.type("\x03")
    rig.run_until(FINISHED, 1000)
    assert "KeyboardInterrupt" in rig.console


def test_ctrl_c_stops_a_game(playing):
    rig = playing(probe=False)
    rig.type("\x03")
    rig.run_until(FINISHED, 1000)
    assert "KeyboardInterrupt" in rig.console
