from collections import Counter

import pytest

from tests.core.helpers import name
from tetris_core import Game
from tetris_core.classic import Classic
from tetris_core.dealer import Random


def dealt(game, count):
    return name(game.kind) + "".join(name(game.dealer.deal()) for _ in range(count - 1))


def chi_squared(counts, cells):
    expected = sum(counts.values()) / cells
    assert len(counts) == cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_each_bag_holds_all_seven():
    pieces = dealt(Game(5), 700)
    assert {"".join(sorted(pieces[i : i + 7])) for i in range(0, 700, 7)} == {"IJLOSTZ"}


def test_named_pieces_come_first_and_leave_the_bags_whole():
    assert dealt(Game(5, pieces="TTTTTTIO"), 22) == "TTTTTTIO" + dealt(Game(5), 14)


def test_the_previews_are_the_next_pieces():
    game = Game(9)
    assert "".join(name(game.preview(i)) for i in range(5)) == dealt(game, 6)[1:]


def test_the_shuffle_is_uniform():
    pieces = dealt(Game(1), 7 * 10_000)
    openings = Counter(pieces[i : i + 3] for i in range(0, len(pieces), 7))
    endings = Counter(pieces[i + 4 : i + 7] for i in range(0, len(pieces), 7))
    # 209 degrees of freedom: a fair shuffle passes 278 once in a thousand times.
    assert max(chi_squared(openings, 210), chi_squared(endings, 210)) < 278


@pytest.mark.parametrize("step", [1, -1, 1 << 16, 1 << 48, 1 << 64])
def test_neighbouring_seeds_are_unrelated(step):
    firsts = [Random(i * step).below(7) for i in range(1500)]
    # 48 degrees of freedom: unrelated pairs pass 84 once in a thousand times.
    assert chi_squared(Counter(zip(firsts, firsts[1:], strict=False)), 49) < 84


def test_negative_and_huge_seeds_give_games_of_their_own():
    seeds = [0, 1, -1, 2**30, 2**32, 2**64, -(2**64), 2**64 + 1, 10**100]
    assert len({dealt(Game(seed), 21) for seed in seeds}) == len(seeds)


def test_the_classic_randomiser_repeats_as_the_console_does():
    pieces = dealt(Classic(1), 100_000)
    pairs = Counter(zip(pieces, pieces[1:], strict=False))
    for piece in "IJLOSTZ":
        chance = 1 / 16 if piece in "OS" else 1 / 32
        assert pairs[piece, piece] / pieces.count(piece) == pytest.approx(chance, abs=0.006)
