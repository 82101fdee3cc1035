"""The tunes and the effects that can be asked for."""

# Each is a file in tunes/. Saves store the index, so a new one goes last.
TUNES = ("BRICKS", "PEDLARS", "BALLAD", "TROLLS", "MINUET")

# An effect is not interrupted by one that comes before it here.
CURSOR, MOVE, ROTATE, SELECT, COUNT, HOLD, LOCK, HARD_DROP, FAULT, WARNING, GARBAGE = range(11)
CLEAR, ATTACK, COMBO, QUAD, SPIN, LEVEL_UP, PERFECT, GAME_OVER, WIN, RECORD = range(11, 21)
