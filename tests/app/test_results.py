"""From the end of a game to the next try."""

import pytest

from tests.app.helpers import (
    OLED,
    PICO,
    choose,
    hard_drop,
    lose,
    open_mode,
    restart,
    screen,
    start,
    taps,
    to_results,
    top_out,
    unpainted,
    wait_until,
)
from tests.app.reading import cursor, headings, lines, words

TICK = "\x1e"


def test_retry_is_one_press_from_the_results_and_starts_at_once_with_the_same_choices():
    with unpainted(PICO) as sim:
        start(sim, "dig", "ROWS")
        lose(sim)
        sim.tap("rotate", 20, 0)
        game = sim.app.game
        assert (sim.app.playing, game.mode, game.pieces, game.board.height) == (True, "dig", 0, 18)


@pytest.mark.parametrize("button", ["a", "b", "start", "up", "left"])
def test_any_button_skips_the_ending_and_does_nothing_else(button):
    with unpainted(toml={"TETRIS_MODE": "sprint"}) as sim:
        top_out(sim)
        sim.run(300)
        assert screen(sim) == "play"
        sim.tap(button, 40, 20)
        assert (screen(sim), cursor(sim)) == ("results", "RETRY")


@pytest.mark.parametrize("mode", ["marathon", "sprint"])
def test_the_last_frantic_presses_of_a_lost_game_skip_nothing(mode):
    with unpainted(toml={"TETRIS_MODE": mode}) as sim:
        lost = sim.app.game
        top_out(sim)
        taps(sim, "up a left a b a right up a start a a")
        assert (screen(sim), sim.app.game is lost) == ("play", True)
        sim.run(500)
        if mode == "marathon":
            assert (screen(sim), words(sim)[:2]) == ("initials", ["A A A", "\x12 - -"])
        else:
            assert (screen(sim), cursor(sim)) == ("results", "RETRY")


def test_a_player_who_keeps_pressing_a_to_skip_the_ending_gets_past_it():
    with unpainted(toml={"TETRIS_MODE": "sprint"}) as sim:
        lost = sim.app.game
        top_out(sim)
        for _ in range(12):
            sim.tap("a", 80, 220)
        assert sim.app.game is not lost


def win_a_race(sim, ticks, pieces):
    """Clear the last line, as the last of so many pieces, at this time."""
    game = sim.app.game
    game.board.crop(0)
    for x in 0, 1, 2, 7, 8, 9:
        game.board.fill(x, 0)
    game.spawn(1)
    game.lines, game.garbage = game.line_goal and game.line_goal - 1, game.garbage and 1
    hard_drop_at = game.ticks + 1
    wait_until(sim, lambda: game.ticks == hard_drop_at, step_ms=1)
    game.ticks, game.pieces = ticks, pieces - 1
    hard_drop(sim)
    assert game.won
    to_results(sim)


@pytest.mark.parametrize(("mode", "table"), [("sprint", 1), ("dig", 3)])
def test_the_fastest_race_ranks_first_and_the_results_say_how_far_off_it_was(mode, table):
    with unpainted(toml={"TETRIS_MODE": mode}) as sim:
        seen = []
        for ticks in 3600, 3750, 3000:
            win_a_race(sim, ticks, 100)
            shown = [line for line in lines(sim) if line.startswith(("TIME", "VS", "PIECES/"))]
            seen.append(", ".join(headings(sim) + shown + lines(sim)[-1:]))
            taps(sim, "a")
        assert seen == [
            "NEW BEST, TIME 1:00.00, PIECES/SEC 1.66, Record! Place 1 of 5",
            "COMPLETE, TIME 1:02.50, VS BEST +0:02.50, PIECES/SEC 1.60, Record! Place 2 of 5",
            "NEW BEST, TIME 0:50.00, VS BEST -0:10.00, PIECES/SEC 2.00, Record! Place 1 of 5",
        ]
        restart(sim)
        assert [record[1:] for record in sim.app.save.records(table)] == [
            (3000, 200, 100),
            (3600, 166, 100),
            (3750, 160, 100),
        ]


