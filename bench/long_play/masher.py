"""A seeded button-masher. It cannot see the screen, so it serves the simulator and the rig."""

from collections.abc import Sequence
from random import Random

from tetris_desktop.script import Edge, with_bounce

_Press = tuple[int, str, int]  # when, which button, and for how long


def burst(random: Random, buttons: Sequence[str]) -> list[Edge]:
    """A second or so of presses, in time order from 0. It ends with every button up."""
    (gesture,) = random.choices(list(_GESTURES), list(_GESTURES.values()))
    edges = []
    for ms, button, hold_ms in gesture(random, buttons):
        edges += [Edge(ms, button, True), Edge(ms + hold_ms, button, False)]
    return with_bounce(edges, random.choice((0, 0, 0, 3)), random.getrandbits(32))


def _steer(random: Random, buttons: Sequence[str]) -> list[_Press]:
    """Much as a beginner plays: turn, slide, and push down."""
    side = random.choice(("left", "right"))
    return [
        *_taps(0, ["a"] * random.randrange(3)),
        (random.randrange(200), side, random.randrange(20, 500)),
        (random.randrange(300, 700), "down", random.randrange(20, 900)),
    ]


def _flail(random: Random, buttons: Sequence[str]) -> list[_Press]:
    """Anything but Start, overlapping, and some of it quicker than a finger."""
    choices = [button for button in buttons if button != "start"]
    return [
        (random.randrange(700), random.choice(choices), random.choice((2, 10, 40, 120, 450)))
        for _ in range(random.randint(2, 10))
    ]


def _drop(random: Random, buttons: Sequence[str]) -> list[_Press]:
    return _taps(0, ["up"] if "up" in buttons else ["down", "down"])


def _wander(random: Random, buttons: Sequence[str]) -> list[_Press]:
    """In a menu: go down some entries, perhaps change a value, and choose."""
    sideways = random.choices(("left", "right"), k=random.randrange(3))
    return _taps(0, ["down"] * random.randrange(8) + sideways + ["a"])


def _pause(random: Random, buttons: Sequence[str]) -> list[_Press]:
    """Pause, and then mostly continue; but also restart, suspend or quit."""
    chord = ["start"] if "start" in buttons else ["left", "right"]
    downs = ["down"] * random.choice((0, 0, 0, 1, 2, 2, 3))
    return [(0, button, 400) for button in chord] + _taps(500, [*downs, "a"])


def _everything(random: Random, buttons: Sequence[str]) -> list[_Press]:
    """A palm on the pad, for long enough to leave the check screen."""
    return [(random.randrange(30), button, 2200) for button in buttons]


def _taps(ms: int, buttons: Sequence[str]) -> list[_Press]:
    return [(ms + 100 * index, button, 40) for index, button in enumerate(buttons)]


_GESTURES = {_steer: 40, _flail: 25, _drop: 12, _wander: 16, _pause: 5, _everything: 2}
