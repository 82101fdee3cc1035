"""Scripts of button presses."""

import pytest

from tetris_desktop import script
from tetris_desktop.errors import UserError

BUTTONS = ("left", "a")


def test_lines_become_edges_in_time_order():
    assert script.parse("300 a 100\n100 left\n900 stop", BUTTONS) == (
        [(100, "left", True), (140, "left", False), (300, "a", True), (400, "a", False)],
        900,
    )


def test_a_file_may_have_a_byte_order_mark_crlf_capitals_and_comments(tmp_path):
    path = tmp_path / "moves.txt"
    path.write_bytes(b"\xef\xbb\xbf 100\tLEFT  # go\r\n\r\n200 Stop\r\n")
    assert script.read(path, BUTTONS) == script.parse("100 left\n200 stop", BUTTONS)


def test_with_no_stop_it_ends_shortly_after_the_last_release():
    assert script.parse("100 a 1000\n200 left", BUTTONS).stop_ms == 1100 + script.TAIL_MS


def test_nothing_happens_after_the_stop():
    assert script.parse("100 stop\n200 a", BUTTONS) == ([], 100)


def test_pressing_a_button_that_is_down_keeps_it_down():
    edges = script.parse("0 a 100\n50 a 100\n60 a 10", BUTTONS).edges
    assert edges == [(0, "a", True), (150, "a", False)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("100 jump", "no button 'jump'. Use left, a or stop."),
        ("1.5 a", "'1.5' is not a whole number of milliseconds"),
        ("-5 a", "'-5' is not"),
        ("100 a 0", "from 1 to"),
        ("99999999999 stop", "to 86400000"),
        ("100,a", "expected 'MS BUTTON [HOLD_MS]' or 'MS stop', not '100,a'"),
        ("100 stop 5", "expected"),
    ],
)
def test_a_bad_line_is_named(line, message):
    with pytest.raises(UserError) as caught:
        script.parse("0 a\n" + line, BUTTONS)
    assert str(caught.value).startswith("line 2: ")
    assert message in str(caught.value)


def test_bounce_settles_in_time_at_the_level_asked_for_and_follows_its_seed():
    press = [script.Edge(10, "a", True)]
    edges = script.with_bounce(press, 3, seed=1)
    assert [edge.down for edge in edges] == [True] + [False, True] * (len(edges) // 2)
    assert 12 < edges[-1].ms <= 13
    assert edges == script.with_bounce(press, 3, seed=1) != script.with_bounce(press, 3, seed=2)
