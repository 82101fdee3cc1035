"""What a terminal's bytes mean."""

import random
from unittest.mock import Mock

import pytest

from tetris_desktop.hands import Hands
from tetris_desktop.keys import ACTIONS
from tetris_desktop.terminal.keyboard import Keyboard

HAS_RELEASES = b"\x1b[?15u"


def typing(timed):
    """The keyboard after these bytes at these milliseconds, and when it did what with the hands."""
    hands, done = Mock(Hands), []
    keyboard = Keyboard(hands)
    for ms in range(0, max(timed) + 1200, 10):
        keyboard.feed(timed.get(ms, b""), ms / 1000)
        done += [(ms, name, *arguments) for name, arguments, _ in hands.mock_calls[len(done) :]]
    return keyboard, done


@pytest.mark.parametrize(
    "typed, actions",
    [
        (b"aAd\x1b[D\x1bOC\x1b[1;2B", ["left", "left", "right", "left", "right", "down"]),
        (b"\r\n\x1b", ["pause or choose", "pause or choose", "pause or back"]),
        (b"\xff\xc3\xa9\0x", ["a"]),
        (b"\x1ba\x1b[15~\x1bOP\x1b[[A\x1b[1;5D\x1b[?64;1c", []),
    ],
)
def test_each_key_is_one_tap_and_all_else_is_ignored(typed, actions):
    assert [call[1:] for call in typing({0: typed})[1]] == [("tap", each) for each in actions]


def test_an_arrow_that_arrives_in_pieces_is_no_esc():
    assert typing({0: b"\x1b", 10: b"[", 200: b"D"})[1] == [(200, "tap", "left")]


@pytest.mark.parametrize("delay, interval", [(200, 20), (250, 30), (500, 30), (660, 40), (900, 90)])
def test_a_held_space_drops_one_piece_at_once(delay, interval):
    repeats = dict.fromkeys(range(delay, 3000, interval), b" ")
    assert typing({0: b" ", **repeats})[1] == [(0, "tap", "up")]


def test_each_of_several_quick_spaces_drops_and_at_once_after_another_key():
    _, done = typing({0: b" ", 300: b" ", 600: b"a", 620: b" ", 2000: b" "})
    drops = [ms for ms, _, action in done if action == "up"]
    assert drops == [0, pytest.approx(400, abs=10), 620, 2000]


def test_where_releases_are_reported_the_terminals_own_repeats_are_left_out():
    timed = {0: HAS_RELEASES, 10: b"\x1b[D", 500: b"\x1b[1;1:2D", 530: b"\x1b[1;1:3D"}
    timed |= {600: b"\x1b[32u\x1b[32;1:3u", 620: b"\x1b[32u"}
    assert typing(timed)[1] == [
        (10, "press", "Left", "left"),
        (530, "release", "Left"),
        (600, "press", "Space", "up"),
        (600, "release", "Space"),
        (620, "press", "Space", "up"),
    ]


def test_a_latin_letter_is_itself_and_any_other_goes_by_its_place():
    _, done = typing({0: HAS_RELEASES + b"\x1b[1089::99u\x1b[122::119u\x1b[120;65u"})
    assert [call[2] for call in done] == ["C", "Z", "X"]


def test_losing_the_focus_pauses():
    assert typing({0: b"\x1b[I", 10: b"\x1b[O"})[1] == [(10, "look_away")]


@pytest.mark.parametrize(
    "typed, asked",
    [
        (b"q", "quit"),
        (b"\x1b[113u", "quit"),
        (b"\x1b[99;5u", "interrupt"),
        (b"\x1b[122;5u", "stop"),
    ],
)
def test_the_ways_out(typed, asked):
    keyboard, done = typing({0: HAS_RELEASES + typed})
    assert (keyboard.request, done) == (asked, [])


def test_any_bytes_give_only_known_actions():
    rolls = random.Random(1)
    parts = [b"\x1b", b"\x1b[", b"\x1b[?", HAS_RELEASES, b"9999999", b"55296", b"1", b"3"]
    parts += [bytes([byte]) for byte in b";:uAO~ a\xff"]
    _, done = typing({ms: b"".join(rolls.choices(parts, k=30)) for ms in range(0, 3000, 10)})
    actions = {call[-1] for call in done if call[1] in ("tap", "press")}
    assert actions and actions <= {*ACTIONS.values()}
