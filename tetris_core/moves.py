"""The moves that go in by `game.play`, whoever makes them: buttons, a computer or a replay.

Replays store these numbers, so none is ever given a new meaning.
"""

LEFT, RIGHT, CW, CCW, STEP, HOLD, DROP = range(7)

# From here to RECEIVE, the game's mode says what a move does.
UNDO = 7
FAULT = 8  # the last placement took extra presses; plus `Finesse.controls`, 0 to 3
WIN_ROUND, LOSE_ROUND = 12, 13  # an opponent that this machine does not run has lost, or won

RECEIVE = 16  # plus 1 to 47 rows of garbage
HELD = 64  # plus the soft drop's factor, or in Classic the buttons that are down
