"""The whole game on real MicroPython. Sound is left out, since floats allocate there."""

from tests.app.helpers import SOLO_MODES


def test_no_mode_allocates_in_play_from_the_buttons_to_the_tiles(micropython):
    printed = micropython("import bare_board", f"bare_board.play({SOLO_MODES}, 10_000)")
    rows = [line.split() for line in printed.splitlines()[-len(SOLO_MODES) :]]
    assert [mode for mode, pieces, _ in rows if int(pieces)] == SOLO_MODES, printed
    assert sum(int(lines) > 0 for _, _, lines in rows) >= 5, printed


def test_the_game_in_play_stays_small(micropython):
    """From source, and with larger objects than a board's: this only notices a leap."""
    live = micropython(
        "import bare_board, gc; gc.collect()",
        "before = gc.mem_alloc()",
        "bare_board.play(['marathon'], 100)",
        "gc.collect()",
        "print(gc.mem_alloc() - before)",
    )
    assert 30_000 < int(live.splitlines()[-1]) < 150_000
