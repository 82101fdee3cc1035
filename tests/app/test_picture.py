"""What the panel shows in play, written out. picture.py has the key."""

import pytest

from tests.app.helpers import (
    OLED,
    PICO,
    SIZES,
    booted,
    hard_drop,
    overhear,
    pause,
    playing,
    settle,
    start,
    taps,
    wait_until,
)
from tests.app.picture import (
    assert_looks_like,
    assert_well_shows,
    drawn,
    grids,
    looks,
    previews,
    small_pieces,
    well,
)
from tests.app.reading import counter, words

TALL = "SZSZ.ZSZSZ ZSZS.SZSZ. " + "JJJJ.LLLLL " * 3


def test_a_move_a_turn_a_hold_and_a_drop():
    with playing("TLISZOJ", "##.###.###") as sim:
        taps(sim, "left left a")
        assert well(sim) == drawn("""
            ..T.......
            ..TT......
            ..T.......
            ~
            ..:.......
            ..::......
            ##:###.###""")
        assert previews(sim) == [" ", "LISZO"]
        hard_drop(sim)
        taps(sim, "select")
        assert well(sim) == drawn("""
            ..........
            ...IIII...
            ~
            ..T::::...
            ..TT......
            ##T###.###""")
        assert (previews(sim)[0], previews(sim)[1][:4]) == ("#", "SZOJ")  # grey: no second hold
        assert counter(sim, "SCORE") == "36"
        hard_drop(sim)
        assert previews(sim)[0] == "L"


def test_each_preview_has_its_shape_and_is_centred():
    with playing("OTIO", previews=3) as sim:
        box = max(grids(sim, 8), key=lambda layer: layer.height)
        assert small_pieces(sim, box) == """
            ...TT...
            ...TT...
            .TTTTTT.
            .TTTTTT.
            ........
            ........
            IIIIIIII
            IIIIIIII
            ........
            ........
            ..OOOO..
            ..OOOO..
            ..OOOO..
            ..OOOO..""".split()  # fmt: skip


def clear_three_and_leave_two_rows(sim):
    taps(sim, "a left")
    hard_drop(sim)
    settle(sim)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_panel_follows_a_clear_on_every_size(size):
    with playing("ITOLJSZ", TALL, *SIZES[size]) as sim:
        assert sim.image().size == size
        clear_three_and_leave_two_rows(sim)
        assert well(sim) == drawn("""
            ....T.....
            ...TTT....
            ~
            ....:.....
            ...:::....
            SZSZ.ZSZSZ
            ZSZSISZSZ.""")
        assert previews(sim)[1].startswith("OLJ")
        assert counter(sim, "SCORE") == str(sim.app.game.score) > "500"


@pytest.mark.parametrize(
    ("board", "toml", "theme", "stack"),
    [
        ("pybadge", {}, 1, "SZSZ.ZSZSZ ZSZSISZSZ."),
        ("pybadge", {}, 2, "TTTT.TTTTT TTTTTTTTT."),
        (PICO, OLED, 0, "####.##### #########."),
        (PICO, {**OLED, "TETRIS_ROTATION": 90}, 0, "####.##### #########."),
        ("adafruit_macropad_rp2040", {}, 0, "####.##### #########."),
    ],
    ids=["pattern", "lcd", "oled", "upright oled", "macropad"],
)
def test_the_stack_piece_and_ghost_are_told_apart_in_every_look(board, toml, theme, stack):
    with playing("ITO", TALL, board, toml, theme=theme) as sim:
        clear_three_and_leave_two_rows(sim)
        assert_looks_like(sim, "....T..... ...TTT.... ~ ....:..... ...:::.... " + stack)


def test_on_one_bit_the_piece_is_solid_the_stack_is_dots_and_the_ghost_is_faint():
    with playing("T", "IOTSZJL#..", PICO, OLED) as sim:
        lit = [look.count(255) // 3 for look in looks(sim)]
        assert (lit[14], lit[200:208], lit[194], lit[100]) == (9, [4] * 8, 1, 0)


def test_without_ghost_and_with_two_previews():
    with playing("TIOL", ghost=0, previews=2) as sim:
        taps(sim, "left select")
        assert well(sim) == drawn(".......... ...IIII... ~")
        assert previews(sim) == ["#", "OL"]


def test_with_no_previews_there_is_no_box_for_them():
    with playing(previews=0) as sim:
        assert (previews(sim), "NEXT" in words(sim)) == ([" "], False)


def test_classic_shows_one_preview_and_no_hold_or_ghost():
    with booted(toml={"TETRIS_MODE": "classic"}) as sim:
        assert [len(box) for box in previews(sim)] == [1]
        assert "HOLD" not in words(sim) and ":" not in "".join(well(sim))


def test_the_countdown_writes_three_two_one_and_leaves_the_well_as_it_was():
    with playing("O", "##.#######") as sim:
        before = well(sim)
        pause(sim)
        taps(sim, "a")
        numerals = []
        for _ in range(3):
            numerals.append([row[4:7] for row in well(sim)[5:10]])
            sim.run(500)
        assert [" ".join(row) for row in zip(*numerals, strict=True)] == [
            "*** *** .*.",
            "..* ..* **.",
            "*** *** .*.",
            "..* *.. .*.",
            "*** *** ***",
        ]
        assert (well(sim), sim.heard) == (before, ["SELECT"] + ["COUNT"] * 3)


def test_a_lost_stack_turns_grey():
    with playing("O" * 12, "IIIIIIIII. " * 18) as sim:
        hard_drop(sim)
        hard_drop(sim)
        sim.run(750)
        assert well(sim)[:4] == ["////##////", "....##....", "....##....", "#########."]
        assert set(well(sim)[4:]) == {"#########."}


def test_trainer_takes_a_wasteful_placement_back_and_marks_its_place():
    with booted() as sim:
        start(sim, "trainer")
        sim.app.game.spawn(4)
        heard = overhear(sim)
        taps(sim, "left left left left up")
        assert heard[-1] == "FAULT"
        assert well(sim) == drawn(".......... ....OO.... ....OO.... ~ oo..::.... oo..::....")
        assert {"TRY", "\x1a"} <= set(words(sim))
        sim.tap("left", 400)
        hard_drop(sim)
        assert [row[:2] for row in well(sim)[-3:]] == ["..", "OO", "OO"]
        assert "TRY" not in words(sim) and counter(sim, "RUN") == "1"


def test_trainers_mark_goes_when_its_piece_is_held():
    with booted() as sim:
        start(sim, "trainer")
        sim.app.game.spawn(4)
        taps(sim, "left left left left up")
        assert well(sim)[-1] == "oo..::...."
        taps(sim, "select")
        assert sim.app.game.kind != 4
        assert "o" not in "".join(well(sim))


def test_the_rivals_well_is_live_beside_the_players():
    with booted("ugame22", {"TETRIS_MODE": "versus"}, stride_ms=16) as sim:
        rival = sim.app.game.rules.opponent
        wait_until(sim, lambda: rival.pieces == 3 and rival.falling, 20_000, 50)
        sim.run(40)
        assert_well_shows(sim, rival, rival=True)
        assert_well_shows(sim, sim.app.game)


@pytest.mark.parametrize("change", [lambda game: game.board.fill(9, 0), lambda game: game.shift(1)])
def test_a_change_that_was_not_drawn_is_noticed(change):
    with playing() as sim:
        assert_well_shows(sim, sim.app.game)
        change(sim.app.game)
        with pytest.raises(AssertionError):
            assert_well_shows(sim, sim.app.game)
