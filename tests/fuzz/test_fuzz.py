"""The first few cases of `python -m tests.fuzz`."""

import random

import pytest

from tests.fuzz.targets import TARGETS

CASES = {"save": 12, "snapshot": 150, "replay": 40, "link": 40, "settings": 12, "script": 12}


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_input_is_used_or_refused(name, tmp_path):
    accepted = set()
    for seed in range(500):
        accepted.add(TARGETS[name](random.Random(seed), tmp_path))
        if seed >= CASES[name] and accepted == {True, False}:
            return
    pytest.fail("every case came to the same, so they prove little")
