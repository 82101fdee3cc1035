"""Scripts of button presses."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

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
        ("100 " + "x" * 99, f"no button '{'x' * 40}'. Use"),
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


def test_a_comment_may_hold_anything(tmp_path):
    path = tmp_path / "moves.txt"
    path.write_bytes(b"100 left # caf\xe9 \x0c 5 a \xe2\x80\xa8 6 a\r200 stop")
    assert script.read(path, BUTTONS) == script.parse("100 left\n200 stop", BUTTONS)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
def test_another_encoding_is_named(tmp_path, encoding):
    (tmp_path / "moves.txt").write_text("100 left", encoding)
    with pytest.raises(UserError, match="Save it as UTF-8"):
        script.read(tmp_path / "moves.txt", BUTTONS)


def test_a_script_past_the_limit_is_refused(tmp_path):
    (tmp_path / "moves.txt").write_text("0 a\n" * 2_000_001)
    with pytest.raises(UserError, match="may have 8,000,000 characters"):
        script.read(tmp_path / "moves.txt", BUTTONS)


NUMBERS = st.integers(0, 200).map(str)
PRESSES = st.tuples(NUMBERS, st.sampled_from(["left", "A"]), NUMBERS).map(" ".join)
WORDS = NUMBERS | st.sampled_from(["a", "stop", "#", "9" * 5000, "\u0663", "\xb2", "-1", "1e3"])
LINES = (PRESSES | st.lists(WORDS, max_size=4).map(" ".join)).map(str.encode)


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(PRESSES.map(str.encode), max_size=20), LINES | st.binary(max_size=20))
def test_any_file_gives_presses_that_a_hand_could_make_or_a_short_refusal(tmp_path, lines, odd):
    path = tmp_path / "moves.txt"
    path.write_bytes(b"\n".join([*lines, odd]))
    try:
        edges, stop_ms = script.read(path, BUTTONS)
    except UserError as error:
        assert str(error).isprintable() and len(str(error)) < len(str(path)) + 300
        return
    times = [edge.ms for edge in edges] + [stop_ms]
    assert times == sorted(times)
    for button in BUTTONS:
        downs = [edge.down for edge in edges if edge.button == button]
        assert all(downs[::2]) and not any(downs[1::2])
