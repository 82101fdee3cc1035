"""The sound on real firmware, in a small program that paints between ticks as the game does."""

import ast
import shutil
import textwrap

import pytest

from rig import BOARDS
from tests.board_files import ROOT

pytestmark = pytest.mark.parametrize("board", BOARDS)

PLAYER = """
import board, displayio, gc, time
from supervisor import ticks_ms
from hw.clock import FrameClock, elapsed
from tetris_app.audio.cues import *
from tetris_app.audio.sound import Sound

if board.board_id == "pygamer":
    display = board.DISPLAY
    sound = Sound(("dac", (board.SPEAKER, board.A1), board.SPEAKER_ENABLE))
else:
    import busdisplay, busio, fourwire
    bus = fourwire.FourWire(busio.SPI(board.GP18, board.GP19), command=board.GP20,
                            chip_select=board.GP17)
    display = busdisplay.BusDisplay(bus, b"", width=128, height=128, auto_refresh=False)
    sound = Sound(("pwm", (board.GP10,), None))
display.auto_refresh = False
tiles = displayio.TileGrid(displayio.Bitmap(16, 16, 2), pixel_shader=displayio.Palette(2))
display.root_group = displayio.Group()
display.root_group.append(tiles)
display.refresh()
sound.set_volumes(5, 5)
sound.music(True)
clock = FrameClock()

def play(ticks, effects=True):
    '''Gives the ms that passed, the buffers filled, the longest wait for one, and the garbage.'''
    vibrato = sound._speaker.clock
    sound.tick()
    phase, buffers, longest = vibrato.phase, 0, 0
    used = gc.mem_alloc()
    clock.restart()
    start = filled = ticks_ms()
    while ticks:
        if clock.due(ticks_ms()):
            ticks -= 1
            if effects and ticks % 7 == 0:
                sound.play(ticks // 7 % (RECORD + 1), ticks % 5)
            sound.tick()
        for _ in range(3):
            tiles[0] = 0
            display.refresh()
        if vibrato.phase != phase:
            longest = max(longest, elapsed(ticks_ms(), filled))
            phase, filled = vibrato.phase, ticks_ms()
            buffers += 1
        time.sleep(0.002)
    used = gc.mem_alloc() - used
    sound.mute()
    return elapsed(ticks_ms(), start), buffers, longest, used
"""


@pytest.fixture
def boot_player(boot_program, tmp_path):
    for folder in ("hw", "lib/tetris_app/audio"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pyc*"))
    return lambda program: boot_program(PLAYER + textwrap.dedent(program))


def test_every_tune_plays_under_effects_and_painting_with_no_gap_and_no_garbage(boot_player):
    rig = boot_player("""
        for index in range(len(TUNES)):
            sound.choose_tune(index)
            sound.urgent = index % 2
            print(play(30))
        print("done")
    """)
    rig.run_until("done", 20_000)
    results = [ast.literal_eval(line.text) for line in rig.lines[:5]]
    for ms, buffers, longest, garbage in results:
        assert abs(buffers - ms * 30 / 1000) <= 1
        assert longest < 50  # At 67 ms both buffers are empty.
        assert garbage == 0
    assert rig.pwm_changes > 0.8 * 7.68 * sum(result[0] for result in results)


def test_muting_is_silent_at_once_through_a_save_and_the_music_then_goes_on(boot_player):
    rig = boot_player("""
        import microcontroller
        sound.choose_tune(1)
        for _ in range(3):
            play(21, effects=False)
            print("muted")
            gc.collect()
            microcontroller.nvm[0] = ticks_ms() & 127
            time.sleep(0.1)
            print("ticking")
    """)
    heard = 0
    for _ in range(3):
        rig.run_until("muted", 20_000)
        assert rig.pwm_changes > heard + 2000
        heard = rig.pwm_changes
        rig.run_until("ticking")
        assert rig.pwm_changes == heard
