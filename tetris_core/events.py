"""The bits of `game.events`: what has happened since `take_events` was last called."""

MOVED = 1
TURNED = 2
FELL = 4
SPAWNED = 8
SWAPPED = 16  # by a hold
DROPPED = 32  # a hard drop, of `game.last_drop` rows
LOCKED = 64
CLEARED = 128
SPIN = 256
LEVEL = 512
ATTACK = 1024  # rows went to the opponent
INCOMING = 2048  # garbage is on its way
GARBAGE = 4096  # it rose
DANGER = 8192  # `game.danger` changed
REDRAWN = 16384  # the mode changed the well, as an undo does
NOTE = 32768  # the mode has a new `note`
MISTAKE = 65536  # the mode took a placement back, or a round was lost
TRIUMPH = 131072  # a round or a grade was won
OVER = 262144
