"""Two rigs joined by their UARTs."""

import pytest

from rig import Cable

# Sends each line that is typed, and prints each line that arrives.
CHAT = """
import board, busio, os, supervisor, sys
if hasattr(board, "DISPLAY"):
    board.DISPLAY.auto_refresh = False
pins = (board.TX, board.RX) if hasattr(board, "TX") else (board.GP0, board.GP1)
uart = busio.UART(*pins, baudrate=int(os.getenv("BAUD", 115200)), timeout=0)
print("ready")
heard = b""
while True:
    if supervisor.runtime.serial_bytes_available:
        uart.write(sys.stdin.readline().encode())
    heard += uart.read(64) or b""
    if heard.endswith(b"\\n"):
        print("heard", heard.decode().strip(), end=".\\n")
        heard = b""
"""


@pytest.fixture
def pair(boot_program):
    def pair(*boards, **options):
        one = boot_program(CHAT, board=boards[0])
        other = boot_program(CHAT, board=boards[1], **options)
        one.run_until("ready")
        other.run_until("ready")
        return one, other, Cable(one, other)

    return pair


@pytest.mark.parametrize("boards", [("pico", "pico"), ("pico", "pygamer"), ("pygamer", "pygamer")])
def test_bytes_cross_both_ways_at_the_baud_rate(pair, boards):
    one, other, cable = pair(*boards)
    apart = one.now - other.now
    for sender, receiver in (one, other), (other, one):
        sender.type("0123456789" * 10 + "\r")
        receiver.run_until("heard " + "0123456789" * 10 + ".", 200)
        sent = cable.traffic[sender]
        assert sent[100].ms - sent[0].ms == pytest.approx(100 * 10 / 115.2, rel=0.02)
    assert one.now - other.now == pytest.approx(apart, abs=0.3)


def test_the_cable_can_lose_bytes_be_pulled_and_outlast_a_power_cycle(pair, board):
    one, other, cable = pair(board, board)
    cable.noise = lambda sender, byte: {ord("b"): None, ord("c"): ord("x")}.get(byte, byte)
    one.type("abcd\r")
    other.run_until("heard axd.", 100)
    cable.plugged = False
    one.type("lost\r")
    one.run(30)
    assert [byte.arrived for byte in cable.traffic[one][-5:]] == [None] * 5
    cable.plugged = True
    other.power_cycle()
    other.run_until("ready")
    one.type("again\r")
    other.run_until("heard again.", 100)
    other.close()
    one.type("gone\r")
    one.run(30)
    assert bytes(byte.sent for byte in cable.traffic[one] if not byte.arrived) == b"blost\ngone\n"


def test_nothing_is_heard_at_another_baud_rate(pair, board):
    one, other, cable = pair(board, board, settings={"BAUD": 9600})
    one.type("hello\r")
    one.run(30)
    assert len(cable.traffic[one]) == 6 and "heard" not in other.console


def test_a_closed_uart_hears_nothing(boot_program, board):
    one = boot_program(CHAT, board=board)
    closing = CHAT.replace('print("ready")', 'uart.deinit(); print("ready"); print(input())')
    other = boot_program(closing, board=board)
    for rig in one, other:
        rig.run_until("ready")
    Cable(one, other)
    one.type("hello\r")
    one.run(30)
    other.type("alive\r")
    other.run_until("alive", 100)
