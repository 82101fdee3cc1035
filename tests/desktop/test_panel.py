"""The panel decoder."""

import struct

import pytest

from tetris_desktop.panel import Panel

RED, BLUE = b"\xf8\x00", b"\x00\x1f"


def send(panel, columns, rows, pixels, chunk=1000):
    bounds = (struct.pack(">HH", *span) for span in (columns, rows))
    for command, data in zip(b"\x2a\x2b\x2c", (*bounds, pixels), strict=True):
        panel.write(bytes([command]), False)
        for start in range(0, len(data), chunk):
            panel.write(data[start : start + chunk], True)


@pytest.mark.parametrize("chunk", [1, 3, 1000])
def test_pixels_fill_their_window_however_the_bytes_are_split(chunk):
    panel = Panel(8, 8, colstart=2, rowstart=300)
    send(panel, (3, 4), (305, 305), RED + BLUE, chunk)
    image = panel.image()
    assert (image.getpixel((1, 5)), image.getpixel((2, 5))) == ((255, 0, 0), (0, 0, 255))
    assert (image.getbbox(), panel.pixels) == ((1, 5, 3, 6), 2)


@pytest.mark.parametrize(
    ("rotation", "window"),
    [(0, (0, 0, 2, 1)), (90, (0, 4, 1, 2)), (180, (6, 5, 2, 1)), (270, (7, 0, 1, 2))],
)
def test_the_picture_and_the_window_are_as_the_player_sees_them(rotation, window):
    panel, windows = Panel(8, 6, rotation), []
    panel.on_window = lambda *box: windows.append(box)
    send(panel, (0, 1), (0, 0), RED * 2)
    x, y, width, height = window
    assert (windows, panel.image().getbbox()) == ([window], (x, y, x + width, y + height))


def test_the_latest_of_overlapping_windows_shows():
    panel = Panel(8, 8)
    send(panel, (0, 0), (0, 0), RED)
    send(panel, (0, 1), (0, 0), BLUE * 2)
    send(panel, (0, 0), (0, 0), RED)
    assert [panel.image().getpixel((x, 0)) for x in (0, 1)] == [(255, 0, 0), (0, 0, 255)]


def test_a_window_off_the_glass_is_an_error():
    with pytest.raises(ValueError, match="lie off a panel of 8 by 8"):
        send(Panel(8, 8, colstart=2), (0, 0), (0, 0), RED)
