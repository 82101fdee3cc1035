"""The rig's one-bit panels on I2C."""

import pytest

pytestmark = pytest.mark.parametrize("board", ["pico"])

PAINT = """
import board, busdisplay, busio, displayio, i2cdisplaybus, time
i2c = busio.I2C(board.GP21, board.GP20, frequency={hz})
display = busdisplay.BusDisplay(
    i2cdisplaybus.I2CDisplayBus(i2c, device_address={address}), width=128, height=64,
    rotation={rotation}, color_depth=1, grayscale=True, pixels_in_byte_share_row=False,
    data_as_commands=True, single_byte_bounds=True, auto_refresh=False, {controller}
)
bitmap, palette = displayio.Bitmap(128, 64, 2), displayio.Palette(2)
palette[1] = 0xFFFFFF
display.root_group = displayio.Group()
display.root_group.append(displayio.TileGrid(bitmap, pixel_shader=palette))
display.refresh()
display.refresh()
print("ready")
for x, y in (10, 21), (127, 63):
    time.sleep(0.02)
    bitmap[x, y] = 1
    display.refresh()
time.sleep(60)
"""
CONTROLLERS = {
    "ssd1306": r"init_sequence=b'\x20\1\0\xaf\0', set_column_command=0x21, set_row_command=0x22",
    "sh1106": r"init_sequence=b'\x81\1\x21\xaf\0', SH1107_addressing=True, colstart=2",
}


def paint(controller="ssd1306", hz=400_000, address=0x3C, rotation=0):
    return PAINT.format(
        controller=CONTROLLERS[controller], hz=hz, address=address, rotation=rotation
    )


def lit(image):
    return [(x, y) for x in range(128) for y in range(64) if image.getpixel((x, y)) != (0, 0, 0)]


@pytest.mark.parametrize(
    ("controller", "rotation"), [("ssd1306", 0), ("ssd1306", 180), ("sh1106", 0)]
)
def test_the_picture_is_followed_page_by_page(boot_program, controller, rotation):
    source = paint(controller, rotation=rotation)
    rig = boot_program(source, i2c_panel=controller, rotation=rotation)
    rig.run_until("ready")
    (first, before), (second, after) = rig.film(60)
    assert (first[1:], second[1:]) == ((10, 16, 1, 8), (127, 56, 1, 8))
    assert (lit(before), lit(after)) == ([(10, 21)], [(10, 21), (127, 63)])
    assert 0 < rig.panel_ready_ms < rig.writes[0].ms


@pytest.mark.parametrize("hz", [100_000, 400_000])
def test_a_byte_takes_nine_beats_of_the_bus(boot_program, hz):
    rig = boot_program(
        f"""
        import board, busio, time
        i2c = busio.I2C(board.GP21, board.GP20, frequency={hz})
        i2c.try_lock()
        data, began = b"\\x40" + bytes(998), time.monotonic_ns()
        i2c.writeto(0x3C, data)
        print(time.monotonic_ns() - began, "ns")
        """,
        i2c_panel="ssd1306",
    )
    rig.run_until("ns\n")
    assert int(rig.console.split()[0]) == pytest.approx(9000 * 1e9 / hz, rel=0.04)


def test_only_the_panels_address_answers(boot_program):
    rig = boot_program(paint(address=0x3D), i2c_panel="ssd1306")
    rig.run_until("Unable to find I2C Display at 3d", 500)
