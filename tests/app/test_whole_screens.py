"""A few whole screens, pixel for pixel, against the pictures in pictures/.

A picture has a letter for each pixel, and under it the colour of each letter. When a screen is
meant to change, look at the PNG that the failure names, and copy the text beside it over the old.
"""

from pathlib import Path
from string import ascii_letters

import pytest

from tests.app.helpers import OLED, PICO, booted, choose, playing, taps

PICTURES = Path(__file__).parent / "pictures"
STACK = "SS.......Z JSS.OO..ZZ JJJ.OOLLZ. #.########"


def written_out(image):
    """The commonest colours get the faintest signs."""
    colours = [colour for _, colour in sorted(image.getcolors(), reverse=True)]
    signs = dict(zip(colours, ".:-+#" + ascii_letters if colours[2:] else ".#", strict=False))
    pixels = image.load()
    rows = ["".join(signs[pixels[x, y]] for x in range(image.width)) for y in range(image.height)]
    key = [f"{sign} {bytes(colour).hex()}" for colour, sign in signs.items()]
    return "\n".join([*rows, "", *key, ""])


def play(board, toml=None):
    with playing("LTISZOJL", STACK, board, toml) as sim:
        taps(sim, "a left")
        sim.tap("a" if board == PICO else "select", 450, 50)  # hold
        return sim.image()


def sprint_page():
    with booted("pygamer") as sim:
        choose(sim, "SPRINT", "LINES")
        return sim.image()


SCREENS = {
    "play-160x128": lambda: play("pygamer"),
    "play-128x64": lambda: play(PICO, OLED),
    "sprint-160x128": sprint_page,
}


@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_is_as_written_out(name, tmp_path):
    image, seen = SCREENS[name](), tmp_path / f"{name}.txt"
    seen.write_text(written_out(image), encoding="ascii")
    image.save(seen.with_suffix(".png"))
    same = seen.read_text("ascii") == (PICTURES / seen.name).read_text("ascii")
    assert same, f"see {seen.with_suffix('.png')}"
