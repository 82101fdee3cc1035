"""Nothing overlaps or is cut, from 128x64 to 480x320 either way up."""

import random
from itertools import combinations, cycle, product

import pytest

from tests.app.geometry import Area, area, faults
from tests.app.helpers import (
    OLED,
    PICO,
    SIZES,
    SOLO_MODES,
    booted,
    choose,
    open_mode,
    pause,
    playing,
    point_at,
    screen,
    taps,
    to_results,
    unpainted,
)
from tests.app.picture import colour_name, grids
from tests.app.reading import cursor, headings, layers, lines
from tetris_core import modes
from tetris_desktop.sim import Cable

EVERY_SIZE = [
    (width, height)
    for width, height in product(range(64, 481), repeat=2)
    if max(width, height) >= 128 and min(width, height) <= 320
]
SOLD = [(128, 64), (160, 80), (128, 128), (160, 128), (240, 135), (240, 240), (280, 240)]
SOLD += [(320, 170), (320, 172), (320, 240), (480, 320)]
PANELS = sorted({*SOLD, *[size[::-1] for size in SOLD]})
# Previews, whether there is hold, counters, and whether there is a rival.
STAGES = [(5, True, 4, False), (5, True, 4, True), (1, False, 4, False), (5, False, 3, False)]
FEWER_PREVIEWS = list(product(range(5), [True], [4], [False, True]))


@pytest.fixture
def lay_out():
    with booted():
        from tetris_app.play.layout import lay_out
        from tetris_app.ui.text import scale_for

    def on_panel(size, stage):
        try:
            return lay_out((0, 0, *size), scale_for(*size), *stage)
        except ValueError as error:
            pytest.fail(f"{error}, for {stage}")

    return on_panel


def check_stage(layout, size, stage):
    previews, hold, _, rival = stage
    boxes = [layout.well, layout.call_outs, *layout.counters]
    boxes += [layout.next] * bool(previews) + [layout.hold] * hold + [layout.rival] * rival
    assert all(boxes) and layout.counters and layout.previews >= min(previews, 2), (size, stage)
    panel, parts = Area("", 0, 0, *size), [area("", box) for box in boxes]
    assert all(map(panel.holds, parts)), (size, stage)
    assert not any(one.meets(other) for one, other in combinations(parts, 2)), (size, stage)


def test_a_stage_fits_every_size(lay_out):
    """Each size gets one kind of stage, and its neighbours the others."""
    for size in EVERY_SIZE:
        stage = STAGES[(size[0] + 2 * size[1]) % len(STAGES)]
        check_stage(lay_out(size, stage), size, stage)


def test_every_kind_of_stage_fits_the_panels_that_are_sold_and_a_sample(lay_out):
    sizes = PANELS + random.Random(1).sample(EVERY_SIZE, 300)
    for size, stage in product(sizes, STAGES + FEWER_PREVIEWS):
        check_stage(lay_out(size, stage), size, stage)


def test_the_well_takes_most_of_the_height_of_a_panel_on_its_side(lay_out):
    for size in SOLD:
        assert lay_out(size, STAGES[0]).well.height >= 0.78 * size[1], size


def settings_for(size):
    width, height = size
    if sorted(size) == [64, 128]:
        return {**OLED, "TETRIS_ROTATION": 90 * (height > width)}
    return {"TETRIS_PANEL": "hx8357", "TETRIS_SIZE": f"{width}x{height}"}


def with_panel(size):
    return unpainted(PICO, settings_for(size), stride_ms=16)


def look(sim):
    assert not sim.stopped, sim.console
    assert faults(sim) == [], (screen(sim), headings(sim), lines(sim))


def look_at_every_row(sim):
    first = lines(sim), cursor(sim)
    for _ in range(14):
        look(sim)
        taps(sim, "down")
        if cursor(sim) == first[1]:
            return


def tour_the_menus(sim):
    for _ in range(2):  # the title's controls may take turns
        look(sim)
        sim.run(3000)
    taps(sim, "down")
    look_at_every_row(sim)
    choose(sim, "SETTINGS")
    look_at_every_row(sim)
    for page in "HANDLING", "BUTTONS", "DISPLAY", "SOUND":
        choose(sim, page)
        look_at_every_row(sim)
        choose(sim, "BACK")
    choose(sim, "RESET")
    look_at_every_row(sim)
    choose(sim, "KEEP MINE", "CHECK")
    look(sim)
    sim.tap("a", 2100)
    choose(sim, "BACK", "BATTLE", "LINK", "PLAY")
    look(sim)
    Cable(sim)  # to itself, which takes the most words to explain
    sim.run(1200)
    look(sim)
    assert "itself" in " ".join(headings(sim))
    choose(sim, "BACK", "BACK", "BACK")


