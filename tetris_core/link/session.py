"""One end of the cable: finds the other end, and keeps a match in step with it.

Nothing is acknowledged or sent twice on request. Each side says where it stands, in running
totals, again and again; so any one message that arrives makes up for all that were lost.
"""

from tetris_core import moves
from tetris_core.link.mirror import Mirror
from tetris_core.link.wire import HELLO, NOTHING, PRIME, ROW, STATE, VERSION, Wire, get, put
from tetris_core.rounds import FIRST_TO

if False:
    from typing import Any

# A session's `status`: first those before a match, and then those in one.
IDLE, SEEKING, OTHER_VERSION, WIRED_TO_ITSELF, FOUND = range(5)
PLAYING, OTHER_BEHIND, OTHER_PAUSED, CABLE_LOST, OTHER_LEFT = range(5, 10)

LOST_TICKS = 40  # of silence
_HELLO_TICKS = 6
_STATE_TICKS = 4  # at the most, between two of them
_ECHOES = 4  # its own token, heard this often though changed each time, is no coincidence
_SEEDS = 1 << 28
_TOTALS = 1 << 14
_MOST_ROWS = moves.HELD - moves.RECEIVE - 1  # in one move
_OUT, _PAUSED, _DEAF, _DONE = 4, 8, 16, 32  # a STATE's flags, above two bits of rounds won


