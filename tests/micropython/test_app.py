"""The whole game on real MicroPython. Sound is left out, since floats allocate there."""

import pytest


@pytest.mark.parametrize("mode", ["marathon", "sprint", "ultra", "classic"])
def test_play_allocates_nothing_from_the_buttons_to_the_tiles(micropython, mode):
    printed = micropython("import bare_board", f"bare_board.play({mode!r}, 300_000)")
    games, lines, locked_ms = map(int, printed.splitlines()[-1].split())
    assert games >= 2
    assert lines >= 4
    assert locked_ms > 290_000


def test_the_game_in_play_stays_small(micropython):
    live = micropython(
        "import bare_board, gc; gc.collect()",
        "before = gc.mem_alloc()",
        "bare_board.play('marathon', 1000)",
        "gc.collect()",
        "print(gc.mem_alloc() - before)",
    )
    assert 30_000 < int(live.splitlines()[-1]) < 88_000
