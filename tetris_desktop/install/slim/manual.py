"""The game's names that the manual shows, or has shown, and that compiling therefore keeps."""

SHOWN = frozenset(
    """
    A ATTACK B BOARDS Board CCW CLEARED CW Classic DAMAGED DANGER DOWN DROP DROPPED FAULT FELL
    Finesse GARBAGE Game HELD HOLD Handling INCOMING LEFT LEVEL LOCKED LOSE_ROUND Lights MISTAKE
    MODE MODES MOVED Mode NEWER NOTE NO_NVM OK OVER PADS PANELS Player RECEIVE REDRAWN RIGHT SONIC
    SPAWNED SPIN STEP SWAPPED Save SecondCopy Sound TRIUMPH TUNES TURNED UNDO WIN_ROUND
    allow_overwrite app at attack audio backlight board board_id boards boot bottom buttons cable
    can_hold cells choices classic clear clock columns combo const controls copy danger data drop
    dump events falling faults fill fits forget frame from_rows game gc ghost_y gravity guard_ticks
    hard_drop height held held_turn hold incoming initials kept key keys kind kind_at label labels
    landing last last_attack last_b2b last_combo last_lines last_perfect last_rows last_spin length
    level line lines link listener load microcontroller mode modes move moves music mute name
    neopixel_power neopixels new_game number on on_move one_bit opponent options os out over pi
    pieces place play press preview previews puzzles pwmio quads read_row receive records remaining
    reopen_display reset rgb rotate rotation rows rules run save score seed sent settings shape
    shape_cells shift short slide soft_drop sound source spawns spins start start_level status step
    step_down stick storage store table take_events text think tick ticks time top turn urgent
    value wait watch_usb won write write_row x y
    """.split()
)
