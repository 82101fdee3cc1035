"""A program for the simulator: opens the hardware, draws a box, and notes each button event."""

import time

import displayio
import echo

from hw import ROLES
from hw.clock import ticks_ms
from hw.display.backlight import Backlight
from hw.input.buttons import NOTHING, RELEASED
from hw.setup import keys, panel, wiring

echo.wiring = wiring.load()
echo.display = panel.open_display(echo.wiring)
echo.buttons = keys.open_buttons(echo.wiring)
echo.backlight = Backlight(echo.display)
time.sleep(0.05)  # as the game would, loading
box, white = displayio.Bitmap(8, 4, 1), displayio.Palette(1)
white[0] = 0xFFFFFF
echo.display.root_group = displayio.Group()
echo.display.root_group.append(displayio.TileGrid(box, pixel_shader=white, x=37, y=10))
echo.display.refresh()
echo.backlight.reveal()
while True:
    while (event := echo.buttons.poll(ticks_ms())) != NOTHING:
        name = "+-"[event >= RELEASED] + ROLES[event % RELEASED]
        echo.events.append((name, time.monotonic_ns() // 1_000_000))
    if echo.task:
        task, echo.task = echo.task, None
        task()
    time.sleep(0.001)