def tour_a_mode(sim, mode):
    """With a full table of long figures, which the game then tops."""
    rules = modes.choose(mode, {})
    for _ in range(5 if rules.tables else 0):
        sim.app.save.add_record(rules.table(), 0, "WWW", 1, 359_999, 359_999)
    open_mode(sim, mode)
    look(sim)
    if rules.tables:
        choose(sim, "RECORDS")
        look(sim)
        taps(sim, "a")
    choose(sim, "PLAY")
    game = sim.app.game
    game.score, game.lines, game.pieces = 987_654_321, (game.line_goal or 9999) - 1, 99_999
    sim.run(50)
    look(sim)
    pause(sim)
    look(sim)
    choose(sim, "RESTART")
    look(sim)
    choose(sim, "NO", "CONTINUE")
    taps(sim, "a")
    game.end(True)
    sim.run(100)
    look(sim)
    sim.run(1500)
    look(sim)
    to_results(sim)
    look_at_every_row(sim)
    choose(sim, "MENU", "BACK")
    if headings(sim) != ["MENU"]:
        choose(sim, "BACK")


TIGHTEST = [(128, 64), (64, 128), (160, 80), (80, 160), (128, 128), (240, 240)]
OTHERS = [size for size in PANELS if size not in TIGHTEST] + random.Random(2).sample(EVERY_SIZE, 7)


@pytest.mark.parametrize(
    ("size", "some_modes"),
    [(size, SOLO_MODES) for size in TIGHTEST]
    + [(size, [mode]) for size, mode in zip(OTHERS, cycle(SOLO_MODES))],
    ids=lambda value: "x".join(map(str, value)) if type(value) is tuple else value[-1],
)
def test_every_kind_of_screen_fits(size, some_modes):
    with with_panel(size) as sim:
        assert (sim.app.width, sim.app.height) == size
        tour_the_menus(sim)
        for mode in some_modes:
            tour_a_mode(sim, mode)


@pytest.mark.parametrize("size", [(128, 64), (64, 128), (80, 160)], ids=str)
def test_every_value_of_every_option_fits_the_smallest_panels(size):
    pages = {
        "SETTINGS,HANDLING": {"DELAY": 15, "REPEAT": 10, "SOFT DROP": 5, "GUARD": 6},
        "BACK,SOUND": {"TUNE": 6},
        "BACK,BACK,PRACTICE,PUZZLE": {"PUZZLE": 40},
        "BACK,BACK,MARATHON": {"LINES": 2},
        "BACK,ARCADE,MASTER": {"RULES": 2},
        "BACK,CLASSIC": {"TYPE": 2},
    }
    with with_panel(size) as sim:
        for path, rows in pages.items():
            choose(sim, *path.split(","))
            for row, values in rows.items():
                point_at(sim, row)
                for _ in range(values):
                    taps(sim, "right")
                    look(sim)


@pytest.mark.parametrize(
    ("x", "y", "fault"), [(140, 118, "is cut"), (20, 60, "covers"), (20, 113, "is astride")]
)
def test_a_line_out_of_place_is_noticed(x, y, fault):
    with booted() as sim:
        assert faults(sim) == []
        footer = next(layer.source for layer in layers(sim) if "Menu" in (layer.text or ""))
        footer.x, footer.y = x, y
        assert fault in " ".join(faults(sim))


@pytest.mark.parametrize("size", [(128, 128), (240, 240)], ids=str)
def test_hold_and_next_have_whole_frames(size):
    with playing("IIIIIII", "", *SIZES[size]) as sim:
        taps(sim, "select")
        pixels, boxes = sim.image().load(), grids(sim, 8)
        assert len(boxes) == 2
        for box in boxes:
            x, y, right, bottom = area("", box)[1:]
            outwards = [
                [(x - step, y) for step in range(1, 13) if step <= x],
                [(at, y) for at in range(right, min(right + 12, size[0]))],
                [(x, y - step) for step in range(1, 7)],
                [(x, bottom + step) for step in range(6)],
            ]
            for path in outwards:
                beyond = [colour_name(pixels[at]) for at in path]
                assert list(dict.fromkeys(beyond))[:2] == ["well", "frame"]


def test_on_240x240_nothing_touches_a_side_and_the_corner_is_used():
    with playing("T", "", *SIZES[240, 240]) as sim:
        image = sim.image()
        for side in (0, 0, 2, 240), (238, 0, 240, 240):
            assert [colour_name(colour) for _, colour in image.crop(side).getcolors()] == ["back"]
        texts = [layer for layer in layers(sim) if layer.text and layer.x > 120]
        assert max(layer.y + layer.height for layer in texts) > 216
