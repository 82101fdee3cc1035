"""The first few cases of `python -m tests.fuzz`."""

import random

import pytest

from tests.fuzz.targets import TARGETS

CASES = {"save": 12, "snapshot": 150, "replay": 40, "link": 40, "settings": 12, "script": 12}


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_input_is_used_or_refused(name, tmp_path):
    accepted = {TARGETS[name](random.Random(seed), tmp_path) for seed in range(CASES[name])}
    assert accepted == {True, False}
