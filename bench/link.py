"""Matches of Link between two computers, over a wire that loses and damages bytes."""

import argparse
import random
from typing import Any

from tetris_core import moves
from tetris_core.link import session as link
from tetris_core.modes import new_game
from tetris_core.opponent import Opponent

BUFFER_BYTES = 256
MOST_TICKS = 200_000


class Port:
    """One end of a cable. A share of what it writes, `noise`, is dropped or damaged."""

    def __init__(self, seed: int = 0, noise: float = 0) -> None:
        self.random = random.Random(seed)
        self.noise = noise
        self.plugged = True
        self.other = self
        self.arrived = bytearray()
        self.written = 0

    def readinto(self, buffer: bytearray) -> int:
        count = min(len(buffer), len(self.arrived))
        buffer[:count] = self.arrived[:count]
        del self.arrived[:count]
        return count

    def write(self, buffer: bytearray, count: int) -> None:
        self.written += count
        arrived = self.other.arrived
        for byte in buffer[:count] if self.plugged else ():
            chance = self.random.random()
            if chance >= self.noise:
                arrived.append(byte)
            elif chance < self.noise / 2:
                arrived.append(byte ^ self.random.randrange(1, 256))
        del arrived[BUFFER_BYTES:]


class Side:
    """A handheld, as far as the link goes. With a `level`, the computer plays on it."""

    def __init__(self, port: Port, token: int, level: int = 0) -> None:
        self.port = port
        self.session = link.Session(port, token)
        self.level = level
        self.game: Any = None
        self.moves: list[tuple[int, int]] = []

    def received(self) -> int:
        """The rows that have gone in at the game's door."""
        return sum(move - moves.RECEIVE for _, move in self.moves if move > moves.RECEIVE)

    def tick(self) -> None:
        session = self.session
        session.tick()
        if session.status == link.FOUND:
            self.game = new_game("link", session.seed, length=session.length)
            self.moves = []
            self.game.listener = lambda tick, move: self.moves.append((tick, move))
            self.player = Opponent(self.game, self.level or 1, 0)
            session.join(self.game)
        if session.status != link.PLAYING or session.paused:
            return
        if self.level and not (self.game.rules.rest or self.game.rules.out):
            self.player.tick()
        else:
            self.game.tick()
            self.player.begin()


def cable(seed: int = 0, noise: float = 0) -> tuple[Port, Port]:
    first, second = Port(2 * seed, noise), Port(2 * seed + 1, noise)
    first.other, second.other = second, first
    return first, second


def play_match(seed: int, noise: float) -> tuple[list[Side], int]:
    """A whole match, with pulls of one wire or both, and stalls. Also returns the pulls' count."""
    chance = random.Random(seed)
    # Equal levels get equal pieces and make equal moves, so they often top out together.
    levels = chance.choice([(1, 1), (5, 3), (4, 5), (2, 4), (5, 5)])
    sides = [
        Side(port, chance.getrandbits(20), level)
        for port, level in zip(cable(seed, noise), levels, strict=True)
    ]
    for side in sides:
        side.session.seek(chance.getrandbits(30), chance.choice((1, 2, 3)))
    stalls = [0, chance.randrange(100)]
    pulls = pulled = 0
    for _ in range(MOST_TICKS):
        if all(side.game and side.game.over for side in sides):
            return sides, pulls
        pulled -= 1
        if not pulled:
            sides[0].port.plugged = sides[1].port.plugged = True
        # Most pulls come at the worst time: when one side knows how a round ended.
        deciding = any(side.game and side.game.rules.out for side in sides)
        if pulled < -30 and chance.random() < (0.2 if deciding else 0.001):
            pulls += 1
            pulled = chance.randrange(1, 200)
            for side in chance.sample(sides, chance.choice((1, 2))):
                side.port.plugged = False
        for index, side in enumerate(sides):
            if stalls[index]:
                stalls[index] -= 1
            elif chance.random() < 0.001:
                stalls[index] = 18
            else:
                side.tick()
    raise RuntimeError(f"the match on seed {seed} did not end")


def agreed(first: Side, second: Side) -> bool:
    """Whether both have the same score, one winner, and every row that the other sent."""
    mine, theirs = first.game.rules, second.game.rules
    return (
        (mine.wins, mine.losses, mine.rounds) == (theirs.losses, theirs.wins, theirs.rounds)
        and first.game.won != second.game.won
        and (first.game.sent, second.game.sent) == (second.received(), first.received())
    )


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200)
    args = parser.parse_args()
    good = pulls = rows = draws = written = ticks = 0
    for seed in range(args.matches):
        sides, its_pulls = play_match(seed, 0.05)
        game = sides[0].game
        good += agreed(*sides)
        pulls += its_pulls
        rows += game.sent + sides[1].game.sent
        draws += game.rules.rounds - game.rules.wins - game.rules.losses
        written += sides[0].port.written
        ticks += game.ticks
    print(
        f"{good} of {args.matches} matches agreed, with 5% of bytes dropped or damaged: "
        f"{rows:,} rows sent, {pulls:,} pulls, {draws} drawn rounds, "
        f"{written / max(1, ticks):.1f} bytes a frame"
    )
    raise SystemExit(good != args.matches)


if __name__ == "__main__":
    main()