def test_the_results_of_a_score_say_how_far_short_of_the_best_it_fell():
    with unpainted() as sim:
        sim.app.save.add_record(0, 0, "ABC", 1000)
        taps(sim, "a left right")
        lose(sim)
        game = sim.app.game
        assert lines(sim)[:4] == [
            f"SCORE {game.score}",
            f"VS BEST -{1000 - game.score}",
            "LINES 0",
            f"PIECES {game.pieces}",
        ]
        assert "EXTRA PRESSES 2" in every_line(sim)


def test_a_lost_race_shows_the_best_time_and_claims_no_lead_on_it():
    with unpainted() as sim:
        sim.app.save.add_record(1, 0, "ABC", 3600)
        start(sim, "sprint")
        lose(sim)
        assert lines(sim)[1] == "BEST 1:00.00"


def every_line(sim):
    seen = set()
    for _ in range(10):
        seen.update(lines(sim))
        taps(sim, "down")
    return seen


def test_on_a_small_panel_every_figure_can_be_scrolled_to():
    with unpainted(PICO, {**OLED, "TETRIS_MODE": "marathon"}) as sim:
        lose(sim)
        assert cursor(sim) == "RETRY"
        assert {"LINES 0", "TETRISES 0", "T-SPINS 0", "EXTRA PRESSES 0"} <= every_line(sim)


def solve_the_first_puzzle(sim):
    sim.tap("left", 400)
    hard_drop(sim)
    to_results(sim)


def test_a_solved_puzzle_is_ticked_for_good_and_one_press_goes_to_the_next():
    with unpainted(PICO) as sim:
        start(sim, "puzzle")
        solve_the_first_puzzle(sim)
        assert (headings(sim), cursor(sim)) == (["SOLVED"], "NEXT")
        taps(sim, "a")
        assert sim.app.game.rules.choices == {"number": 2}
        restart(sim)
        assert [sim.app.save.solved(number) for number in (1, 2)] == [True, False]
        open_mode(sim, "puzzle")
        ticked = set()
        for _ in range(40):
            ticked.update(line for line in lines(sim) if TICK in line)
            choose(sim, "PUZZLE")
        assert ticked == {"PUZZLE 1" + TICK}


def test_after_a_power_cycle_one_press_goes_on_to_the_puzzle_after_the_solved_one():
    with unpainted() as sim:
        start(sim, "puzzle")
        solve_the_first_puzzle(sim)
        restart(sim)
        taps(sim, "a")
        assert sim.app.game.rules.choices == {"number": 2}


def test_a_missed_puzzle_is_soon_ready_for_another_try():
    with unpainted(toml={"TETRIS_MODE": "puzzle"}) as sim:
        top_out(sim)
        sim.run(400)
        assert (headings(sim), cursor(sim), sim.nvm_writes) == (["MISSED"], "RETRY", 0)


def test_a_match_shows_both_sides_rates_and_the_strongest_rival_beaten_ranks_first():
    with unpainted(PICO, stride_ms=16) as sim:
        sim.app.save.add_record(21, 0, "ABC", 1, 60, 1)  # level 1, beaten in a second
        start(sim, "versus", "RIVAL", "FIRST TO", "FIRST TO")
        game, rival = sim.app.game, sim.app.game.rules.opponent
        game.ticks, game.pieces, rival.pieces = 3590, 90, 45
        game.rules.played = 3590
        game.attack, rival.attack = 30, 12
        rival.end(False)
        to_results(sim)
        assert headings(sim) == ["NEW BEST"]
        assert every_line(sim) >= {
            *("RIVAL 2", "VS BEST +1", "ROUNDS 1-0"),
            *("ATTACK/MIN 30", "RIVAL ATK/MIN 12", "PIECES/SEC 1.50", "RIVAL PCS/SEC 0.75"),
        }


def test_the_menus_open_at_the_mode_that_was_last_played():
    with unpainted(toml={"TETRIS_MODE": "dig"}) as sim:
        lose(sim)
        choose(sim, "MENU")
        assert headings(sim)[0] == "DIG"
        taps(sim, "b b b down")
        assert (screen(sim), cursor(sim)) == ("main_menu", "CHALLENGE")
