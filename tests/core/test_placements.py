"""Placements on which outside engines agree; tests/data/README.md credits them."""

import json
from pathlib import Path

import pytest

from tests.core.helpers import picture, play

LINES = (Path(__file__).parents[1] / "data" / "placements.jsonl").read_text().splitlines()
CASES = [json.loads(line) for line in LINES]


def test_no_placement_is_missing():
    assert len(CASES) == 395


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_placement(case):
    game = play(case["piece"], " ".join(case["moves"]), " ".join(case["board"]))
    assert game.hard_drop()
    assert [list(cell) for cell in game.cells()] == case["cells"]
    assert game.lines == case["lines"]
    assert ("none", "mini", "full")[game.last_spin] == case["spin"]
    assert picture(game.board) == case["after"]
