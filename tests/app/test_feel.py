"""The sight, sound and lights of each thing that happens in play."""

from typing import NamedTuple

import pytest

from tests.app.helpers import (
    booted,
    hard_drop,
    overhear,
    pause,
    playing,
    set_setting,
    settle,
    start,
    taps,
    wait_until,
)
from tests.app.picture import assert_well_shows, drawn, wall, well
from tests.app.reading import call_outs, counter, words

QUAD = "JJJJ.LLLLL " * 4
SPARE = " #.########"  # under a clear, so that it is not a perfect one
# The pieces, the stack, and the presses before the last hard drop.
FEATS = {
    "single": ("I", "###....###" + SPARE, ""),
    "triple": ("I", "JJJJ.LLLLL " * 3 + SPARE, "b"),
    "four lines": ("I", QUAD + SPARE, "b"),
    "back to back": ("II", QUAD * 2 + SPARE, "b drop b"),
    "T-spin": ("T", "####...... ###...#### ####.#####", "a sonic a"),
    "combo": ("OOOOO", "####..#### " * 10 + SPARE, "drop drop drop drop"),
    "perfect clear": ("I", QUAD, "b"),
    "new level": ("I", "###....###" + SPARE, "nine"),
}


class Show(NamedTuple):
    call_outs: list
    sounds: set
    marks: set  # in the well
    walls: set
    wall_frames: int
    lights: set
    light_frames: int


def watch(sim, frames=36):
    """Look every 50 ms."""
    marks, walls, lights = set(), [], []
    said = call_outs(sim)
    for frame in range(frames):
        marks |= set("".join(well(sim))) if frame < 8 else set()
        walls.append(frozenset(wall(sim)))
        lights.append(tuple(sim.neopixels))
        sim.run(50)
    at_rest, dark = walls[-1], ((0, 0, 0),) * 5
    assert (len(at_rest), lights[-1]) == (1, dark)
    return Show(
        said,
        set(sim.heard),
        marks & set("*|+x"),
        set().union(*walls) - at_rest,
        sum(colours != at_rest for colours in walls),
        {pixel for pixels in lights for pixel in pixels} - set(dark),
        sum(pixels != dark for pixels in lights),
    )


def perform(feat, **settings):
    pieces, rows, presses = FEATS[feat]
    with playing(pieces, rows, **settings) as sim:
        for press in presses.split():
            if press == "sonic":
                sim.tap("down", 1000, 20)
            elif press == "drop":
                hard_drop(sim)
                sim.run(1700 if feat == "back to back" else 300)
            elif press == "nine":
                sim.app.game.lines = 9
            else:
                taps(sim, press)
        sim.heard.clear()
        sim.tap("up", 20, 20)
        show = watch(sim)
        assert call_outs(sim) == []
        assert_well_shows(sim, sim.app.game)
        return show


@pytest.fixture(scope="module")
def shows():
    return {feat: perform(feat) for feat in FEATS}


@pytest.mark.parametrize(
    ("feat", "said", "sound", "mark", "walls"),
    [
        ("single", [], "CLEAR", "*", ""),
        ("four lines", ["TETRIS"], "QUAD", "+", "O white"),
        ("back to back", ["TETRIS", "B-TO-B", "COMBO 1"], "QUAD", "+", "O white"),
        ("T-spin", ["T-SPIN", "DOUBLE"], "SPIN", "x", "T white"),
        ("combo", ["COMBO 4"], "COMBO", "*", "white"),
        ("perfect clear", ["TETRIS", "PERFECT"], "PERFECT", "+", "I J L O S T Z white"),
        ("new level", ["LEVEL\x12"], "LEVEL_UP", "*", "white"),
    ],
)
def test_each_feat_has_its_own_words_sound_sight_and_lights(shows, feat, said, sound, mark, walls):
    show = shows[feat]
    assert (show.call_outs, show.marks - {"|"}) == (said, {mark})
    assert show.walls == set(walls.split())
    assert sound in show.sounds
    alike = {other for other in shows if shows[other].lights == show.lights}
    assert alike in ({feat}, {"back to back", "perfect clear"})  # both earn the rainbow
    assert 0 < max(map(max, show.lights)) < 32


def test_the_show_grows_with_the_feat(shows):
    single, four, again = shows["single"], shows["four lines"], shows["back to back"]
    assert single.wall_frames < four.wall_frames < again.wall_frames
    assert single.light_frames < shows["combo"].light_frames < four.light_frames
    assert four.light_frames < shows["perfect clear"].light_frames


@pytest.mark.parametrize("feat", ["four lines", "T-spin", "combo", "perfect clear", "new level"])
def test_with_flashes_off_a_feat_is_only_named_and_heard(shows, feat):
    show = perform(feat, flashes=0)
    assert (show.marks, show.walls, show.lights) == (set(), set(), set())
    assert (show.call_outs, show.sounds) == (shows[feat].call_outs, shows[feat].sounds)


def test_with_lights_off_only_the_lights_are_missing(shows):
    assert perform("four lines", lights=0) == shows["four lines"]._replace(
        lights=set(), light_frames=0
    )