class Session:
    """Call `tick` once a frame, whatever is on screen. `token` should differ from board to board.

    `seek` until `status` is FOUND; start a game of Link with `seed` and `length`, and `join` it;
    then run the game only while `status` is PLAYING, and set `paused` while the player stops it.
    """

    def __init__(self, port: "Any", token: int) -> None:
        self.wire = Wire(port)
        self.status = IDLE
        self.paused = False
        self.seed = self.length = 0  # as agreed
        self.game: Any = None
        self._mirror: Any = None
        self._token = token % PRIME
        self._their_token = self._my_key = self._their_key = 0
        self._wanted_seed = self._wanted_length = 0  # no length unless it wants a match
        self._ticks = self._silence = self._echoes = self._told = self._told_at = 0
        self._their_flags = 0
        self._their_round = -1  # until their first STATE
        self._leaving = False

    def seek(self, seed: int, length: int) -> None:
        """Ask for a match. The higher seed and the shorter length are played."""
        self.leave()
        self._wanted_seed = seed % _SEEDS
        self._wanted_length = length
        if not self.game:
            self._start_over()

    def join(self, game: "Any") -> None:
        self.game = game
        self._mirror = Mirror(game)
        self._wanted_length = self._their_flags = self._silence = 0
        self._their_round = -1
        self._leaving = self.paused = False
        self.status = OTHER_BEHIND

    def leave(self) -> None:
        """Give up the match or the search. `status` is IDLE once the other side knows."""
        self._wanted_length = 0
        self._leaving = True
        if not self.game:
            self.status = IDLE

    def tick(self) -> None:
        self._ticks = self._ticks + 1 & 0xFFFFF
        if self._silence < LOST_TICKS:
            self._silence += 1
        wire = self.wire
        wire.fetch()
        while True:
            kind = wire.take(self._their_key)
            if kind == NOTHING:
                break
            if kind == HELLO:
                self._hear_hello(wire.incoming)
            elif self.game:
                self._silence = 0
                if kind == STATE:
                    self._hear_state(wire.incoming)
                else:
                    self._mirror.read_row(wire.incoming)
            elif self.status != IDLE:
                self.status = FOUND  # they have begun
        if self.game and self._leaving:
            # A result is told for as long as it takes; that there is none need not be.
            unheard = self._silence == LOST_TICKS and not self.game.over
            if unheard or self._their_flags & _DONE:
                self._start_over()
        if self.game:
            self._judge_status()
            self._tell()
        elif self.status != IDLE:
            if self._silence == LOST_TICKS and self.status != FOUND:
                self.status = SEEKING
                self._echoes = 0
            if not self._ticks % _HELLO_TICKS:
                self._say_hello()

    def _start_over(self) -> None:
        self.game = self._mirror = None
        self._echoes = 0
        self._change_token()
        self.status = SEEKING if self._wanted_length else IDLE

    def _change_token(self) -> None:
        self._token = (self._token * 263 + self._ticks) % (PRIME - 1) + 1
        self._their_token = self._their_key = 0

    def _say_hello(self) -> None:
        data = self.wire.outgoing
        put(data, 1, 3, self._token)
        put(data, 4, 3, self._their_token)
        put(data, 7, 4, self._wanted_seed)
        data[11] = self._wanted_length
        self.wire.send(HELLO, 0)

    def _hear_hello(self, data: bytearray) -> None:
        token = get(data, 1, 3)
        if self.game:
            if token == self._their_token and self._their_round < 0:
                self._silence = 0  # they have yet to begin
            elif token != self._token:
                self._their_flags = _DONE
            return
        if self.status == IDLE or self.status == FOUND:
            return
        self._silence = 0
        if self.wire.version != VERSION:
            self.status = OTHER_VERSION
        elif token == self._token:
            self._change_token()
            self._echoes += 1
            if self._echoes == _ECHOES:
                self.status = WIRED_TO_ITSELF
        elif data[11] in FIRST_TO.values:
            self._their_token = token
            self._my_key = (2 * self._token + token) % (PRIME - 1) + 1
            self._their_key = (2 * token + self._token) % (PRIME - 1) + 1
            self.seed = max(self._wanted_seed, get(data, 7, 4))
            self.length = min(self._wanted_length, data[11])
            if get(data, 4, 3) == self._token:
                self.status = FOUND

    def _hear_state(self, data: bytearray) -> None:
        game = self.game
        rules = game.rules
        flags = self._their_flags = data[1]
        self._their_round = data[2]
        self._mirror.read_state(data)
        if self._leaving:
            return
        opponent = rules.opponent
        rows = (get(data, 3, 2) - opponent.sent) % _TOTALS
        opponent.sent += rows
        while rows > 0:
            game.play(moves.RECEIVE + min(rows, _MOST_ROWS))
            rows -= _MOST_ROWS
        # Whoever learns first that the other is out judges the round, and the other follows.
        ahead = data[2] - rules.rounds & 127
        if ahead == 1:
            game.play(moves.LOSE_ROUND if flags & 3 > rules.losses else moves.WIN_ROUND)
        elif not ahead and flags & _OUT:
            game.play(moves.WIN_ROUND)

    def _judge_status(self) -> None:
        flags = self._their_flags
        if flags & _DONE:
            self.status = OTHER_LEFT
        elif self._silence == LOST_TICKS or flags & _DEAF:
            self.status = CABLE_LOST
        elif flags & _PAUSED:
            self.status = OTHER_PAUSED
        elif self._their_round != self.game.rules.rounds & 127:
            self.status = OTHER_BEHIND
        else:
            self.status = PLAYING

    def _tell(self) -> None:
        """Send one message at most: a write holds some boards up until its last byte has gone."""
        game = self.game
        rules = game.rules
        flags = rules.wins
        if rules.out:
            flags |= _OUT
        if self.paused:
            flags |= _PAUSED
        if self._silence == LOST_TICKS:
            flags |= _DEAF
        if game.over or self._leaving or self._their_flags & _DONE:
            flags |= _DONE
        news = (game.sent % _TOTALS << 7 | rules.rounds & 127) << 7 | flags
        mirror = self._mirror
        data = self.wire.outgoing
        since = self._ticks - self._told_at & 0xFFFFF
        if news == self._told and since < _STATE_TICKS:
            y = mirror.changed_row()
            if y < 0 and not self._ticks % 3:
                y = mirror.row_to_repeat()
            if y >= 0:
                mirror.write_row(y, data)
                self.wire.send(ROW, self._my_key)
                return
            if not mirror.piece_moved():
                return
        self._told = news
        self._told_at = self._ticks
        put(data, 1, 4, news)
        mirror.write_state(data)
        self.wire.send(STATE, self._my_key)
