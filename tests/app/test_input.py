"""Faults that players have met in other games, each driven through the simulated pins."""

import pytest

from tests.app.helpers import (
    NEVER,
    PICO,
    booted,
    lose,
    pause,
    playing,
    settle,
    taps,
)
from tests.app.picture import well


@pytest.mark.parametrize("bounce_ms", [1, 3, 5, 7])
def test_a_bouncing_hard_drop_drops_one_piece(bounce_ms):
    with playing() as sim:
        for drops in range(1, 6):
            sim.tap("up", hold_ms=150, then_ms=150, bounce_ms=bounce_ms)
            assert sim.app.game.pieces == drops


@pytest.mark.parametrize("board", ["pybadge", "pygamer", PICO, "pi-bonnet"])
def test_every_30_ms_tap_moves_once(board):
    with playing(board=board) as sim:
        for count in range(30):
            sim.tap("right" if count % 2 else "left", 30, 95, 0 if board == "pygamer" else 3)
            assert sim.app.game.x == (3 if count % 2 else 2)


def test_a_contact_that_drops_out_while_held_is_still_one_press():
    with playing() as sim:
        sim.tap("a", hold_ms=60, then_ms=4)
        sim.tap("a")
        assert sim.app.game.shape % 4 == 1


@pytest.mark.parametrize("first", ["up", "right"])
def test_presses_within_one_frame_act_in_order(first):
    with playing("OO") as sim:
        sim.down(first)
        sim.run(2)
        sim.down("right" if first == "up" else "up")
        sim.run(130)
        landed, following = (4, 5) if first == "up" else (5, 4)
        assert (sim.app.game.board.rows[0], sim.app.game.x) == (3 << landed, following)


def wait_for_spawn_after_own_lock(sim):
    while not (sim.app.game.pieces and sim.app.game.falling):
        sim.run(5)


@pytest.mark.parametrize(("guard", "wait_ms", "pieces"), [(150, 90, 1), (150, 170, 2), (0, 0, 2)])
def test_a_drop_just_after_a_piece_locked_by_itself_is_ignored(guard, wait_ms, pieces):
    with playing(level=20, guard=guard) as sim:
        wait_for_spawn_after_own_lock(sim)
        sim.run(wait_ms)
        sim.tap("up")
        assert sim.app.game.pieces == pieces


def test_the_guard_does_not_slow_deliberate_drops():
    with playing(guard=500) as sim:
        for _ in range(5):
            sim.tap("up", hold_ms=50, then_ms=60)
        assert sim.app.game.pieces == 5


def test_a_soft_drop_still_held_leaves_the_next_piece_alone():
    with playing() as sim:
        sim.down("down")
        wait_for_spawn_after_own_lock(sim)
        sim.run(2500)
        assert (sim.app.game.pieces, sim.app.game.y) == (1, 17)


def test_right_wins_while_down_and_then_left_repeats_again():
    with playing() as sim:
        sim.down("left")
        sim.run(400)
        sim.tap("right", hold_ms=100, then_ms=20)
        assert sim.app.game.x == 1
        sim.run(200)
        assert sim.app.game.x == 0


@pytest.mark.parametrize("gap_ms", [30, 120])
def test_rolling_from_left_to_right_repeats_and_does_not_pause(gap_ms):
    with playing(board=PICO) as sim:
        sim.down("left")
        sim.run(gap_ms)
        sim.down("right")
        sim.run(60)
        sim.up("left")
        sim.run(500)
        assert (sim.app.screen.name, sim.app.game.x) == ("play", 7)


def test_start_after_game_over_does_not_revive_the_lost_game():
    with playing() as sim:
        lost = sim.app.game
        lose(sim)
        taps(sim, "start")
        assert lost.over
        assert sim.app.game is not lost
        assert (sim.app.playing, sim.app.game.board.height) == (True, 0)


@pytest.mark.parametrize(
    ("delay", "interval", "xs"),
    [
        (167, 33, {160: 4, 175: 5, 195: 5, 208: 6}),
        (500, 250, {490: 4, 510: 5, 740: 5, 760: 6}),
        (100, 0, {95: 4, 108: 7}),
        (NEVER, 33, {2000: 4}),
    ],
)
def test_repeats_follow_the_settings(delay, interval, xs):
    with playing(delay=delay, interval=interval) as sim:
        sim.down("right")
        start = sim.now
        for ms, x in xs.items():
            sim.run(start + ms - sim.now)
            assert sim.app.game.x == x, ms


def test_a_held_direction_keeps_its_charge_between_pieces():
    with playing("OO") as sim:
        sim.down("right")
        sim.run(400)
        sim.tap("up", 30, 230)
        assert (sim.app.game.pieces, sim.app.game.x) == (1, 8)


def test_a_turn_and_a_hold_between_pieces_apply_to_the_next():
    with playing("OIT") as sim:
        for button in "up", "select", "a":
            sim.tap(button, 15, 10)
        sim.run(100)
        game = sim.app.game
        assert (game.held, game.kind, game.shape % 4) == (1, 6, 1)