def test_a_hard_drop_leaves_a_short_trail_and_the_lock_flashes():
    with playing("TO") as sim:
        sim.tap("up", 20, 0)
        assert well(sim) == drawn("""
            ~
            ....|.....
            ...|||....
            ...|||....
            ...|*|....
            ...***....""")
        sim.run(65)
        assert well(sim) == drawn("~ ....T..... ...TTT....")


def test_a_piece_that_locks_by_itself_flashes_with_no_trail():
    with playing("TO", level=20) as sim:
        wait_until(sim, lambda: sim.app.game.pieces)
        sim.run(20)
        assert well(sim) == drawn("~ ....*..... ...***....")
        assert sim.heard == ["LOCK"]


def test_with_flashes_off_a_drop_has_no_trail_or_flash():
    with playing("TO", flashes=0) as sim:
        sim.tap("up", 5, 0)
        assert well(sim) == drawn("~ ....T..... ...TTT....")


def test_a_clear_sweeps_from_the_middle_and_then_the_rows_above_fall():
    with playing("IO", "SS........ JJJ....LLL" + SPARE, ghost=0) as sim:
        sim.tap("up", 5, 0)
        seen = []
        while not sim.app.game.falling:
            seen.append(well(sim)[-2])
            sim.run(16)
        assert list(dict.fromkeys(seen)) == [
            "JJJIIIILLL",
            "JJJI**ILLL",
            "JJJ*..*LLL",
            "JJ*....*LL",
            "J*......*L",
            "*........*",
            "..........",
            "SS........",
        ]


@pytest.mark.parametrize(
    ("button", "sounds"),
    [
        ("left", ["MOVE"]),
        ("a", ["ROTATE"]),
        ("select", ["HOLD"]),
        ("up", ["LOCK", "HARD_DROP"]),
        ("down", []),
    ],
)
def test_each_move_has_its_sound(button, sounds):
    with playing() as sim:
        taps(sim, button)
        assert sim.heard == sounds


@pytest.mark.parametrize(
    ("music", "effects", "idle", "held"), [(0, 3, False, True), (3, 0, True, True), (0, 0, 0, 0)]
)
def test_music_and_effects_reach_the_speaker_unless_turned_off(music, effects, idle, held):
    def sounds_in(action):
        sim.audio.render(sim.now)
        action()
        return any(sim.audio.render(sim.now))

    with booted(listen=True) as sim:
        set_setting(sim, "music", music)
        set_setting(sim, "effects", effects)
        taps(sim, "a")
        sim.run(300)
        assert sounds_in(lambda: sim.run(300)) == idle
        assert sounds_in(lambda: taps(sim, "select")) == held
        pause(sim)
        sim.run(400)
        assert not sounds_in(lambda: sim.run(300))


def test_the_walls_have_another_colour_at_each_level():
    colours = []
    with playing("O" * 9, "####..#### " * 14 + SPARE, flashes=0) as sim:
        for level in range(1, 8):
            assert counter(sim, "LEVEL") == str(level)
            colours += set(wall(sim) + wall(sim, left=True))
            sim.app.game.lines = 10 * level - 1
            hard_drop(sim)
            settle(sim)
    assert colours == ["frame", "S", "L", "T", "I", "Z", "O"]


def pass_some_levels(sim):
    for _ in range(3):
        hard_drop(sim)
        settle(sim)


def start_a_second_round_at_speed(sim):
    rules = sim.app.game.rules
    rules.played += 1790
    sim.run(1500)
    rules.opponent.end(False)
    sim.run(3500)


@pytest.mark.parametrize(
    ("mode", "advance"), [("master", pass_some_levels), ("versus", start_a_second_round_at_speed)]
)
def test_a_pause_does_not_change_the_walls_colour(mode, advance):
    with booted(toml={"TETRIS_MODE": mode}, stride_ms=16) as sim:
        advance(sim)
        before = wall(sim)
        taps(sim, "start start a")
        assert wall(sim) == before


def test_an_attack_is_seen_and_heard_both_ways():
    with booted() as sim:
        heard = overhear(sim)
        start(sim, "versus")
        game = sim.app.game
        game.receive(3)
        sim.run(50)
        assert wall(sim, left=True) == ["back"] * 17 + ["red"] * 3 and "WARNING" in heard
        hard_drop(sim)
        assert [row.count("#") for row in well(sim)[-4:]] == [0, 9, 9, 9]
        assert wall(sim, left=True) == ["back"] * 20 and "GARBAGE" in heard
        game.board.crop(1)
        for x in 0, 1, 2, 3, 6, 7, 8, 9:
            game.board.fill(x, 1)
            game.board.fill(x, 2)
        game.spawn(4)
        hard_drop(sim)
        assert "SENT  1" in words(sim) and "ATTACK" in heard


def test_a_long_combo_is_counted_in_two_digits():
    with playing("O", "####..#### " * 2 + SPARE) as sim:
        sim.app.game.streak = 12
        hard_drop(sim)
        assert call_outs(sim) == ["COMBO12"]


def test_a_mini_t_spin_is_named_as_one():
    with playing("T", ".#########") as sim:
        sim.tap("left", 400)
        sim.tap("down", 1000, 20)
        taps(sim, "a up")
        assert call_outs(sim) == ["T-MINI", "SINGLE"]
