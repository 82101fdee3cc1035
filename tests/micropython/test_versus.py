"""Versus and Link give the same matches as on CPython, and allocate nothing."""

import pytest

VERSUS = """
from tetris_core.modes import new_game
game = new_game("versus", 2**40 + 3, 5, 3)
games = [game]
def frame(tick):
    game.rules.work(game)
    if not tick % 60:
        game.play(6)
    game.tick()
"""

LINK = """
from tetris_core.link.session import FOUND, PLAYING, Session
from tetris_core.modes import new_game
from tetris_core.opponent import Opponent

class Port:
    def __init__(self):
        self.data = bytearray(24)
        self.count = self.written = 0
    def readinto(self, buffer):
        count, self.count = self.count, 0
        for i in range(count):
            buffer[i] = self.data[i]
        return count
    def write(self, buffer, count):
        for i in range(count):
            self.written += 1
            self.other.data[i] = buffer[i] if self.written % 31 else self.written & 255
        self.other.count = count

ports = Port(), Port()
ports[0].other, ports[1].other = ports[1], ports[0]
sessions = [Session(ports[i], i) for i in range(2)]
for session in sessions:
    session.seek(5, 3)
while not all([session.game for session in sessions]):
    for session in sessions:
        session.tick()
        if session.status == FOUND:
            session.join(new_game("link", session.seed, length=3))
games = [session.game for session in sessions]
player = Opponent(games[0], 5, 0)
def frame(tick):
    for session in sessions:
        session.tick()
    if sessions[0].status == PLAYING:
        player.tick()
    if sessions[1].status == PLAYING:
        games[1].play(6 if not tick % 60 else 4)
        games[1].tick()
"""

PLAY = """
def play():
    for tick in range(2500):
        frame(tick)
"""
SUMMARY = (
    "[(g.rules.rounds, g.rules.opponent.attack, list(g.rules.opponent.board.rows)) for g in games]"
)


@pytest.mark.parametrize("source", [VERSUS, LINK], ids=["versus", "link"])
def test_a_match_is_the_same_as_on_cpython_and_allocates_nothing(micropython, source):
    here = {}
    exec(source + PLAY + "play()", here)
    assert here["games"][0].rules.rounds >= 2
    there = micropython(
        source + PLAY + "from micropython import heap_lock, heap_unlock",
        "try:\n heap_lock(); play()\nfinally:\n heap_unlock()",
        f"print({SUMMARY})",
    )
    assert there == str(eval(SUMMARY, here))