def test_with_hard_drop_off_neither_up_nor_a_double_tap_drops():
    for board, buttons in ("pybadge", ["up"]), (PICO, ["drop", "drop"]):
        with playing(board=board, hard_drop=0) as sim:
            for button in buttons:
                sim.tap(button)
            assert sim.app.game.pieces == 0


@pytest.mark.parametrize(
    ("tap_ms", "gap_ms", "between", "drops"),
    [(60, 60, "", 1), (140, 140, "", 1), (170, 60, "", 0), (60, 170, "", 0), (30, 20, "left", 0)],
)
def test_on_four_buttons_a_double_tap_hard_drops(tap_ms, gap_ms, between, drops):
    with playing(board=PICO) as sim:
        sim.tap("drop", tap_ms, gap_ms)
        if between:
            sim.tap(between, 20, 20)
        sim.tap("drop")
        assert sim.app.game.pieces == drops


@pytest.mark.parametrize(("ms", "held"), [(380, 0), (420, 6)])
def test_on_four_buttons_a_long_rotate_holds(ms, held):
    with playing("TI", board=PICO) as sim:
        sim.tap("rotate", ms)
        assert sim.app.game.held == held


def test_a_rotate_held_through_a_drop_does_not_hold_the_next_piece():
    with playing(board=PICO) as sim:
        sim.down("rotate")
        sim.run(20)
        sim.tap("drop")
        sim.tap("drop", then_ms=600)
        assert (sim.app.game.pieces, sim.app.game.held) == (1, 0)


@pytest.mark.parametrize("mode", ["marathon", "classic"])
def test_on_four_buttons_left_and_right_pause_without_moving_the_piece(mode):
    with booted(PICO, {"TETRIS_MODE": mode}) as sim:
        x = sim.app.game.x
        pause(sim)
        assert sim.app.game.x == x


def test_on_a_cross_pad_without_start_a_and_b_pause():
    toml = {"TETRIS_BUTTON_UP": "GP6", "TETRIS_BUTTON_B": "GP7"}
    with playing(board=PICO, toml=toml) as sim:
        sim.down("a")
        sim.run(30)
        sim.down("b")
        sim.run(500)
        assert (sim.app.screen.name, sim.app.game.shape % 4, sim.app.game.held) == ("pause", 0, 0)


def test_presses_beyond_the_fewest_are_counted():
    with playing("OO") as sim:
        taps(sim, "left right left up")
        assert sim.app.game.faults == 2


def test_a_contact_that_closes_again_as_it_is_let_go_drops_one_piece():
    with playing() as sim:
        sim.tap("up", 100, 10)
        sim.tap("up", 10, 300)
        assert sim.app.game.pieces == 1


@pytest.mark.parametrize("gap", [8, 9, 10, 11])
def test_a_held_direction_enters_a_gap_that_the_piece_passes_between_two_repeats(gap):
    rows = " ".join("." * 10 if y == gap else "..#......." for y in range(21, -1, -1))
    with playing("I", rows, level=13) as sim:
        sim.tap("left", 400, 0)
        assert sim.app.game.x < 3


def test_a_turn_that_is_held_turns_each_new_piece_in_master_alone():
    for mode, turns in ("master", 1), ("marathon", 0):
        with booted(toml={"TETRIS_MODE": mode}) as sim:
            sim.down("a")
            taps(sim, "up")
            settle(sim)
            assert (sim.app.game.pieces, sim.app.game.shape % 4) == (1, turns)


@pytest.mark.parametrize(("factor", "rows"), [(5, 2), (20, 10), (2400, 19)])
def test_soft_drop_follows_its_setting(factor, rows):
    with playing(soft_drop=factor) as sim:
        sim.tap("down", 490, 20)
        assert 19 - sim.app.game.y == pytest.approx(rows, abs=1)


def test_classic_has_no_hold_or_hard_drop_and_misses_no_short_tap():
    with booted(toml={"TETRIS_MODE": "classic"}) as sim:
        game = sim.app.game
        kind, x = game.kind, game.x
        taps(sim, "select up")
        for _ in range(3):
            sim.tap("left", 5, 50)
        assert (game.kind, game.pieces, game.x) == (kind, 0, x - 3)


@pytest.mark.parametrize(
    ("mode", "turned", "turned_back"),
    [("marathon", "T. TT T.", ".T TT .T"), ("classic", ".T TT .T", "T. TT T.")],
)
def test_a_turns_clockwise_and_b_the_other_way(mode, turned, turned_back):
    """The T begins pointing up, and in Classic down."""

    def piece():
        rows = [row for row in well(sim) if "T" in row]
        left = min(row.index("T") for row in rows)
        return " ".join(row[left : left + 2] for row in rows)

    with booted(toml={"TETRIS_MODE": mode, "TETRIS_SEED": 61}) as sim:
        taps(sim, "a")
        assert piece() == turned
        taps(sim, "a a a b")
        assert piece() == turned_back
