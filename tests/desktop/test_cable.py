"""The link cable, through hw/cable.py and the simulator's UART."""

from importlib import import_module

import pytest
import serial

from tests.hw.rigged import PICO, board_with, echoing
from tetris_desktop.sim import Cable, Simulator


def open_end(sim):
    sim.run(0)
    cable = import_module("hw.cable").Cable()
    cable.open(sim.echo.wiring)
    return cable


def arrived(end):
    buffer = bytearray(400)
    return bytes(buffer[: end.readinto(buffer)])


def test_two_boards_run_together_and_hear_each_other_unless_the_cable_is_bad():
    with echoing("pygamer") as one, echoing(PICO) as other:
        near, far = open_end(one), open_end(other)
        cable, lead = Cable(one, other), other.now - one.now
        one.tap("a")
        assert (other.now - one.now, other.echo.events) == (lead, [])
        near.write(b"hello", 4)
        far.write(b"back", 4)
        assert (arrived(far), arrived(near), arrived(near)) == (b"hell", b"back", b"")
        cable.pull()
        near.write(b"gone", 4)
        cable.plug()
        cable.lose(1)
        cable.damage(1)
        near.write(b"abcd", 4)
        cable.noise = bytes.upper
        near.write(b"e", 1)
        assert arrived(far) == b"rcdE"


def test_two_games_each_have_their_own_app_and_the_first_may_close_first():
    one, other = Simulator("pybadge"), Simulator("ugame22")
    with other:
        with one:
            Cable(one, other)
            assert one.start() and other.start()
            assert one.app.buttons is not other.app.buttons
            app = other.app
            other.power_cycle()
            assert other.start() and other.app is not app
            one.down("b")
            one.run(50)
            assert (one.app.buttons.held, other.app.buttons.held) == (1 << 5, 0)
        other.tap("a", 40, 300)
        assert other.app and not other.stopped


@pytest.mark.parametrize(("board_id", "first"), [("pygamer", 44), (PICO, 0)])
def test_a_loop_back_overflows_as_the_chip_does(board_id, first):
    with echoing(board_id) as sim:
        end, data = open_end(sim), bytes(at % 251 for at in range(300))
        Cable(sim)
        end.write(data, 300)
        assert arrived(end) == data[first : first + 256]


def test_a_serial_port_can_be_the_other_end_and_closing_frees_the_pins():
    with echoing() as sim, serial.serial_for_url("loop://", timeout=0) as port:
        Cable(sim, port)
        open_end(sim).close()
        end = open_end(sim)
        end.write(b"ping", 4)
        assert (port.in_waiting, arrived(end)) == (4, b"ping")


@pytest.mark.parametrize(
    ("board_id", "settings"),
    [
        ("ugame22", ""),
        ("pi-bonnet", ""),
        (PICO, 'TETRIS_BUTTON_B = "GP1"'),
        (PICO, 'TETRIS_LINK_TX = "none"'),
        ("adafruit_macropad_rp2040", 'TETRIS_PAD = "gamepad-qt"'),
    ],
)
def test_a_board_with_no_free_pins_plays_and_says_so_when_asked(board_id, settings):
    with echoing(board_id, settings) as sim:
        with pytest.raises(import_module("hw").SetupError, match="no free pins for a cable"):
            open_end(sim)


def test_every_default_cable_is_on_a_uart():
    from hw.boards import BOARDS

    for board_id in (name for name, row in BOARDS.items() if "cable" in row):
        with board_with("", board_id) as sim:
            cable = import_module("hw.cable").Cable()
            cable.open(sim.wiring)
            assert cable.readinto(bytearray(1)) == 0
