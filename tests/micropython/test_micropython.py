"""The board's code on real MicroPython, with the Python stack of CircuitPython 9."""

import json
from pathlib import Path

import pytest

from tests.board_files import BOARD_FILES
from tests.micropython import long_games
from tetris_core import snapshot

SAMPLES = json.loads((Path(__file__).parents[1] / "data" / "snapshots.json").read_text())


def test_every_board_file_compiles(micropython):
    steps = [f"compile(open({name!r}).read(), {name!r}, 'exec')" for name in BOARD_FILES]
    assert micropython(*steps, "print('compiled')") == "compiled"


@pytest.mark.parametrize("name", long_games.NAMES)
def test_long_games_end_as_on_cpython_and_allocate_nothing(micropython, name):
    frames = 20_000 if name in ("modern", "classic", "player", "master") else 6000
    result = micropython(
        "from long_games import summary; from micropython import heap_lock, heap_unlock",
        f"print(summary({name!r}, {frames}, heap_lock, heap_unlock))",
    )
    assert result == long_games.summary(name, frames)
    assert " lines=0 " not in result


def test_the_heap_lock_does_catch_an_allocation(micropython):
    with pytest.raises(RuntimeError, match="MemoryError"):
        micropython(
            "import micropython, tetris_core; game = tetris_core.Game()",
            "try:\n micropython.heap_lock(); game.cells()\nfinally:\n micropython.heap_unlock()",
        )


def test_snapshots_are_the_same_bytes_as_on_cpython(micropython):
    steps, expected = ["from tetris_core import snapshot"], []
    for sample in SAMPLES:
        game = snapshot.load(bytes.fromhex(sample["snapshot"]))
        for _ in range(300):
            game.tick()
        expected.append(snapshot.dump(game).hex())
        steps += [
            f"game = snapshot.load(bytes.fromhex({sample['snapshot']!r}))",
            "for _ in range(300): game.tick()",
            "print(snapshot.dump(game).hex())",
        ]
    assert micropython(*steps).split() == expected


def test_going_through_the_puzzles_leaves_none_in_memory(micropython):
    look = "for n in range(1, 41): modes.choose('puzzle', {'number': n}).describe()"
    loaded = micropython(
        "import sys; from tetris_core import modes, puzzles",
        look,
        "print([name for name in list(sys.modules) + dir(puzzles) if 'clears' in name])",
    )
    assert loaded == "[]"


@pytest.mark.parametrize(
    ("modules", "most_bytes"),
    [("modes", 39_000), ("modes, handling, finesse, player, classic, snapshot", 58_000)],
)
def test_the_core_and_one_game_stay_small(micropython, modules, most_bytes):
    live = micropython(
        "import gc; gc.collect()",
        "before = gc.mem_alloc()",
        f"from tetris_core import {modules}; game = modes.new_game('marathon', 1)",
        "gc.collect()",
        "print(gc.mem_alloc() - before)",
    )
    assert 0 < int(live) < most_bytes


def test_importing_the_package_loads_only_the_modern_game(micropython):
    loaded = micropython("import sys, tetris_core; print(*sys.modules)").split()
    names = {name.partition(".")[2] for name in loaded if name.startswith("tetris_core.")}
    assert names == {"base", "board", "dealer", "events", "game", "moves", "pieces", "scoring"}
