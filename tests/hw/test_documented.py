"""Every board, panel and example in docs/boards.md works, through its real driver."""

import re

import pytest

from hw.boards import BOARDS, PANELS, PRESETS
from hw.setup.advice import KEYS
from tests.hw.rigged import MARK, PICO, board_with, echoing, heard
from tetris_desktop import drive

PAGE = (drive.root() / "docs" / "boards.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```toml\n# (\w+), (\d+x\d+)\n(.*?)```", PAGE, re.DOTALL)
PANEL_ROWS = re.findall(r"^\| `(\w+)` \| `(\d+)x(\d+)` \| (\d+), (\d+) \|", PAGE, re.MULTILINE)
BOARD_ROWS = [
    (name, size)
    for names, size in re.findall(r"^\| [^`|]+ \| (`.*`) \| (\d+x\d+)", PAGE, re.MULTILINE)
    for name in re.findall("`(.*?)`", names)
]
WITH_BUTTONS = [(name, size, "") for name, size in BOARD_ROWS if "feather" not in name]


def test_the_page_leaves_nothing_out():
    assert len(EXAMPLES) == PAGE.count("```toml")
    assert sorted(name for name, _ in BOARD_ROWS) == sorted(BOARDS | PRESETS)
    assert {row[0] for row in PANEL_ROWS} == set(PANELS)
    assert set(re.findall(r"`TETRIS_(\w+)`", PAGE.partition("## The keys")[2])) == set(KEYS)


@pytest.mark.parametrize(("board_id", "size", "settings"), WITH_BUTTONS + EXAMPLES)
def test_it_draws_and_each_button_reports_its_own_role(board_id, size, settings):
    with echoing(board_id, settings) as sim:
        image, labels = sim.image(), sim.echo.wiring.labels
        assert (f"{image.width}x{image.height}", image.getbbox()) == (size, MARK)
        assert {"left", "right", "down", "a"} <= set(labels)
        assert all(len(label) <= 6 and label == label.upper() for label in labels.values())
        for role in labels:
            sim.tap(role, 60, 80)
            assert heard(sim) == f"+{role} -{role}"


@pytest.mark.parametrize(("board_id", "size", "settings"), WITH_BUTTONS + EXAMPLES)
def test_the_game_plays_with_sound_and_no_complaint(board_id, size, settings):
    with board_with(settings + 'TETRIS_MODE = "marathon"', board_id) as sim:
        assert sim.start(), sim.console
        sim.run(300)
        x, before = sim.app.game.x, sim.image()
        sim.tap("left", 60, 200)
        assert (sim.app.game.x, sim.console) == (x - 1, "")
        assert sim.image() != before
        assert any(sim.run(50) or sim.audio.playing for _ in range(10)) is bool(sim.wiring.audio)


@pytest.mark.parametrize("upright", [False, True])
@pytest.mark.parametrize(("panel", "width", "height", "colstart", "rowstart"), PANEL_ROWS)
def test_a_panel_has_its_offsets_either_way_up(panel, width, height, colstart, rowstart, upright):
    size = (int(height), int(width)) if upright else (int(width), int(height))
    with echoing(PICO, f'TETRIS_PANEL = "{panel}"\nTETRIS_SIZE = "{size[0]}x{size[1]}"') as sim:
        core = sim.display._core
        assert (sim.image().size, sim.image().getbbox()) == (size, MARK)
        assert (core.colstart, core.rowstart) == (int(colstart), int(rowstart))
        assert sim.echo.wiring.one_bit is (core.colorspace.depth == 1)
